package code

// cpp includes a header only for lists and primes, so that the code can be pasted anywhere in a file.
func cpp() Dialect {
	return Dialect{
		name:       "cpp",
		remark:     "//",
		parameter:  "long long %s",
		parameters: "%s",
		open:       "long long %s(%s) {\n",
		guarded:    "    if (%s) return %s;\n",
		otherwise:  "    return %s;\n}\n",
		predicate:  "bool %s(%s) { return %s == 0; }\n",
		loop:       "    for (;;) {\n%s        %s = %s;\n    }\n}\n",
		indent:     "    ",
		list:       "const law_list &%s",
		each:       "law_each(%s, [&](long long member, long long place) { return %s; })",
		table:      "const long long %s[] = {%s};\n",
		rank:       "law_rank(%s, %s)",
		infix:      infixWith(map[string]string{"and": "&&", "xor": "^"}),
		helpers: joined(cppNumbers(), cppLists(), map[string]helper{
			"min":       {source: cppMin},
			"max":       {source: cppMax},
			"abs":       {source: cppAbs},
			"popcount":  {source: cppPopcount},
			"bitlen":    {source: cppBitlen},
			"valuation": {source: cppValuation},
			"digitsum":  {source: cppDigitSum},
			"rank":      {source: cppRank},
			"side":      {source: cppSide},
		}),
	}
}

const cppMin = `long long law_min(long long x, long long y) { return x < y ? x : y; }
`

const cppMax = `long long law_max(long long x, long long y) { return x < y ? y : x; }
`

const cppAbs = `long long law_abs(long long x) { return x < 0 ? -x : x; }
`

const cppPopcount = `long long law_popcount(long long x) { return x ? x % 2 + law_popcount(x / 2) : 0; }
`

const cppBitlen = `long long law_bitlen(long long x) { return x ? 1 + law_bitlen(x / 2) : 0; }
`

const cppValuation = `long long law_valuation(long long x, long long b) ` +
	`{ return x == 0 || x % b ? 0 : 1 + law_valuation(x / b, b); }
`

const cppDigitSum = `long long law_digitsum(long long x, long long b) { return x ? x % b + law_digitsum(x / b, b) : 0; }
`

const cppRank = `template <int N> long long law_rank(const long long (&table)[N], long long x) {
    int i = 0;
    while (i < N && table[i] <= x) i++;
    return i;
}
`

const cppSide = `// The sign of x - y*sqrt(d).
long long law_side(long long x, long long y, long long d) {
    if (d == 0) y = 0;
    if ((x < 0) != (y < 0)) return x < 0 ? -1 : 1;
    unsigned __int128 left = (__int128)x * x, right = (__int128)y * y;
    right *= d;
    return (x < 0 ? -1 : 1) * ((left > right) - (left < right));
}
`

const (
	cppVector    = "#include <vector>\n"
	cppAlgorithm = "#include <algorithm>\n"
)
