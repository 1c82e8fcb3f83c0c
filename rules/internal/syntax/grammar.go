package syntax

import "slices"

// A Level is how tightly an operator binds.
type Level int

// The levels, from loosest to tightest. Operators group to the left, unless noted.
const (
	NoLevel Level = iota
	OrLevel
	AndLevel
	NotLevel        // stands before its operand
	ComparisonLevel // chains, as in 0 < k <= n
	UpToLevel       // a..b binds more tightly than this, and less than the next
	BitOrLevel
	XorLevel
	BitAndLevel
	ShiftLevel
	SumLevel
	ProductLevel
	SignLevel  // stands before its operand
	PowerLevel // groups to the right
)

// An Operator is a word, or one or two characters. The tree has its Spelling
// wherever one of its Aliases was written.
type Operator struct {
	Spelling string
	Aliases  []string
	Level    Level
}

// A Grammar lists the operators, which the parser does not know by itself.
type Grammar []Operator

// symbol is the plain spelling of an operator, a reserved word or punctuation.
func (g Grammar) symbol(text string) (string, bool) {
	switch text {
	case "for", "if", "except", "..", "=", "!", "?", ":", ",", ";", "(", ")", "{", "}", "[", "]":
		return text, true
	}
	for _, o := range g {
		if o.Spelling == text || slices.Contains(o.Aliases, text) {
			return o.Spelling, true
		}
	}
	return "", false
}

func (g Grammar) has(level Level, spelling string) bool {
	return slices.ContainsFunc(g, func(o Operator) bool { return o.Level == level && o.Spelling == spelling })
}
