// Package syntax turns the text of a rule into a tree, and says where in the
// text an error lies.
//
// The text is decoded, and each character is folded to its plain spelling. The
// parser descends recursively with one token of lookahead, through the levels of
// the operators that a [Grammar] lists.
package syntax

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/sprague/sprague/grundy"
)

// Pos is a line and a column in characters, both from 1.
type Pos struct{ Line, Column int }

// Source is a decoded file.
type Source struct {
	Name  string
	Lines []string
	// extra names the lines that ParseList added, by their numbers.
	extra map[int]string
}

// NewSource decodes a file as people save it.
func NewSource(name string, data []byte) *Source {
	return &Source{Name: name, Lines: strings.Split(Decode(data), "\n")}
}

// with is the source with one more line, which has a name of its own.
func (s *Source) with(name, text string) *Source {
	line := strings.ReplaceAll(Decode([]byte(text)), "\n", " ")
	longer := &Source{Name: s.Name, Lines: append(slices.Clip(s.Lines), line), extra: map[int]string{}}
	maps.Copy(longer.extra, s.extra)
	longer.extra[len(longer.Lines)] = name
	return longer
}

// Decode reads UTF-8, UTF-16 or UTF-32 and makes every line end a "\n".
// Bytes of other encodings become U+FFFD, which is harmless in a comment.
func Decode(data []byte) string {
	var text []byte
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	// Decoding replaces what is malformed; it does not fail.
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		text, _ = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder().Bytes(data)
	case starts("\xff\xfe"), starts("\xfe\xff"), len(data) > 1 && data[0] != 0 && data[1] == 0:
		text, _ = utf.UTF16(utf.LittleEndian, utf.UseBOM).NewDecoder().Bytes(data)
	case len(data) > 1 && data[0] == 0 && data[1] != 0:
		text, _ = utf.UTF16(utf.BigEndian, utf.IgnoreBOM).NewDecoder().Bytes(data)
	default:
		text = bytes.ToValidUTF8(data, []byte("\ufffd"))
	}
	return strings.NewReplacer(
		"\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n", "\ufeff", "", "\x1a", "",
	).Replace(string(text))
}

// Error is a fault at a place in a rule.
type Error struct {
	File         string
	Line, Column int // 0 where the fault has no one place
	Message      string
	Text         string // of that line
}

// Is makes an overflow a grundy.ErrOverflow.
func (e *Error) Is(target error) bool {
	return target == grundy.ErrOverflow && strings.Contains(e.Message, "overflow: ")
}

// Errorf makes an error at a place of the source.
func (s *Source) Errorf(at Pos, format string, args ...any) *Error {
	e := &Error{File: s.Name, Line: at.Line, Column: at.Column, Message: fmt.Sprintf(format, args...)}
	if at.Line >= 1 && at.Line <= len(s.Lines) {
		e.Text = s.Lines[at.Line-1]
	}
	if name, ok := s.extra[at.Line]; ok {
		e.File = name
		e.Line = 1
	}
	return e
}

// Place writes a place as an error starts with it: rule:1:12.
func (s *Source) Place(at Pos) string {
	e := s.Errorf(at, "")
	return fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column)
}

// Error gives the place and the message, then the line with a caret.
func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	const reach = 60 // characters shown on each side of the caret
	line := []rune(Printable(e.Text))
	column := min(max(e.Column-1, 0), len(line))
	before := string(line[max(column-reach, 0):column])
	after := string(line[column:min(column+reach, len(line))])
	indent := strings.Repeat(" ", (&runewidth.Condition{}).StringWidth(before))
	return fmt.Sprintf("%s:%d:%d: %s\n    %s%s\n    %s^", e.File, e.Line, e.Column, e.Message, before, after, indent)
}

// Printable replaces, one for one, what would steer a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return ' '
		}
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return '\ufffd'
		}
		return r
	}, s)
}
