package escape

import "strings"

// Markdown gives text that may stand as a paragraph or in a cell of a table.
func Markdown(s string) string {
	var b strings.Builder
	s = strings.TrimSpace(Plain(s))
	for i, r := range s {
		switch {
		case r == '<':
			b.WriteString("&lt;")
		case r == '&':
			b.WriteString("&amp;")
		case strings.ContainsRune("\\`*_[]>#|$~", r) || opensBlock(s[:i], r):
			b.WriteByte('\\')
			b.WriteRune(r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// opensBlock reports whether r, after this start of a line, would make the line
// an item of a list or the underline of a heading.
func opensBlock(start string, r rune) bool {
	if start == "" {
		return strings.ContainsRune("-+=", r)
	}
	return strings.ContainsRune(".)", r) && strings.Trim(start, "0123456789") == ""
}
