package law

import (
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// largestFeatureBase is 10 because games are stated in decimal digits at most.
const largestFeatureBase = 10

// A Feature is a simple function of a position that is never negative, such as
// the xor of two heaps.
type Feature struct {
	Expr *formula.Expr
	// Text writes it for people, with $1 and $2 for the coordinates.
	Text string
}

// Features lists the features of positions with so many coordinates. Where two
// serve equally well, the earlier is the more familiar.
func Features(coordinates int) []Feature {
	switch coordinates {
	case 1:
		return featuresOfOne()
	case 2:
		return featuresOfTwo()
	}
	return nil
}

func featuresOfOne() []Feature {
	n := argument(0)
	all := []Feature{
		{Text: "popcount($1)", Expr: apply("popcount", n)},
		{Text: "bitlen($1)", Expr: apply("bitlen", n)},
		{Text: "($1 & −$1)", Expr: apply("&", n, apply("-", number(0), n))},
	}
	for b := int64(2); b <= largestFeatureBase; b++ {
		base := number(b)
		all = append(all,
			Feature{Text: fmt.Sprintf("valuation($1, %d)", b), Expr: apply("valuation", n, base)},
			Feature{Text: fmt.Sprintf("valuation($1 + 1, %d)", b), Expr: apply("valuation", plus(n, 1), base)},
			Feature{Text: fmt.Sprintf("(digit sum of $1 in base %d)", b), Expr: apply("digitsum", n, base)},
		)
	}
	return all
}

func featuresOfTwo() []Feature {
	a, b := argument(0), argument(1)
	return []Feature{
		{Text: "($1 xor $2)", Expr: apply("xor", a, b)},
		{Text: "($1 + $2)", Expr: apply("+", a, b)},
		{Text: "($1 & $2)", Expr: apply("&", a, b)},
		{Text: "($1 | $2)", Expr: apply("|", a, b)},
		{Text: "min($1, $2)", Expr: apply("min", a, b)},
		{Text: "max($1, $2)", Expr: apply("max", a, b)},
		{Text: "|$1 − $2|", Expr: apply("abs", apply("-", a, b))},
	}
}

func (f Feature) name(of Subject) string {
	var replacements []string
	for i, coordinate := range of.Coordinates {
		replacements = append(replacements, fmt.Sprintf("$%d", i+1), coordinate)
	}
	return strings.NewReplacer(replacements...).Replace(f.Text)
}

// PeriodicInFeature says that the entry of a position depends on one feature
// alone, and is periodic in it.
type PeriodicInFeature struct {
	Coordinates int
	Feature     Feature
	// Entries has the entry for each value of the feature.
	Entries Periodic
	// Origin is empty, or has Side 1 if the position 0 is an exception.
	Origin Corner
}

// Kind is KindDigits, since most features read the digits of a position.
func (p PeriodicInFeature) Kind() Kind { return KindDigits }

// Length counts the feature and the terms.
func (p PeriodicInFeature) Length() int { return 1 + p.Entries.Length() }

// Func is a function of all the coordinates.
func (p PeriodicInFeature) Func() formula.Func {
	return p.Origin.before(p.Entries.funcOf(p.Feature.Expr), p.Coordinates)
}

// Sentence names the feature.
func (p PeriodicInFeature) Sentence(of Subject) string {
	return fmt.Sprintf("%s depend on %s alone.", of.entries(), p.Feature.name(of))
}

// Symbols gives the entry in terms of the feature.
func (p PeriodicInFeature) Symbols(of Subject) string {
	text := p.Entries.symbolsIn(of, p.Feature.name(of))
	w := writer{Subject: of}
	losing := p.Entries.losingResidues()
	switch entries := p.Entries; {
	case len(entries.Exceptions()) > 0:
	case of.Outcomes && entries.Period == 2 && len(losing) == 1:
		text = of.member() + " ⇔ " + w.parity(p.Feature.Expr, losing[0] == 0)
	case !of.Outcomes && entries.Period == 1 && entries.Saltus == 1 && entries.Residues()[0] == 0:
		text = of.Call() + " = " + w.text(p.Feature.Expr)
	}
	if p.Origin.Side > 0 {
		text += exceptionsText(of, []Exception{{At: make([]int64, p.Coordinates), Entry: p.Origin.Entries[0]}}, false)
	}
	return text
}
