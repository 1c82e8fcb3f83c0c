// Package notation holds text with mathematics in it, and sets it in each format.
//
// A Text comes from one of two readers. Read (read.go) takes the notation in which laws state
// themselves, and Typed (typed.go) takes what a user types between dollar signs. Both give atoms from
// one table of symbols (symbols.go). The writers for LaTeX, MathML and a chart's fonts see only those
// atoms, so nothing that was read can reach the output as markup.
package notation

import (
	"slices"
	"strings"

	"github.com/sprague/sprague/reports/internal/escape"
)

// A Text is one line or paragraph.
type Text []Span

// A Span is words, or else a formula.
type Span struct {
	Words string
	math  formula
}

type formula []atom

// An atom is a piece of a formula. A script belongs to the atom before it.
type atom struct {
	kind kind
	text string
	// inner is what a root, a script or a fraction holds, and below is the denominator.
	inner, below formula
}

type kind int

const (
	variable kind = iota
	number
	symbol   // of the table
	function // an upright name, such as gcd
	infix    // a name between two operands, such as mod
	words
	root
	fraction
	subscript
	superscript
)

func (a atom) is(text string) bool { return a.kind == symbol && a.text == text }

func (a atom) isScript() bool { return a.kind == subscript || a.kind == superscript }

// Plain is text without mathematics, whatever it holds.
func Plain(s string) Text {
	if s == "" {
		return nil
	}
	return Text{{Words: escape.Plain(s)}}
}

// Variable is the name of a coordinate or a parameter.
func Variable(name string) Text { return Text{{math: named(escape.Plain(name))}} }

// named sets the digits of a name such as x1 as a subscript.
func named(name string) formula {
	letter := strings.TrimRight(name, "0123456789")
	if len(letter) != 1 || letter == name {
		return formula{{kind: variable, text: name}}
	}
	index := formula{{kind: number, text: name[len(letter):]}}
	return formula{{kind: variable, text: letter}, {kind: subscript, inner: index}}
}

// Power raises a text that ends in a formula to a number.
func (t Text) Power(exponent string) Text {
	script := atom{kind: superscript, inner: numeral(exponent)}
	last := len(t) - 1
	return append(slices.Clone(t[:last]), Span{math: append(slices.Clip(t[last].math), script)})
}

// Number is one in decimal, which may have a sign.
func Number(digits string) Text { return Text{{math: numeral(digits)}} }

func numeral(digits string) formula {
	if size, isNegative := strings.CutPrefix(digits, "-"); isNegative {
		return formula{{kind: symbol, text: "−"}, {kind: number, text: size}}
	}
	return formula{{kind: number, text: digits}}
}

// Fields splits a text at its spaces.
func (t Text) Fields() []Text {
	fields := []Text{nil}
	for _, span := range t {
		if span.math != nil {
			fields[len(fields)-1] = append(fields[len(fields)-1], span)
			continue
		}
		for i, word := range strings.Split(span.Words, " ") {
			if i > 0 {
				fields = append(fields, nil)
			}
			fields[len(fields)-1] = append(fields[len(fields)-1], Plain(word)...)
		}
	}
	return slices.DeleteFunc(fields, func(field Text) bool { return field == nil })
}

// longestUnbroken is about the atoms that fit on the screen of a phone.
const longestUnbroken = 32

// broken cuts long formulas at their commas, since neither TeX nor a browser breaks a line there.
func (t Text) broken() Text {
	var all Text
	for _, span := range t {
		if len(span.math) <= longestUnbroken {
			all = append(all, span)
			continue
		}
		start, depth := 0, 0
		for i, a := range span.math {
			depth += a.nesting()
			if a.is("]") && i+1 < len(span.math) && span.math[i+1].is("[") { // between the rows of a table
				all = append(all, Span{math: span.math[start : i+1]}, Span{Words: " "})
				start = i + 1
			}
			if a.is(",") && (depth <= 0 || i-start >= longestUnbroken/2) && i+1 < len(span.math) {
				all = append(all, Span{math: span.math[start:i]}, Span{Words: ", "})
				start = i + 1
			}
		}
		all = append(all, Span{math: span.math[start:]})
	}
	return all
}
