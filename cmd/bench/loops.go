package main

// These are plain Go loops for three rules that no kernel fits. Each returns
// the values of all positions with no heap above to, in the order of a table.

// marks collects the values of one position's options. A value is marked if its
// entry equals the stamp, so a new stamp clears all marks at once.
type marks struct {
	seen  []int
	stamp int
}

// newMarks has room for the values below limit.
func newMarks(limit int) marks { return marks{seen: make([]int, limit), stamp: 1} }

func (m *marks) mark(value int) { m.seen[value] = m.stamp }

// mex is the least value that is not marked. It clears the marks.
func (m *marks) mex() int {
	value := 0
	for m.seen[value] == m.stamp {
		value++
	}
	m.stamp++
	return value
}

// euclid takes a multiple of one heap from the other.
func euclid(to int) []int {
	width := to + 1
	g := make([]int, width*width)
	m := newMarks(to + 2)
	for a := 1; a <= to; a++ {
		for b := 1; b <= to; b++ {
			for x := a - b; x >= 0; x -= b {
				m.mark(g[x*width+b])
			}
			for y := b - a; y >= 0; y -= a {
				m.mark(g[a*width+y])
			}
			g[a*width+b] = m.mex()
		}
	}
	return g
}

// coprime takes an amount that has no factor in common with the heap.
func coprime(to int) []int {
	g := make([]int, to+1)
	m := newMarks(to + 2)
	for heap := range g {
		for amount := 1; amount <= heap; amount++ {
			if gcd(amount, heap) == 1 {
				m.mark(g[heap-amount])
			}
		}
		g[heap] = m.mex()
	}
	return g
}

func gcd(x, y int) int {
	for y != 0 {
		x, y = y, x%y
	}
	return x
}

// mockTurtles replaces a heap by at most two smaller ones of different sizes.
func mockTurtles(to int) []int {
	g := make([]int, to+1)
	m := newMarks(4 * (to + 1)) // a value is at most 2·heap + 1, and an xor of two is below twice that
	for heap := range g {
		m.mark(0)
		for i := range heap {
			m.mark(g[i])
			for j := range i {
				m.mark(g[i] ^ g[j])
			}
		}
		g[heap] = m.mex()
	}
	return g
}
