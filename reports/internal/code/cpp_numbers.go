package code

// cppNumbers has the helpers of number theory.
func cppNumbers() map[string]helper {
	return map[string]helper{
		"isqrt":           {source: cppIsqrt},
		"gcd":             {source: cppGcd},
		"nimmul":          {source: cppNimmul},
		"leastfactor":     {source: cppLeastfactor},
		"factors":         {source: cppFactors, needs: []string{"leastfactor"}},
		"distinctfactors": {source: cppDistinctfactors, needs: []string{"leastfactor"}},
		"primecount":      {source: cppPrimecount, needs: []string{"isqrt"}, imports: cppVector},
	}
}

const cppIsqrt = `long long law_isqrt(long long x) {
    long long root = x;
    while (root > 0 && root > x / root) root = x / root + (root - x / root) / 2;
    return root;
}
`

const cppGcd = `long long law_gcd(long long x, long long y) { return y ? law_gcd(y, x % y) : x; }
`

const cppNimmul = `unsigned long long law_nimber(unsigned long long x, unsigned long long y, int half) {
    if (x < 2 || y < 2) return x * y;
    unsigned long long mask = (1ULL << half) - 1;
    unsigned long long x1 = x >> half, x0 = x & mask, y1 = y >> half, y0 = y & mask;
    unsigned long long low = law_nimber(x0, y0, half / 2), high = law_nimber(x0 ^ x1, y0 ^ y1, half / 2) ^ low;
    return high << half ^ low ^ law_nimber(law_nimber(x1, y1, half / 2), 1ULL << (half - 1), half / 2);
}

// A product of 2^63 or more comes out negative.
long long law_nimmul(long long x, long long y) { return law_nimber(x, y, 32); }
`

const cppLeastfactor = `long long law_leastfactor(long long x) {
    for (long long p = 2; p * p <= x; p++) if (x % p == 0) return p;
    return x;
}
`

const cppFactors = `long long law_factors(long long x) { return x < 2 ? 0 : 1 + law_factors(x / law_leastfactor(x)); }
`

const cppDistinctfactors = `long long law_distinctfactors(long long x) {
    if (x < 2) return 0;
    long long p = law_leastfactor(x);
    return (x / p % p != 0) + law_distinctfactors(x / p);
}
`

const cppPrimecount = `// Legendre's sieve, on the quotients of x alone.
long long law_primecount(long long x) {
    if (x < 2) return 0;
    long long root = law_isqrt(x);
    std::vector<long long> low(root + 1), high(root + 1);
    for (long long i = 1; i <= root; i++) low[i] = i - 1, high[i] = x / i - 1;
    for (long long p = 2; p <= root; p++) {
        if (low[p] == low[p - 1]) continue;
        for (long long i = 1; i <= root && i <= x / p / p; i++)
            high[i] -= (i * p <= root ? high[i * p] : low[x / i / p]) - low[p - 1];
        for (long long i = root; i >= p * p; i--) low[i] -= low[i / p] - low[p - 1];
    }
    return high[1];
}
`
