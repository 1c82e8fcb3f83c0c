package code

// rule is sprague's own language. Its code is added to a game's rule as a claim.
func rule() Dialect {
	return Dialect{
		name:          "rule",
		remark:        "#",
		plainKeyword:  "let ",
		claimKeyword:  "claim ",
		parameter:     "%s",
		parameters:    "%s",
		open:          "%s(%s) = (\n",
		guarded:       "    %s ? %s :\n",
		otherwise:     "    %s)\n",
		predicate:     "%s(%s) = %s == 0\n",
		claim:         "claim %s(%s) = %s\n",
		ruleParameter: "%s",
		forLists:      starlark,
		table:         "let %s = {%s}\n",
		rank:          "size(%s upto %s)",
		pick:          "pick(%s, %s)",
		infix:         infixWith(nil),
		builtin:       []string{"min", "max", "abs", "popcount", "bitlen", "valuation", "isqrt", "gcd", "nimmul"},
		helpers: map[string]helper{
			"digitsum":        {source: ruleDigitSum},
			"side":            {source: ruleSide},
			"leastfactor":     {source: ruleLeastFactor},
			"factors":         {source: ruleFactors, needs: []string{"leastfactor"}},
			"distinctfactors": {source: ruleDistinctFactors},
			"primecount":      {source: rulePrimeCount},
		},
	}
}

const ruleDigitSum = `let law_digitsum(x, b) = x == 0 ? 0 : x % b + law_digitsum(x / b, b)
`

const ruleSide = `# The sign of x - y*sqrt(d).
let law_side(x, y, d) = max(-1, min(1, x*abs(x) - y*abs(y)*d))
`

const ruleLeastFactor = `let law_leastfactor(x) = x < 2 ? x : min({d for d in divisors(x) if d > 1})
`

const ruleFactors = `let law_factors(x) = x < 2 ? 0 : 1 + law_factors(x / law_leastfactor(x))
`

const ruleDistinctFactors = `let law_distinctfactors(x) = x < 2 ? 0 : size({d for d in divisors(x) if d in primes})
`

const rulePrimeCount = `let law_primecount(x) = size(primes upto x)
`
