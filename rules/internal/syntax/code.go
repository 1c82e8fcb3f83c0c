package syntax

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The marks that books set over the digits that repeat.
const (
	overline = "\u0305"
	macron   = "\u0304"
	dotAbove = "\u0307"
)

// PlainCode respells a take-and-break code, where that can mean only one thing:
// a raised point becomes a plain one, and digits that repeat stand in round brackets.
// They may come in square ones as in CGSuite, under a bar, or with a dot over the
// first and the last as in Winning Ways.
func PlainCode(code string) string {
	if strings.Trim(code, "0123456789.?()") == "" {
		return code
	}
	raisedPoints := strings.NewReplacer("·", ".", "⋅", ".", "∙", ".", "•", ".", "・", ".", `\cdot`, ".")
	code = strings.TrimSpace(Fold(raisedPoints.Replace(norm.NFD.String(code))))
	code = strings.NewReplacer("[", "(", "]", ")", macron, overline, "…", "...", "⋯", "...").Replace(code)
	code = regexp.MustCompile(`\\(?:overline|bar)\{(\w+)\}$`).ReplaceAllString(code, "($1)")
	barred := `(?:\w` + overline + `)+$`
	dotted := `\w` + dotAbove + `(?:\w*` + dotAbove + `)?$`
	return regexp.MustCompile(barred+"|"+dotted).ReplaceAllStringFunc(code, func(digits string) string {
		return "(" + strings.NewReplacer(overline, "", dotAbove, "").Replace(digits) + ")"
	})
}

// code consumes the rest of an octal line's statement.
func (s *scanner) code() string {
	from := s.pos().Column
	s.take(func(r rune) bool { return r != ';' && r != '#' })
	written := []rune(s.src.Lines[s.line-1])[from-1 : s.pos().Column-1]
	return PlainCode(string(written))
}
