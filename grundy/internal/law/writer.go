package law

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// calledName is that of the law of one heap, within a law of several.
const calledName = "h"

// A writer puts expressions into the notation of a textbook.
type writer struct {
	Subject
	heaps int // as in Formula
}

// A level says how tightly a text holds together.
type level int

const (
	wordsLevel level = iota
	bitwiseLevel
	sumLevel
	remainderLevel
	productLevel
	wholeLevel
)

func (w writer) text(e *formula.Expr) string {
	text, _ := w.write(e)
	return text
}

// operand has brackets if it holds together less tightly than some level.
func (w writer) operand(e *formula.Expr, least level) string {
	text, own := w.write(e)
	if own < least {
		return "(" + text + ")"
	}
	return text
}

func (w writer) write(e *formula.Expr) (string, level) {
	if spelled := SpelledOut(e, w.heaps); spelled != nil && IsReadSpelledOut(e) {
		return w.write(spelled)
	}
	switch e.Op {
	case "number":
		return strings.Replace(fmt.Sprint(e.Value), "-", "−", 1), wholeLevel
	case "argument":
		return w.Coordinates[e.Value], wholeLevel
	case "member":
		return w.unused("x"), wholeLevel
	case "place":
		return w.unused("i"), wholeLevel
	case "+":
		return w.term(e.Args[0], sumLevel) + " + " + w.term(e.Args[1], sumLevel), sumLevel
	case "-":
		if isSame(e.Args[0], number(0)) {
			return "−" + w.operand(e.Args[1], wholeLevel), productLevel
		}
		return w.term(e.Args[0], sumLevel) + " − " + w.term(e.Args[1], productLevel), sumLevel
	case "*":
		return w.product(e.Args[0], e.Args[1]), productLevel
	case "/":
		return "⌊" + w.operand(e.Args[0], productLevel) + "/" + w.operand(e.Args[1], wholeLevel) + "⌋", wholeLevel
	case "%":
		return w.operand(e.Args[0], productLevel) + " mod " + w.operand(e.Args[1], wholeLevel), remainderLevel
	case "xor", "&", "|":
		return strings.Join(w.chain(e, productLevel), " "+e.Op+" "), bitwiseLevel
	case "nimmul":
		return strings.Join(w.chain(e, wholeLevel), " ⊗ "), bitwiseLevel
	case "abs":
		return "|" + w.text(e.Args[0]) + "|", wholeLevel
	case "isqrt":
		return "⌊√" + w.operand(e.Args[0], wholeLevel) + "⌋", wholeLevel
	case "min", "max", "gcd":
		return e.Op + "(" + strings.Join(w.chain(e, wordsLevel), ", ") + ")", wholeLevel
	}
	return w.inWords(e)
}

// term brackets a remainder too, since "a + b mod 2" is read in two ways.
func (w writer) term(e *formula.Expr, least level) string {
	if e.Op == "%" {
		least = wholeLevel
	}
	return w.operand(e, least)
}

func (w writer) product(x, y *formula.Expr) string {
	if y.Op == "number" {
		x, y = y, x
	}
	if x.Op == "number" && x.Value > 0 {
		return timesText(x.Value, w.operand(y, wholeLevel))
	}
	return w.operand(x, productLevel) + "·" + w.operand(y, wholeLevel)
}

// chain lists the operands of an associative operator.
func (w writer) chain(e *formula.Expr, least level) []string {
	var texts []string
	for _, arg := range e.Args {
		if arg.Op == e.Op {
			texts = append(texts, w.chain(arg, least)...)
		} else {
			texts = append(texts, w.operand(arg, least))
		}
	}
	return texts
}

// inWords writes what has no symbol.
func (w writer) inWords(e *formula.Expr) (string, level) {
	phrases := map[string]string{
		"leastfactor":     "the least prime factor of %s",
		"factors":         "the number of prime factors of %s",
		"distinctfactors": "the number of primes that divide %s",
		"primecount":      "the number of primes up to %s",
		"digitsum":        "the digit sum of %s in base %s",
		"nimsum":          "the xor of %s",
		"sum":             "the sum of %s",
		"least":           "the least of %s",
		"largest":         "the largest of %s",
		"size":            "the number of %s",
		"count":           "how many of %s are %s",
		"unpaired":        "how many of %s are left when equal ones pair off",
		"columns":         "the binary columns of %s in which %s does not divide the number of ones",
		"item":            "the " + ordinal(e.Value+1) + " of %s",
	}
	if e.Op == "count" && len(e.Args[1].Args) == 1 && isSame(e.Args[1].Args[0], e.Args[0]) {
		return fmt.Sprintf("how many of %s equal their %s", w.text(e.Args[0]), e.Args[1].Op), wordsLevel
	}
	if phrase, ok := phrases[e.Op]; ok {
		for _, arg := range e.Args {
			phrase = strings.Replace(phrase, "%s", w.operand(arg, productLevel), 1)
		}
		return phrase, wordsLevel
	}
	if list, ok := w.list(e); ok {
		return list, wholeLevel
	}
	var texts []string
	for _, arg := range e.Args {
		texts = append(texts, w.text(arg))
	}
	name := e.Op
	if name == "call" {
		name = calledName
	}
	return name + "(" + strings.Join(texts, ", ") + ")", wholeLevel
}

