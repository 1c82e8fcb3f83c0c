package law

import (
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// Composed is a law of some expressions of the coordinates, such as their ratio.
type Composed struct {
	Inner Law
	// Features are its arguments.
	Features []*formula.Expr
}

// Kind is that of the inner law.
func (c Composed) Kind() Kind { return c.Inner.Kind() }

// Length adds the features to the inner law.
func (c Composed) Length() int { return c.Inner.Length() + len(c.Features) }

// Func is a function of the coordinates.
func (c Composed) Func() formula.Func { return Applied(c.Inner.Func(), c.Features...) }

// inner gives the subject of the inner law, and says what its coordinates are.
func (c Composed) inner(of Subject) (inner Subject, definitions string) {
	var names, equations []string
	for i, feature := range c.Features {
		name := of.unused(string(rune('u' + i)))
		names = append(names, name)
		equations = append(equations, name+" = "+featureText(of, feature))
	}
	inner = of.within(names...)
	if !of.Outcomes && (c.Kind() == KindDigits || c.Kind() == KindRecurrence) { // which name their own function
		inner = Subject{Coordinates: names, Function: calledName}
	}
	return inner, strings.Join(equations, ", ")
}

// RatioUp is ⌈x/y⌉.
func RatioUp(x, y *formula.Expr) *formula.Expr { return apply("/", plus(apply("+", x, y), -1), y) }

func featureText(of Subject, e *formula.Expr) string {
	w := writer{Subject: of}
	for _, x := range arguments(len(of.Coordinates)) {
		if e.Op == "/" && isSame(e, RatioUp(x, e.Args[1])) {
			return fmt.Sprintf("⌈%s/%s⌉", w.text(x), w.text(e.Args[1]))
		}
	}
	return w.text(e)
}

// Sentence names the features.
func (c Composed) Sentence(of Subject) string {
	inner, definitions := c.inner(of)
	if len(c.Features) == len(of.Coordinates) { // they are only shifted
		return strings.TrimSuffix(c.Inner.Sentence(inner), ".") + ", of " + definitions + "."
	}
	return fmt.Sprintf("%s depend on %s alone. %s", of.entries(), definitions, c.Inner.Sentence(inner))
}

// Symbols gives the features, and then the inner law.
func (c Composed) Symbols(of Subject) string {
	inner, definitions := c.inner(of)
	if inner.Call() != of.Call() && !of.Outcomes {
		return fmt.Sprintf("%s = %s for %s, where %s", of.Call(), inner.Call(), definitions, c.Inner.Symbols(inner))
	}
	return fmt.Sprintf("for %s: %s", definitions, c.Inner.Symbols(inner))
}
