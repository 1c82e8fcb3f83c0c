package main

// These are plain Go loops for three rules that no kernel fits.

type marks struct {
	seen  []int
	stamp int
}

func (m *marks) mex() (v int) {
	for m.seen[v] == m.stamp {
		v++
	}
	m.stamp++
	return v
}

func euclid(n int) []int {
	g, m := make([]int, (n+1)*(n+1)), marks{make([]int, n+2), 1}
	for a := 1; a <= n; a++ {
		for b := 1; b <= n; b++ {
			for x := a - b; x >= 0; x -= b {
				m.seen[g[x*(n+1)+b]] = m.stamp
			}
			for y := b - a; y >= 0; y -= a {
				m.seen[g[a*(n+1)+y]] = m.stamp
			}
			g[a*(n+1)+b] = m.mex()
		}
	}
	return g
}

func coprime(n int) []int {
	g, m := make([]int, n+1), marks{make([]int, n+2), 1}
	for h := range g {
		for k := 1; k <= h; k++ {
			x, y := k, h
			for y != 0 {
				x, y = y, x%y
			}
			if x == 1 {
				m.seen[g[h-k]] = m.stamp
			}
		}
		g[h] = m.mex()
	}
	return g
}

func turtles(n int) []int {
	g, m := make([]int, n+1), marks{make([]int, 8*n+8), 1}
	for h := range g {
		m.seen[0] = m.stamp
		for i := range h {
			m.seen[g[i]] = m.stamp
			for j := range i {
				m.seen[g[i]^g[j]] = m.stamp
			}
		}
		g[h] = m.mex()
	}
	return g
}