func ordinal(n int64) string {
	if first := []string{"1st", "2nd", "3rd"}; n <= int64(len(first)) {
		return first[n-1]
	}
	return fmt.Sprint(n, "th")
}

// list describes one.
func (w writer) list(e *formula.Expr) (string, bool) {
	switch {
	case e.Op == "list" && w.heaps > 0:
		return tupleText(w.Coordinates[:w.heaps]), true
	case e.Op == "list":
		return "the heaps", true
	case !slices.Contains([]string{"sorted", "reversed", "nonzero", "gaps", "alternate", "each"}, e.Op):
		return "", false
	}
	source := w.text(e.Args[0])
	switch e.Op {
	case "sorted":
		return source + " in ascending order", true
	case "reversed":
		return source + ", from the last back", true
	case "nonzero":
		return source + " that are not 0", true
	case "gaps":
		return "the gaps between 0 and " + source, true
	case "alternate":
		if e.Args[0].Op == "reversed" {
			source = w.text(e.Args[0].Args[0])
			return fmt.Sprintf("the %s, %s, … from the end of %s", ordinal(e.Value+1), ordinal(e.Value+3), source), true
		}
		return fmt.Sprintf("the %s, %s, … of %s", ordinal(e.Value+1), ordinal(e.Value+3), source), true
	}
	member := w.unused("x")
	if Uses(formula.Func{{Then: e.Args[1]}}, "place") {
		member = fmt.Sprintf("the %s-th member %s", w.unused("i"), member)
		return fmt.Sprintf("(%s for %s of %s)", w.text(e.Args[1]), member, source), true
	}
	return fmt.Sprintf("(%s for %s in %s)", w.text(e.Args[1]), member, source), true
}

// condition writes the If of a case.
func (w writer) condition(e *formula.Expr) string {
	if e.Op == "and" {
		return w.condition(e.Args[0]) + " and " + w.condition(e.Args[1])
	}
	left, right := e.Args[0], e.Args[1]
	if right.Op == "number" && (e.Op == "==" || e.Op == "!=") {
		if text := w.familiar(left, right.Value, e.Op == "=="); text != "" {
			return text
		}
	}
	signs := map[string]string{"==": " = ", "!=": " ≠ ", "<": " < ", "<=": " ≤ "}
	if left.Op == "number" {
		signs["<"], signs["<="] = " > ", " ≥ "
		left, right = right, left
	}
	if _, own := w.write(left); own == wordsLevel {
		signs["=="], signs["!="] = " is ", " is not "
	}
	return w.text(left) + signs[e.Op] + w.text(right)
}

// familiar is empty unless people have a phrase for an expression being a number, or not being it.
func (w writer) familiar(e *formula.Expr, value int64, holds bool) string {
	isParity := e.Op == "%" && isSame(e.Args[1], number(2)) && (value == 0 || value == 1)
	if isParity {
		return w.parity(e.Args[0], (value == 0) == holds)
	}
	either := func(yes, no string) string {
		if holds {
			return yes
		}
		return no
	}
	switch {
	case value != 0:
	case e.Op == "%":
		return w.operand(e.Args[1], sumLevel) + either(" divides ", " does not divide ") + w.operand(e.Args[0], sumLevel)
	case e.Op == "unpaired":
		return w.text(e.Args[0]) + either("", " do not") + " pair off in equal sizes"
	case e.Op == "columns":
		const phrase = "in %s binary column of %s, the number of ones is %s multiple of %s"
		return fmt.Sprintf(phrase, either("each", "some"), w.text(e.Args[0]), either("a", "no"), w.text(e.Args[1]))
	}
	return ""
}

func (w writer) parity(e *formula.Expr, isEven bool) string {
	word := "odd"
	if isEven {
		word = "even"
	}
	if e.Op == "|" && isEven || e.Op == "&" && !isEven {
		return strings.Join(w.chain(e, sumLevel), " and ") + " are " + word
	}
	return w.text(e) + " is " + word
}
