package code

// goNumbers has the helpers of number theory.
func goNumbers() map[string]helper {
	return map[string]helper{
		"isqrt":           {source: goIsqrt, imports: goBig},
		"gcd":             {source: goGcd},
		"nimmul":          {source: goNimmul},
		"leastfactor":     {source: goLeastfactor},
		"factors":         {source: goFactors, needs: []string{"leastfactor"}},
		"distinctfactors": {source: goDistinctfactors, needs: []string{"leastfactor"}},
		"primecount":      {source: goPrimecount, needs: []string{"isqrt"}},
	}
}

const goIsqrt = `func law_isqrt(x int64) int64 { return new(big.Int).Sqrt(big.NewInt(x)).Int64() }
`

const goGcd = `func law_gcd(x, y int64) int64 {
	for y != 0 {
		x, y = y, x%y
	}
	return x
}
`

const goNimmul = `func law_nimber(x, y uint64, half int) uint64 {
	if x < 2 || y < 2 {
		return x * y
	}
	x1, x0, y1, y0 := x>>half, x%(1<<half), y>>half, y%(1<<half)
	low := law_nimber(x0, y0, half/2)
	high := law_nimber(x0^x1, y0^y1, half/2) ^ low
	return high<<half ^ low ^ law_nimber(law_nimber(x1, y1, half/2), 1<<(half-1), half/2)
}

// A product of 2^63 or more comes out negative.
func law_nimmul(x, y int64) int64 { return int64(law_nimber(uint64(x), uint64(y), 32)) }
`

const goLeastfactor = `func law_leastfactor(x int64) int64 {
	for p := int64(2); p*p <= x; p++ {
		if x%p == 0 {
			return p
		}
	}
	return x
}
`

const goFactors = `func law_factors(x int64) (n int64) {
	for ; x > 1; x /= law_leastfactor(x) {
		n++
	}
	return n
}
`

const goDistinctfactors = `func law_distinctfactors(x int64) (n int64) {
	for ; x > 1; n++ {
		for p := law_leastfactor(x); x%p == 0; {
			x /= p
		}
	}
	return n
}
`

const goPrimecount = `// Legendre's sieve, on the quotients of x alone.
func law_primecount(x int64) int64 {
	root := law_isqrt(x)
	low, high := make([]int64, root+1), make([]int64, root+2)
	for i := int64(1); i <= root; i++ {
		low[i], high[i] = i-1, x/i-1
	}
	for p := int64(2); p <= root; p++ {
		if low[p] == low[p-1] {
			continue
		}
		for i := int64(1); i <= min(root, x/p/p); i++ {
			if i*p <= root {
				high[i] -= high[i*p] - low[p-1]
			} else {
				high[i] -= low[x/i/p] - low[p-1]
			}
		}
		for i := root; i >= p*p; i-- {
			low[i] -= low[i/p] - low[p-1]
		}
	}
	return high[1]
}
`
