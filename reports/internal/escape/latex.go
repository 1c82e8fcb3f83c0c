package escape

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
)

// LaTeX gives text that pdflatex can set in the T1 encoding. A character that
// has no glyph there shows as its code, such as [U+77F3].
func LaTeX(s string) string {
	symbols := latexSymbols()
	var b bytes.Buffer
	previous := ' '
	for _, r := range Plain(s) {
		switch {
		case strings.HasPrefix(symbols[r], "$") && strings.HasSuffix(symbols[previous], "$"):
			b.Truncate(b.Len() - 1) // to go on with the same formula
			b.WriteString("{}" + symbols[r][1:])
		case symbols[r] != "":
			b.WriteString(symbols[r])
		case strings.ContainsRune("#$%&_{}", r):
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == previous && strings.ContainsRune("-',", r): // the pair would become a ligature
			b.WriteString("{}")
			b.WriteRune(r)
		case hasT1Glyph(r):
			b.WriteRune(r)
		default:
			fmt.Fprintf(&b, `{[}U+%04X{]}`, r)
		}
		previous = r
	}
	return b.String()
}

// hasT1Glyph reports whether r is ASCII or one of the Latin letters of T1.
func hasT1Glyph(r rune) bool {
	if r < unicode.MaxASCII {
		return true
	}
	return r >= 'À' && r <= 'ž' && !strings.ContainsRune("ĦħĸĿŀŉŦŧ", r)
}

// latexSymbols spells the characters that cannot be typed as themselves. The
// brackets and the star are in braces so that a \\ before them takes no argument.
func latexSymbols() map[rune]string {
	return map[rune]string{
		'\\': `\textbackslash{}`,
		'~':  `\textasciitilde{}`,
		'^':  `\textasciicircum{}`,
		'…':  `\ldots{}`,
		'<':  `$<$`,
		'>':  `$>$`,
		'|':  `$|$`,
		'[':  `{[}`,
		']':  `{]}`,
		'*':  `{*}`,
		'`':  `\textasciigrave{}`,
		'–':  `--`,
		'—':  `---`,
		'‘':  "`",
		'’':  `'`,
		'“':  "``",
		'”':  `''`,
		'²':  `$^2$`,
		'³':  `$^3$`,
		'φ':  `$\varphi$`,
		'α':  `$\alpha$`,
		'β':  `$\beta$`,
		'√':  `$\surd$`,
		'⌊':  `$\lfloor$`,
		'⌋':  `$\rfloor$`,
		'⌈':  `$\lceil$`,
		'⌉':  `$\rceil$`,
		'≤':  `$\le$`,
		'≥':  `$\ge$`,
		'≠':  `$\ne$`,
		'≈':  `$\approx$`,
		'≡':  `$\equiv$`,
		'⇔':  `$\Leftrightarrow$`,
		'−':  `$-$`,
		'·':  `$\cdot$`,
		'×':  `$\times$`,
		'⊕':  `$\oplus$`,
		'⊗':  `$\otimes$`,
		'′':  `$'$`,
		'→':  `$\to$`,
		'∈':  `$\in$`,
		'∉':  `$\notin$`,
		'±':  `$\pm$`,
	}
}
