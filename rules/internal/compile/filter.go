package compile

import "math/bits"

// A filter drops the members for which a condition fails.
type filter func(m *machine)

func (w *widener) filter(n *node) filter {
	op, sides := "!=", []*node{n, w.constant(n.at, 0)}
	switch {
	case n.op == "and": // the second then sees only what the first lets through
		first, second := w.filter(n.args[0]), w.filter(n.args[1])
		return func(m *machine) {
			if first(m); len(m.bulk.along) > 0 {
				second(m)
			}
		}
	case n.op == "chain" && len(n.ops) == 1 && n.ops[0] != "in" && n.ops[0] != "not in":
		op, sides = n.ops[0], n.args
	}
	x, y := w.column(sides[0]), w.column(sides[1])
	if op == ">" || op == "<=" {
		x, y = y, x
	}
	equality, negated := op == "==" || op == "!=", op == "!=" || op == "<=" || op == ">="
	return func(m *machine) {
		members, xs, ys, kept := m.bulk.along, x(m), y(m), 0
		for at := 0; at < len(members); at += 64 {
			end := min(at+64, len(members))
			holds := compareLanes(xs[at:end], ys[at:end], equality)
			if negated {
				holds ^= 1<<(end-at) - 1
			}
			for ; holds != 0; holds &= holds - 1 {
				members[kept] = members[at+bits.TrailingZeros64(holds)]
				kept++
			}
		}
		m.steps += 1 + int64(len(members))/4
		m.bulk.along = members[:kept]
	}
}

// compareLanes has a bit for each lane in which x is equal to y, or else less.
func compareLanes(x, y []int64, equality bool) (holds uint64) {
	y = y[:len(x)]
	if equality {
		for i := len(x) - 1; i >= 0; i-- {
			holds = holds<<1 | uint64(truth(x[i] == y[i]))
		}
		return holds
	}
	for i := len(x) - 1; i >= 0; i-- {
		holds = holds<<1 | uint64(x[i]-y[i])>>63
	}
	return holds
}
