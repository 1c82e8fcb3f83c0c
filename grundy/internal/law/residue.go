package law

import (
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// ByResidue has a law of the heaps for each residue of a parameter, which is the last coordinate.
type ByResidue struct {
	Heaps int
	Laws  []Law
}

// Kind is KindCases.
func (b ByResidue) Kind() Kind { return KindCases }

// Length adds up the laws.
func (b ByResidue) Length() int { return totalLength(b.Laws) }

func totalLength(laws []Law) int {
	length := 0
	for _, l := range laws {
		length += 1 + l.Length()
	}
	return length
}

func (b ByResidue) test(residue int) *formula.Expr {
	return apply("==", remainder(argument(b.Heaps), int64(len(b.Laws))), number(int64(residue)))
}

// Func is a function of the heaps and the parameter.
func (b ByResidue) Func() formula.Func {
	var f formula.Func
	for residue, l := range b.Laws {
		f = append(f, formula.Case{If: b.test(residue), Then: Called(l.Func(), arguments(b.Heaps)...)})
	}
	f[len(f)-1].If = nil
	return f
}

// Sentence says how the parameter matters.
func (b ByResidue) Sentence(of Subject) string {
	if len(b.Laws) == 1 {
		return fmt.Sprintf("%s do not depend on %s.", of.entries(), of.Coordinates[b.Heaps])
	}
	return fmt.Sprintf("%s depend on %s only through %[2]s mod %d.", of.entries(), of.Coordinates[b.Heaps], len(b.Laws))
}

// Symbols gives each law.
func (b ByResidue) Symbols(of Subject) string {
	inner := of
	inner.Coordinates = of.Coordinates[:b.Heaps]
	if len(b.Laws) == 1 {
		return b.Laws[0].Symbols(inner)
	}
	var parts []string
	for residue, l := range b.Laws {
		parts = append(parts, fmt.Sprintf("If %s: %s.", writer{Subject: of}.condition(b.test(residue)), l.Symbols(inner)))
	}
	return strings.Join(parts, " ")
}
