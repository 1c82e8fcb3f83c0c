package compile

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/rules/internal/syntax"
)

// A loop sets z[i] to x[i] op y[i]. All three are equally long.
type loop func(m *machine, x, y, z []int64)

// lanewise is inlined together with its operation, which makes a tight loop.
func lanewise(x, y, z []int64, op func(a, b int64) int64) {
	x, y = x[:len(z)], y[:len(z)]
	for i := range z {
		z[i] = op(x[i], y[i])
	}
}

// laneLoop is the loop of an operation that writes to the buffer out, or nil.
func laneLoop(op string, out int) loop {
	switch op {
	case "+":
		return addLanes
	case "-":
		return subtractLanes
	case "*":
		return multiplyLanes
	case "/":
		return divideLanes
	case "%":
		return remainderLanes
	case "gcd":
		return func(m *machine, x, y, z []int64) { m.gcdLanes(out, x, y, z) }
	case "<", "<=", ">", ">=", "==", "!=", "and", "or", "not", "min", "max", "&", "|", "xor":
		return func(_ *machine, x, y, z []int64) { simpleLanes(op, x, y, z) }
	}
	fast := quick(op)
	if fast == nil {
		return nil
	}
	return func(m *machine, x, y, z []int64) {
		m.steps += int64(len(z))
		for i := range z {
			var ok bool
			if z[i], ok = fast(x[i], y[i]); !ok {
				z[i] = m.bulk.doubt(i)
			}
		}
		m.bulk.checked(z)
	}
}

// simpleLanes does the operations that cannot fail.
func simpleLanes(op string, x, y, z []int64) {
	switch op {
	case "<":
		lanewise(x, y, z, func(a, b int64) int64 { return truth(a < b) })
	case "<=":
		lanewise(x, y, z, func(a, b int64) int64 { return truth(a <= b) })
	case ">":
		lanewise(x, y, z, func(a, b int64) int64 { return truth(a > b) })
	case ">=":
		lanewise(x, y, z, func(a, b int64) int64 { return truth(a >= b) })
	case "==":
		lanewise(x, y, z, func(a, b int64) int64 { return truth(a == b) })
	case "!=":
		lanewise(x, y, z, func(a, b int64) int64 { return truth(a != b) })
	case "and":
		lanewise(x, y, z, func(a, b int64) int64 { return truth(a != 0) & truth(b != 0) })
	case "or":
		lanewise(x, y, z, func(a, b int64) int64 { return truth(a|b != 0) })
	case "not":
		lanewise(x, y, z, func(a, _ int64) int64 { return truth(a == 0) })
	case "min":
		lanewise(x, y, z, func(a, b int64) int64 { return min(a, b) })
	case "max":
		lanewise(x, y, z, func(a, b int64) int64 { return max(a, b) })
	case "&":
		lanewise(x, y, z, func(a, b int64) int64 { return a & b })
	case "|":
		lanewise(x, y, z, func(a, b int64) int64 { return a | b })
	case "xor":
		lanewise(x, y, z, func(a, b int64) int64 { return a ^ b })
	}
}

func addLanes(m *machine, x, y, z []int64) {
	lanewise(x, y, z, func(a, b int64) int64 { return a + b })
	m.bulk.checked(z)
}

func subtractLanes(m *machine, x, y, z []int64) {
	lanewise(x, y, z, func(a, b int64) int64 { return a - b })
	m.bulk.checked(z)
}

// all is the bitwise or of the lanes, which shows whether any is negative or large.
func all(x []int64) (union uint64) {
	for _, v := range x {
		union |= uint64(v)
	}
	return union
}

// uniform reports whether all lanes are equal. It compares arrays, as the
// compiler does that in vectors.
func uniform(x []int64) bool {
	const chunk = 32
	for ; len(x) > chunk; x = x[chunk:] {
		if *(*[chunk]int64)(x) != *(*[chunk]int64)(x[1:]) {
			return false
		}
	}
	return !slices.ContainsFunc(x, func(v int64) bool { return v != x[0] })
}

