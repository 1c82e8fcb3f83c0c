package code

func python() Dialect {
	return Dialect{
		name:       "python",
		remark:     "#",
		parameter:  "%s: int",
		parameters: "%s",
		open:       "def %s(%s) -> int:\n",
		guarded:    "    if %s:\n        return %s\n",
		otherwise:  "    return %s\n",
		predicate:  "def %s(%s) -> bool:\n    return %s == 0\n",
		loop:       "    while True:\n%s        %s = %s\n",
		indent:     "    ",
		list:       "%s: list",
		each:       "[%[2]s for place, member in enumerate(%[1]s, 1)]",
		table:      "%s = [%s]\n",
		rank:       "sum(term <= %[2]s for term in %[1]s)", // no parameter is called term
		infix:      infixWith(map[string]string{"/": "//", "xor": "^"}),
		builtin:    []string{"min", "max", "abs", "sorted", "sum"},
		helpers: joined(pythonNumbers(), pythonLists(), map[string]helper{
			"popcount":  {source: pythonPopcount},
			"bitlen":    {source: pythonBitlen},
			"valuation": {source: pythonValuation},
			"digitsum":  {source: pythonDigitSum},
			"side":      {source: pythonSide},
		}),
	}
}

const pythonPopcount = `def law_popcount(x: int) -> int:
    return bin(x).count("1")
`

const pythonBitlen = `def law_bitlen(x: int) -> int:
    return x.bit_length()
`

const pythonValuation = `def law_valuation(x: int, b: int) -> int:
    return 0 if x == 0 or x % b else 1 + law_valuation(x // b, b)
`

const pythonDigitSum = `def law_digitsum(x: int, b: int) -> int:
    return 0 if x == 0 else x % b + law_digitsum(x // b, b)
`

const pythonSide = `# The sign of x - y*sqrt(d).
def law_side(x: int, y: int, d: int) -> int:
    z = x * abs(x) - y * abs(y) * d
    return (z > 0) - (z < 0)
`
