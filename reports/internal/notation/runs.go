package notation

import (
	"cmp"
	"slices"
	"strings"
)

// A Run is characters in one font.
type Run struct {
	Text   string
	Italic bool
	// Level is 1 in a superscript, and −1 in a subscript.
	Level int
}

// Runs sets the text on one line, for a format that has only fonts.
func (t Text) Runs() []Run {
	var s setter
	for _, span := range t {
		s.add(Run{Text: span.Words})
		s.addFormula(span.math, 0)
	}
	return s.runs
}

// String is the text without its fonts.
func (t Text) String() string {
	var b strings.Builder
	level := 0
	for _, run := range t.Runs() {
		if run.Level != level {
			b.WriteString(map[int]string{1: "^", -1: "_"}[run.Level])
		}
		level = run.Level
		b.WriteString(run.Text)
	}
	return b.String()
}

type setter struct{ runs []Run }

func (s *setter) add(run Run) {
	last := len(s.runs) - 1
	switch {
	case run.Text == "":
	case last >= 0 && s.runs[last].Italic == run.Italic && s.runs[last].Level == run.Level:
		s.runs[last].Text += run.Text
	default:
		s.runs = append(s.runs, run)
	}
}

func (s *setter) addFormula(f formula, level int) {
	upright := func(text string) { s.add(Run{Text: text, Level: level}) }
	for i, a := range f {
		isSpaced := a.role() == relation || a.role() == binary && !f.isUnary(i) && !a.is("×")
		isSpaced = isSpaced && (level == 0 || a.kind == infix)
		if isSpaced && i > 0 || f.needsGap(i) || f.followsName(i) {
			upright(" ")
		}
		switch a.kind {
		case variable:
			s.add(Run{Text: a.text, Italic: true, Level: level})
		case subscript:
			s.addFormula(a.inner, cmp.Or(level, -1))
		case superscript:
			s.addFormula(a.inner, cmp.Or(level, 1))
		case root:
			upright("√")
			s.addFormula(a.inner.bracketed(), level)
		case fraction:
			s.addFormula(a.inner.bracketed(), level)
			upright("/")
			s.addFormula(a.below.bracketed(), level)
		default:
			upright(a.text)
		}
		if i+1 < len(f) && (isSpaced || a.role() == punctuation && level == 0) {
			upright(" ")
		}
	}
}

// bracketed is the formula as one operand.
func (f formula) bracketed() formula {
	if len(f) < 2 || len(f) == 2 && f[1].isScript() {
		return f
	}
	return slices.Concat(formula{{kind: symbol, text: "("}}, f, formula{{kind: symbol, text: ")"}})
}
