package syntax

import (
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

type kind int

const (
	end    kind = iota // of a statement
	eof                // of the source
	word               // a name or a statement's keyword
	number             // in value
	symbol             // an operator, a bracket or a reserved word
)

type token struct {
	kind  kind
	text  string // a symbol's is in its plain spelling
	value *big.Int
	at    Pos
}

// ends reports whether the statement is over.
func (t token) ends() bool { return t.kind == end || t.kind == eof }

func (t token) String() string {
	if t.ends() {
		return "the end of the statement"
	}
	return strconv.Quote(t.text)
}

// A char is a folded character and the column that it came from.
type char struct {
	r      rune
	column int
}

// A scanner hands out tokens. After an error it hands out eof.
type scanner struct {
	src     *Source
	grammar Grammar
	line    int
	rest    []char
	depth   int // of brackets, inside which a line goes on
	err     error
}

func (s *scanner) fail(at Pos, format string, args ...any) {
	if s.err == nil {
		s.err = s.src.Errorf(at, format, args...)
	}
}

func (s *scanner) peek(i int) rune {
	if i < len(s.rest) {
		return s.rest[i].r
	}
	return '\n'
}

func (s *scanner) pos() Pos {
	if len(s.rest) == 0 {
		return Pos{Line: s.line, Column: len([]rune(s.src.Lines[s.line-1])) + 1}
	}
	return Pos{Line: s.line, Column: s.rest[0].column}
}

// take consumes the characters that satisfy ok.
func (s *scanner) take(ok func(rune) bool) string {
	var b strings.Builder
	for len(s.rest) > 0 && ok(s.rest[0].r) {
		b.WriteRune(s.rest[0].r)
		s.rest = s.rest[1:]
	}
	return b.String()
}

func (s *scanner) nextLine() bool {
	if s.line == len(s.src.Lines) {
		return false
	}
	s.line++
	s.rest = nil
	for i, r := range []rune(s.src.Lines[s.line-1]) {
		for _, folded := range fold(r) {
			s.rest = append(s.rest, char{r: folded, column: i + 1})
		}
	}
	return true
}

func isSpace(r rune) bool { return r == ' ' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isLetter(r rune) bool {
	return r == '_' || unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r) || unicode.Is(unicode.Mn, r)
}

func (s *scanner) scan() token {
	s.take(isSpace)
	for len(s.rest) == 0 || s.peek(0) == '#' {
		at := s.pos()
		if !s.nextLine() {
			return token{kind: eof, at: at}
		}
		if s.depth == 0 {
			return token{kind: end, at: at}
		}
		s.take(isSpace)
	}
	t := token{kind: symbol, at: s.pos()}
	switch {
	case isDigit(s.peek(0)):
		t.kind = number
		t.text, t.value = s.number()
	case isLetter(s.peek(0)):
		t.kind, t.text = s.word()
	default:
		t.text = s.operator()
	}
	switch t.text {
	case "(", "{", "[":
		s.depth++
	case ")", "}", "]":
		s.depth = max(s.depth-1, 0)
	case ";":
		t.kind = end
	}
	if s.err != nil {
		t.kind = eof
	}
	return t
}

// word reads a name, or a word that is reserved in any letter case.
func (s *scanner) word() (kind, string) {
	text := s.take(func(r rune) bool { return isLetter(r) || isDigit(r) })
	if spelling, ok := s.grammar.symbol(strings.ToLower(text)); ok {
		return symbol, spelling
	}
	return word, text
}

// operator reads the longest operator or punctuation that stands here.
func (s *scanner) operator() string {
	at := s.pos()
	ahead := []rune{s.peek(0), s.peek(1), s.peek(2)}
	if string(ahead) == "..." {
		s.fail(at, "%s", refusal('…'))
		return ""
	}
	for length := 2; length > 0; length-- {
		if spelling, ok := s.grammar.symbol(string(ahead[:length])); ok {
			s.rest = s.rest[length:]
			return spelling
		}
	}
	s.fail(at, "%s", refusal(ahead[0]))
	return ""
}

// maxDigits bounds a literal, so that 1e999999999 is refused at once.
const maxDigits = 10_000

func isDigitOrMark(r rune) bool { return isDigit(r) || r == '_' }

// number reads a literal such as 12, 1_000 or 2.5e6, and returns its text and its value.
func (s *scanner) number() (string, *big.Int) {
	const tooLong = "the number has more than %d digits"
	at := s.pos()
	text := s.take(isDigitOrMark)
	if len(text) > 1 && text[0] == '0' {
		s.fail(at, "%s starts with 0, which no number does: remove the 0, or if a comma before it "+
			"marks thousands, write 1000 or 1_000", text)
	}
	hasPoint := s.peek(0) == '.' && isDigit(s.peek(1))
	if hasPoint {
		s.rest = s.rest[1:]
		text += "." + s.take(isDigitOrMark)
	}
	hasExponent := unicode.ToLower(s.peek(0)) == 'e' && isDigit(s.peek(1))
	if hasExponent {
		s.rest = s.rest[1:]
		exponent := s.take(isDigit)
		n, err := strconv.Atoi(exponent)
		if err != nil || n > maxDigits {
			s.fail(at, tooLong, maxDigits)
			return text, new(big.Int)
		}
		text += "e" + exponent
	}
	if len(text) > maxDigits {
		s.fail(at, tooLong, maxDigits)
		return text, new(big.Int)
	}
	value, ok := new(big.Rat).SetString(strings.ReplaceAll(text, "_", ""))
	if !ok || !value.IsInt() || hasPoint && !hasExponent {
		s.fail(at, "%s is not an integer: a range is a..b, a list is a, b, "+
			"and a take-and-break code follows the word octal", text)
		return text, new(big.Int)
	}
	if isLetter(s.peek(0)) {
		nameAt := s.pos()
		name := s.take(isLetter)
		s.fail(nameAt, "a name follows a number: for a product write %s*%s", text, name)
	}
	return text, value.Num()
}

// skipSeparator passes the ":" or "=" that may follow a keyword.
func (s *scanner) skipSeparator() {
	s.take(isSpace)
	if s.peek(0) == ':' || s.peek(0) == '=' && s.peek(1) != '=' {
		s.rest = s.rest[1:]
	}
	s.take(isSpace)
}

// freeText consumes the rest of the line after a keyword, and returns it as it was written.
func (s *scanner) freeText() string {
	s.skipSeparator()
	text := []rune(s.src.Lines[s.line-1])[s.pos().Column-1:]
	s.rest = nil
	return strings.TrimSpace(Printable(string(text)))
}
