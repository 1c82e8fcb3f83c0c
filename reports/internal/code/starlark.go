package code

import "regexp"

// starlark stands in for the rule language where a game has any number of heaps, since only a
// Starlark rule has that. It is Python without types, and with fewer built-in functions.
func starlark() Dialect {
	d := python()
	d.name = "rule"
	d.parameter = "%s"
	d.list = "%s"
	d.open = "def %s(%s):\n"
	d.predicate = "def %s(%s):\n    return %s == 0\n"
	d.claim = "def %s(%s):\n    return %s\n"
	d.ruleParameter = "param(%q, 0)" // whose default is the one that the rule gave first
	d.rank = "len([term for term in %s if term <= %s])"
	d.builtin = []string{"min", "max", "abs", "sorted"}
	types := regexp.MustCompile(`(: | -> )(int|list)\b`)
	for op, h := range d.helpers {
		h.source = types.ReplaceAllString(h.source, "")
		d.helpers[op] = h
	}
	d.helpers["popcount"] = helper{source: starlarkPopcount}
	d.helpers["bitlen"] = helper{source: starlarkBitlen}
	return d
}

const starlarkPopcount = `def law_popcount(x):
    return 0 if x == 0 else x % 2 + law_popcount(x // 2)
`

const starlarkBitlen = `def law_bitlen(x):
    return 0 if x == 0 else 1 + law_bitlen(x // 2)
`
