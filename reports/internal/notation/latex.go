package notation

import (
	"strings"

	"github.com/sprague/sprague/reports/internal/escape"
)

// LaTeX sets the text with no package but the T1 encoding.
func (t Text) LaTeX() string {
	return t.withDollars(func(words string, _ bool) string { return escape.LaTeX(words) })
}

// Markdown sets the text with its formulas between dollar signs.
func (t Text) Markdown() string {
	return strings.TrimSpace(t.withDollars(func(words string, isFirst bool) string {
		// The guards keep the spaces at the ends, and say that this is not the start of a line.
		const guard = "x"
		if isFirst {
			return strings.TrimSuffix(escape.Markdown(words+guard), guard)
		}
		return strings.TrimPrefix(strings.TrimSuffix(escape.Markdown(guard+words+guard), guard), guard)
	}))
}

func (t Text) withDollars(escaped func(words string, isFirst bool) string) string {
	var b strings.Builder
	write := func(piece string) {
		if strings.HasPrefix(piece, "$") && strings.HasSuffix(b.String(), "$") { // a double sign would open a display
			b.WriteString(" ")
		}
		b.WriteString(piece)
	}
	var pending formula // of those that touch
	flush := func() {
		if pending != nil {
			write("$" + pending.latex() + "$")
		}
		pending = nil
	}
	for i, span := range t.broken() {
		pending = append(pending, span.math...)
		if span.math == nil {
			flush()
			write(escaped(span.Words, i == 0))
		}
	}
	flush()
	return b.String()
}

func (f formula) latex() string {
	var b strings.Builder
	for i, a := range f {
		switch {
		case f.needsGap(i):
			b.WriteString(`\ `)
		case f.followsName(i):
			b.WriteString(`\,`)
		case i > 0 && f.spacedInSource(i):
			b.WriteByte(' ')
		}
		b.WriteString(a.latex())
	}
	return b.String()
}

// spacedInSource lays the source out as a person would type it, and ends the name of a command.
func (f formula) spacedInSource(i int) bool {
	before, a := f[i-1], f[i]
	isSpaced := func(j int) bool { return f[j].role() == relation || f[j].role() == binary && !f.isUnary(j) }
	source := before.latex()
	endsInCommand := strings.HasPrefix(source, `\`) && !strings.HasSuffix(source, "}")
	return !a.isScript() && a.role() != punctuation && (isSpaced(i) || isSpaced(i-1) || before.is(",") || endsInCommand)
}

func (a atom) latex() string {
	if s, ok := signOf(a.text); ok && (a.kind == symbol || a.kind == variable && s.role == letter) {
		return s.latex
	}
	switch a.kind {
	case variable:
		if len(a.text) == 1 && isWord(strings.ToLower(a.text)) {
			return a.text
		}
		return `\textit{` + escape.LaTeX(a.text) + "}"
	case function:
		if isWord(strings.ToLower(a.text)) {
			return `\mathrm{` + a.text + "}"
		}
		return `\textrm{` + escape.LaTeX(a.text) + "}"
	case infix:
		return `\bmod`
	case words:
		return `\textrm{` + escape.LaTeX(a.text) + "}"
	case root:
		return `\sqrt{` + a.inner.latex() + "}"
	case fraction:
		return `\frac{` + a.inner.latex() + "}{" + a.below.latex() + "}"
	case subscript:
		return "_{" + a.inner.latex() + "}"
	case superscript:
		return "^{" + a.inner.latex() + "}"
	}
	return strings.ReplaceAll(a.text, ThinSpace, `\,`)
}

// ThinSpace groups the digits of a Number.
const ThinSpace = "\u2009"
