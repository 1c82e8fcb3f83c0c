package code

func golang() Dialect {
	return Dialect{
		name:       "go",
		remark:     "//",
		preamble:   "package main\n",
		parameter:  "%s",
		parameters: "%s int64",
		open:       "func %s(%s) int64 {\n",
		guarded:    "\tif %s {\n\t\treturn %s\n\t}\n",
		otherwise:  "\treturn %s\n}\n",
		predicate:  "func %s(%s) bool { return %s == 0 }\n",
		loop:       "\tfor {\n%s\t\t%s = %s\n\t}\n}\n",
		indent:     "\t",
		list:       "%s []int64",
		each:       "law_each(%s, func(member, place int64) int64 { return %s })",
		table:      "var %s = []int64{%s}\n",
		rank:       "law_rank(%s, %s)",
		infix:      infixWith(map[string]string{"and": "&&", "xor": "^"}),
		builtin:    []string{"min", "max"},
		helpers: joined(goNumbers(), goLists(), map[string]helper{
			"abs":       {source: goAbs},
			"popcount":  {source: goPopcount},
			"bitlen":    {source: goBitlen},
			"valuation": {source: goValuation},
			"digitsum":  {source: goDigitSum},
			"rank":      {source: goRank},
			"side":      {source: goSide, imports: goBig},
		}),
	}
}

const goAbs = `func law_abs(x int64) int64 { return max(x, -x) }
`

const goPopcount = `func law_popcount(x int64) (n int64) {
	for ; x > 0; x /= 2 {
		n += x % 2
	}
	return n
}
`

const goBitlen = `func law_bitlen(x int64) (n int64) {
	for ; x > 0; x /= 2 {
		n++
	}
	return n
}
`

const goValuation = `func law_valuation(x, b int64) (n int64) {
	for ; x > 0 && x%b == 0; x /= b {
		n++
	}
	return n
}
`

const goDigitSum = `func law_digitsum(x, b int64) (n int64) {
	for ; x > 0; x /= b {
		n += x % b
	}
	return n
}
`

const goRank = `func law_rank(table []int64, x int64) (n int64) {
	for n < int64(len(table)) && table[n] <= x {
		n++
	}
	return n
}
`

const goSide = `// The sign of x - y*sqrt(d).
func law_side(x, y, d int64) int64 {
	left, right := big.NewInt(x), big.NewInt(y)
	left.Mul(left, big.NewInt(max(x, -x)))
	right.Mul(right, big.NewInt(max(y, -y)))
	return int64(left.Cmp(right.Mul(right, big.NewInt(d))))
}
`

const (
	goBig    = "import \"math/big\"\n"
	goSlices = "import \"slices\"\n"
)