func multiplyLanes(m *machine, x, y, z []int64) {
	if bits.Len64(all(x))+bits.Len64(all(y)) <= 61 {
		lanewise(x, y, z, func(a, b int64) int64 { return a * b })
		return
	}
	for i := range z {
		var ok bool
		if z[i], ok = multiply(x[i], y[i]); !ok {
			z[i] = m.bulk.doubt(i)
		}
	}
	m.bulk.checked(z)
}

func divideLanes(m *machine, x, y, z []int64) {
	if d := y[0]; d > 0 && d&(d-1) == 0 && uniform(y) {
		shift := bits.TrailingZeros64(uint64(d)) & 63
		lanewise(x, y, z, func(a, _ int64) int64 { return a >> shift })
		return
	}
	m.steps += int64(len(z))
	for i := range z {
		switch a, b := x[i], y[i]; {
		case b == 0:
			z[i] = m.bulk.doubt(i)
		case uint64(a|b) < 1<<32:
			z[i] = int64(uint32(a) / uint32(b))
		default:
			z[i] = floorDiv(a, b)
		}
	}
}

func remainderLanes(m *machine, x, y, z []int64) {
	divideLanes(m, x, y, z)
	for i, quotient := range z {
		z[i] = x[i] - quotient*y[i]
	}
}

// A gcdTable has the gcd of one number with each below it. It is made once that
// number has been met so often that the table would have paid.
type gcdTable struct {
	of, met int64
	gcds    []uint32
}

// fill repeats the table of 1 up to the length of the whole, then writes each
// further divisor at its multiples, the greatest last.
func (t *gcdTable) fill(divisors []int64) {
	gcds := append(slices.Grow(t.gcds, int(t.of)), 1)
	for len(gcds) < int(t.of) {
		gcds = append(gcds, gcds[:min(len(gcds), int(t.of)-len(gcds))]...)
	}
	for _, d := range divisors[1:] {
		for multiple := 0; multiple < len(gcds); multiple += int(d) {
			gcds[multiple] = uint32(d)
		}
	}
	t.gcds = gcds
}

func (m *machine) gcdLanes(buffer int, x, y, z []int64) {
	same := uniform(y)
	if !same {
		x, y, same = y, x, uniform(x)
	}
	t, n := m.bulk.gcds[buffer], y[0]
	if t == nil {
		t = &gcdTable{}
		m.bulk.gcds[buffer] = t
	}
	if t.of != n {
		*t = gcdTable{of: n, gcds: t.gcds[:0]}
	}
	if t.met += int64(len(z)); n < 1 || n > min(32*t.met, 1<<18) || !same {
		m.steps += 6 * int64(len(z))
		lanewise(x, y, z, gcd)
		return
	}
	if len(t.gcds) == 0 {
		divisors := m.divisors(n)
		if m.err != nil {
			m.bulk.doubtAll()
			return
		}
		t.fill(divisors)
		m.steps += n / 4
	}
	gcds, z := t.gcds, z[:len(x)]
	for i, a := range x {
		if uint64(a) >= uint64(len(gcds)) {
			a = max(a, -a) % n
		}
		z[i] = int64(gcds[a])
	}
}

// hasEach sets z to whether x is in s, or if want is false, is not.
func (m *machine) hasEach(at syntax.Pos, s set, x, z []int64, want bool) {
	if top := slices.Max(x); s.stream != nil && (top < 1<<22 || top <= s.stream.known) {
		s = m.upTo(s, top)
	}
	if s.list == nil {
		for i := range x {
			z[i] = truth(m.has(at, s, x[i:i+1]) == want)
		}
		return
	}
	// Lanes mostly ascend, so one member serves for several.
	next := 0
	for i, v := range x {
		if next > 0 && s.list[next-1] >= v || next < len(s.list) && s.list[next] < v {
			next, _ = slices.BinarySearch(s.list, v)
			m.steps += 3
		}
		z[i] = truth((next < len(s.list) && s.list[next] == v) == want)
	}
}
