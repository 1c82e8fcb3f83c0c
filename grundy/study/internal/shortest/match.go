package shortest

import "slices"

// scannedCost bounds the cheaper operand of a term that is looked for by trying all pairs.
const scannedCost = 2

// match finds the cheapest term that gives every entry. It may be one operator more than the bank has.
func (b *bank) match() *term {
	wanted := b.hash(b.entries)
	if t := b.byHash[wanted]; t != nil && slices.Equal(t.values, b.entries) {
		return t
	}
	var best *term
	consider := func(op *operator, x, y *term) {
		if x == nil || y == nil || best != nil && op.cost+x.cost+y.cost >= best.cost {
			return
		}
		t := term{op: op, left: x, right: y, cost: op.cost + x.cost + y.cost}
		if b.gives(&t) {
			found := t
			best = &found
		}
	}
	// Where one operand decides the other, that is looked up.
	plus, minus, xor := b.operator("+"), b.operator("-"), b.operator("xor")
	for _, y := range b.terms {
		own := b.hash(y.values)
		consider(plus, b.byHash[wanted-own], y)
		consider(minus, b.byHash[wanted+own], y)
		for i, value := range y.values {
			b.scratch[i] = value ^ b.entries[i]
		}
		consider(xor, b.byHash[b.hash(b.scratch)], y)
	}
	cheap := slices.Concat(b.byCost[:scannedCost+1]...)
	for _, op := range b.operators {
		if op.isUnary || op.shunsConstants || op == plus || op == minus || op == xor {
			continue
		}
		for i := 0; i < len(cheap) && b.Spend(len(b.terms)); i++ {
			for _, x := range b.terms {
				consider(op, x, cheap[i])
			}
		}
	}
	return best
}

// gives reports whether a term of two operands has every entry. It mostly fails at the first probes.
func (b *bank) gives(t *term) bool {
	for i, entry := range b.entries {
		x, y := int64(t.left.values[i]), int64(t.right.values[i])
		if !t.op.takes(x, y) || t.op.apply(x, y) != int64(entry) {
			return false
		}
	}
	return t.isSound()
}
