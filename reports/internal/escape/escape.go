// Package escape keeps text from a rule, such as a game's name, from being read
// as markup, as a formula or as a command.
//
// Plain first replaces the characters that are unsafe in any output. The
// function for each format then quotes what that format treats as syntax. HTML
// and SVG are not here, as the libraries that write them do their own quoting.
package escape

import (
	"encoding/json"
	"strings"
	"unicode"
)

// Plain makes text safe to print on one line. A line break or a tab becomes a
// space. A character that steers a terminal, reorders text or is illegal in XML
// becomes U+FFFD.
func Plain(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~': // the common case, which needs no table
		case r == '\n' || r == '\t':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\ufffe' || r == '\uffff':
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Lines splits source code into Plain lines, with four spaces for each tab.
func Lines(source string) []string {
	source = strings.TrimRight(source, "\n")
	source = strings.ReplaceAll(source, "\t", "    ")
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		lines[i] = Plain(line)
	}
	return lines
}

// CSV quotes a cell, and keeps a spreadsheet from taking it for a formula.
func CSV(s string) string {
	s = Plain(s)
	if strings.IndexAny(strings.TrimSpace(s), "=+-@") == 0 {
		s = "'" + s
	}
	if strings.ContainsAny(s, `,"`) {
		return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return s
}

// JSON gives a string with its quotation marks. It reads back unchanged.
func JSON(s string) string {
	quoted, _ := json.Marshal(s) // no string is an error
	return string(quoted)
}

// DOT gives a label for Graphviz, with its quotation marks. Graphviz reads
// HTML's entities in any label.
func DOT(s string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(Plain(s)) + `"`
}
