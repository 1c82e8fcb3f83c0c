package reports

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// plainText drops what would steer a terminal or break a line.
func plainText(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return ' '
		} else if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xfffe || r == 0xffff {
			return '\ufffd'
		}
		return r
	}, s)
}

// csvCell quotes text, and keeps a spreadsheet from taking it for a formula.
func csvCell(s string) string {
	if s = plainText(s); strings.IndexAny(strings.TrimSpace(s), "=+-@") == 0 {
		s = "'" + s
	}
	if strings.ContainsAny(s, `,"`) {
		return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return s
}

func jsonText(s string) string {
	text, _ := json.Marshal(s) // a string always can be
	return string(text)
}

func markdownText(s string) string {
	var b strings.Builder
	s = strings.TrimSpace(plainText(s))
	for i, r := range s {
		startsList := strings.ContainsRune("-+=", r) && i == 0 || strings.ContainsRune(".)", r) && i > 0 && strings.Trim(s[:i], "0123456789") == ""
		switch {
		case r == '<':
			b.WriteString("&lt;")
		case r == '&':
			b.WriteString("&amp;")
		case startsList || strings.ContainsRune("\\`*_[]>#|$~", r):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// latexText writes any text so that pdflatex can set it. A character for which
// that has no glyph shows as its code.
func latexText(s string) string {
	symbols := map[rune]string{
		'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '…': `\ldots{}`,
		'<': `$<$`, '>': `$>$`, '|': `$|$`, '[': `{[}`, ']': `{]}`, '*': `{*}`, '`': `\textasciigrave{}`, '–': `--`, '—': `---`,
		'‘': "`", '’': `'`, '“': "``", '”': `''`, '²': `$^2$`, '³': `$^3$`,
		'φ': `$\varphi$`, 'α': `$\alpha$`, 'β': `$\beta$`, '√': `$\surd$`, '⌊': `$\lfloor$`, '⌋': `$\rfloor$`, '⌈': `$\lceil$`, '⌉': `$\rceil$`,
		'≤': `$\le$`, '≥': `$\ge$`, '≠': `$\ne$`, '≈': `$\approx$`, '≡': `$\equiv$`, '⇔': `$\Leftrightarrow$`, '−': `$-$`, '·': `$\cdot$`, '×': `$\times$`,
		'⊕': `$\oplus$`, '→': `$\to$`, '∈': `$\in$`, '∉': `$\notin$`, '±': `$\pm$`,
	}
	var b strings.Builder
	previous := ' '
	for _, r := range plainText(s) {
		switch {
		case symbols[r] != "":
			b.WriteString(symbols[r])
		case strings.ContainsRune("#$%&_{}", r):
			b.WriteString(`\` + string(r))
		case r == previous && strings.ContainsRune("-',", r): // no ligature
			b.WriteString("{}" + string(r))
		case r < 0x7f || r >= 0xc0 && r <= 0x17e && !strings.ContainsRune("ĦħĸĿŀŉŦŧ", r):
			b.WriteRune(r)
		default:
			fmt.Fprintf(&b, `{[}U+%04X{]}`, r)
		}
		previous = r
	}
	return b.String()
}
