package code

// rule is sprague's own language. Its code is added to a game's rule as a claim.
func rule() Dialect {
	return Dialect{
		name:         "rule",
		remark:       "#",
		plainKeyword: "let ",
		claimKeyword: "claim ",
		parameter:    "%s",
		parameters:   "%s",
		open:         "%s(%s) = (\n",
		guarded:      "    %s ? %s :\n",
		otherwise:    "    %s)\n",
		losing:       "losing(%s) = %s == 0\n",
		table:        "let %s = {%s}\n",
		rank:         "size(%s upto %s)",
		pick:         "pick(%s, %s)",
		infix:        infixWith(nil),
		builtin:      []string{"min", "max", "abs", "popcount", "bitlen", "valuation"},
		helpers: map[string]helper{
			"digitsum": {source: ruleDigitSum},
			"side":     {source: ruleSide},
		},
	}
}

const ruleDigitSum = `let law_digitsum(x, b) = x == 0 ? 0 : x % b + law_digitsum(x / b, b)
`

const ruleSide = `# The sign of x - y*sqrt(d).
let law_side(x, y, d) = max(-1, min(1, x*abs(x) - y*abs(y)*d))
`
