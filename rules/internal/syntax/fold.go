package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// fold spells a character as it would be typed on a plain keyboard, where it
// can mean only one thing. What could mean two is left for refusal to explain.
func fold(r rune) string {
	if r < utf8.RuneSelf && !unicode.IsSpace(r) {
		return string(r)
	}
	switch r {
	case '、', '､':
		return ","
	case '。', '｡':
		return "."
	case '【', '「':
		return "["
	case '】', '」':
		return "]"
	case '《', '〈':
		return "<"
	case '》', '〉':
		return ">"
	case '≤', '⩽', '≦':
		return "<="
	case '≥', '⩾', '≧':
		return ">="
	case '≠':
		return "!="
	case '×', '∗', '⋅', '·':
		return "*"
	case '÷', '∕':
		return "/"
	case '−', '‐', '‑':
		return "-"
	case '∈':
		return " in "
	case '∉':
		return " not in "
	case '⊕':
		return " xor "
	}
	switch {
	case unicode.IsSpace(r):
		return " "
	case unicode.Is(unicode.Cf, r): // zero-width spaces, soft hyphens and the like
		return ""
	case r == '…' || unicode.In(r, unicode.No, unicode.Lm): // n² is not n2
		return string(r)
	}
	return norm.NFKC.String(string(r))
}

// Fold is fold for a whole text, such as a flag or a position.
func Fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf || r < ' ' }) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		b.WriteString(fold(r))
	}
	return b.String()
}

// refusal explains a character that has no meaning in a rule.
func refusal(r rune) string {
	switch {
	case r == '^':
		return "^ could mean a power or exclusive or: write ** or xor"
	case strings.ContainsRune("–—‒", r):
		return "a dash could mean minus or a range: write - or .."
	case strings.ContainsRune("~〜", r):
		return "~ could mean a range or the complement of the bits: write a..b or -x-1"
	case strings.ContainsRune("…⋯", r):
		return "write a range as a..b, or a.. if it has no end"
	case strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ", r):
		return "write a power with **, as in k**2"
	case strings.ContainsRune("⌊⌋⌈⌉", r):
		return "/ already rounds down, and ceildiv(a, b) rounds up"
	case r == '.':
		return "a lone full stop has no meaning: a range is a..b, and members are separated by commas"
	case r == '√':
		return "write isqrt(x) for the square root rounded down"
	case strings.ContainsRune("\"'“”‘’`", r):
		return "a rule has no quotation marks: remove them"
	case r == '\ufffd' || r == 0:
		return "this is not UTF-8 or UTF-16 text: save the file as UTF-8"
	}
	return "unexpected character " + Printable(string(r))
}
