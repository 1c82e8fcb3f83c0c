package syntax

import (
	"math/big"
	"slices"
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

func (t token) String() string {
	if t.kind <= eof {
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
	src   *Source
	line  int
	rest  []char
	depth int // of brackets, inside which a line goes on
	err   error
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
		return Pos{s.line, len([]rune(s.src.Lines[s.line-1])) + 1}
	}
	return Pos{s.line, s.rest[0].column}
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
	s.line, s.rest = s.line+1, nil
	for i, r := range []rune(s.src.Lines[s.line-1]) {
		for _, folded := range fold(r) {
			s.rest = append(s.rest, char{folded, i + 1})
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
	for s.take(isSpace); len(s.rest) == 0 || s.peek(0) == '#'; s.take(isSpace) {
		at := s.pos()
		if !s.nextLine() {
			return token{kind: eof, at: at}
		} else if s.depth == 0 {
			return token{kind: end, at: at}
		}
	}
	t := token{kind: symbol, at: s.pos()}
	switch r := s.peek(0); {
	case isDigit(r):
		t.kind = number
		t.text, t.value = s.number()
	case isLetter(r):
		t.text = s.take(func(r rune) bool { return isLetter(r) || isDigit(r) })
		if lower := strings.ToLower(t.text); slices.Contains(strings.Fields("and or not in xor mod for if except upto"), lower) {
			t.text = lower
		} else {
			t.kind = word
		}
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
	case "//":
		t.text = "/"
	case "mod":
		t.text = "%"
	case "&&":
		t.text = "and"
	case "||":
		t.text = "or"
	}
	if s.err != nil {
		t.kind = eof
	}
	return t
}

func (s *scanner) operator() string {
	at, two := s.pos(), string([]rune{s.peek(0), s.peek(1)})
	switch {
	case two == ".." && s.peek(2) == '.':
		s.fail(at, "%s", refusal('…'))
	case len(two) == 2 && slices.Contains(strings.Fields(".. ** // << >> <= >= == != && ||"), two):
		s.rest = s.rest[2:]
		return two
	case strings.ContainsRune("+-*/%&|<>=!?:,;(){}[]", s.peek(0)):
		s.rest = s.rest[1:]
		return two[:1]
	case s.peek(0) == '.':
		s.fail(at, "a lone full stop has no meaning: a range is a..b, and members are separated by commas")
	default:
		s.fail(at, "%s", refusal(s.peek(0)))
	}
	return ""
}

// maxDigits bounds a literal, so that 1e999999999 is refused at once.
const maxDigits = 10_000

func (s *scanner) number() (string, *big.Int) {
	at, digit := s.pos(), func(r rune) bool { return isDigit(r) || r == '_' }
	text, scaled := s.take(digit), false
	if len(text) > 1 && text[0] == '0' {
		s.fail(at, "%s starts with 0: it could be a number of its own or the thousands of the one before; write 1000 or 1_000 for a thousand", text)
	}
	if s.peek(0) == '.' && isDigit(s.peek(1)) {
		s.rest = s.rest[1:]
		text += "." + s.take(digit)
	}
	if unicode.ToLower(s.peek(0)) == 'e' && isDigit(s.peek(1)) {
		s.rest = s.rest[1:]
		exponent := s.take(isDigit)
		if n, err := strconv.Atoi(exponent); err != nil || n > maxDigits {
			s.fail(at, "the number has more than %d digits", maxDigits)
			return text, new(big.Int)
		}
		text, scaled = text+"e"+exponent, true
	}
	value, ok := new(big.Rat).SetString(strings.ReplaceAll(text[:min(len(text), maxDigits)], "_", ""))
	switch {
	case len(text) > maxDigits:
		s.fail(at, "the number has more than %d digits", maxDigits)
	case !ok || !value.IsInt() || strings.Contains(text, ".") && !scaled:
		s.fail(at, "%s is not an integer: a range is a..b, a list is a, b, and a take-and-break code follows the word octal", text)
	case isLetter(s.peek(0)):
		s.fail(s.pos(), "a name follows a number: for a product write %s*%s", text, s.take(isLetter))
	default:
		return text, value.Num()
	}
	return text, new(big.Int)
}

// skipSeparator passes the ":" or "=" that may follow a keyword.
func (s *scanner) skipSeparator() {
	if s.take(isSpace); s.peek(0) == ':' || s.peek(0) == '=' && s.peek(1) != '=' {
		s.rest = s.rest[1:]
	}
	s.take(isSpace)
}

// freeText consumes the rest of the line, and returns it as it was written.
func (s *scanner) freeText() string {
	text := []rune(s.src.Lines[s.line-1])[s.pos().Column-1:]
	s.rest = nil
	return strings.TrimSpace(Printable(string(text)))
}
