package code

// pythonNumbers has the helpers of number theory. They are Starlark too, but for their types.
func pythonNumbers() map[string]helper {
	return map[string]helper{
		"isqrt":           {source: pythonIsqrt},
		"gcd":             {source: pythonGcd},
		"nimmul":          {source: pythonNimmul},
		"leastfactor":     {source: pythonLeastfactor},
		"factors":         {source: pythonFactors, needs: []string{"leastfactor"}},
		"distinctfactors": {source: pythonDistinctfactors, needs: []string{"leastfactor"}},
		"primecount":      {source: pythonPrimecount, needs: []string{"isqrt"}},
	}
}

const pythonIsqrt = `def law_isqrt(x: int) -> int:
    root = x
    while root * root > x:
        root = (root + x // root) // 2
    return root
`

const pythonGcd = `def law_gcd(x: int, y: int) -> int:
    return x if y == 0 else law_gcd(y, x % y)
`

const pythonNimmul = `def law_nimmul(x: int, y: int) -> int:
    if x < 2 or y < 2:
        return x * y
    half = 1
    while (x | y) >> (2 * half):
        half *= 2
    x1, x0, y1, y0 = x >> half, x % (1 << half), y >> half, y % (1 << half)
    low = law_nimmul(x0, y0)
    high = law_nimmul(x0 ^ x1, y0 ^ y1) ^ low
    return (high << half) ^ low ^ law_nimmul(law_nimmul(x1, y1), 1 << (half - 1))
`

const pythonLeastfactor = `def law_leastfactor(x: int) -> int:
    p = 2
    while p * p <= x:
        if x % p == 0:
            return p
        p += 1
    return x
`

const pythonFactors = `def law_factors(x: int) -> int:
    return 0 if x < 2 else 1 + law_factors(x // law_leastfactor(x))
`

const pythonDistinctfactors = `def law_distinctfactors(x: int) -> int:
    if x < 2:
        return 0
    p = law_leastfactor(x)
    return (0 if x // p % p == 0 else 1) + law_distinctfactors(x // p)
`

const pythonPrimecount = `# Legendre's sieve, on the quotients of x alone.
def law_primecount(x: int) -> int:
    root = law_isqrt(x)
    tops = [x // i for i in range(1, root + 1)]
    tops += range(tops[-1] - 1, 0, -1) if tops else []
    left = {top: top - 1 for top in tops}
    for p in range(2, root + 1):
        if left[p] > left[p - 1]:
            for top in tops:
                if top < p * p:
                    break
                left[top] -= left[top // p] - left[p - 1]
    return left.get(x, 0)
`
