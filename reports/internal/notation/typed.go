package notation

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sprague/sprague/reports/internal/escape"
)

// deepestGroup is more than any label has, and keeps TeX within its own limit.
const deepestGroup = 8

// Typed reads a title or a label, with LaTeX between dollar signs. As in Pandoc, the first sign has no
// space after it, and the second has no space before it and no digit after it; so prices stay text. A
// formula that cannot be read stays text too, and the error says why.
func Typed(s string) (Text, error) {
	dollars := regexp.MustCompile(`\\\$|\$([^ $](?:[^$]*[^ $\\])?)\$`)
	s = escape.Plain(s)
	var all Text
	var faults []error
	done := 0
	for _, match := range dollars.FindAllStringSubmatchIndex(s, -1) {
		start, end := match[0], match[1]
		if match[2] < 0 {
			all = slices.Concat(all, Plain(s[done:start]+"$"))
			done = end
			continue
		}
		if strings.IndexAny(s[end:], digits) == 0 {
			continue
		}
		math, err := parse(s[match[2]:match[3]])
		if err != nil {
			faults = append(faults, fmt.Errorf("%s is shown as it was typed: %w", s[start:end], err))
			continue
		}
		all = slices.Concat(all, Plain(s[done:start]), Text{{math: math}})
		done = end
	}
	return append(all, Plain(s[done:])...), errors.Join(faults...)
}

// A parser has the tokens that are still to be read.
type parser struct {
	tokens []string
	depth  int
}

func parse(source string) (formula, error) {
	token := regexp.MustCompile(`\\(?:text|mathrm|operatorname)\{[^{}]*\}|\\[A-Za-z]+|\\.|\d+(?:\.\d+)?|[^ ]`)
	p := parser{tokens: append(token.FindAllString(source, -1), "}")}
	f, err := p.group()
	if err == nil && (len(p.tokens) > 0 || f == nil) {
		return nil, errBraces
	}
	return f, err
}

var errBraces = errors.New("a brace or an argument is missing")

// group reads up to the closing brace.
func (p *parser) group() (formula, error) {
	var f formula
	for len(p.tokens) > 0 {
		if p.tokens[0] == "}" {
			p.tokens = p.tokens[1:]
			return f, nil
		}
		next, err := p.next()
		if err != nil {
			return nil, err
		}
		if len(next) > 0 && next[0].isScript() && !f.takes(next[0]) {
			return nil, errors.New("a script needs something to stand on, and two of a kind need braces")
		}
		f = append(f, next...)
	}
	return nil, errBraces
}

// takes reports whether a script may follow.
func (f formula) takes(script atom) bool {
	for _, a := range slices.Backward(f) {
		if !a.isScript() || a.kind == script.kind {
			return a.kind != script.kind
		}
	}
	return false
}

// next reads one token with its arguments.
func (p *parser) next() (formula, error) {
	p.depth++
	defer func() { p.depth-- }()
	if len(p.tokens) == 0 || p.tokens[0] == "}" {
		return nil, errBraces
	}
	if p.depth > deepestGroup {
		return nil, errors.New("it is nested too deeply")
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	switch token {
	case "{":
		return p.group()
	case `\mathcal`, `\mathbb`, `\mathbf`, `\mathit`: // a chart has no such fonts
		return p.next()
	case `\left`, `\right`, `\,`, `\;`, `\!`:
		return nil, nil
	case "_", "^", `\sqrt`:
		inner, err := p.next()
		return formula{{kind: map[string]kind{"_": subscript, "^": superscript, `\sqrt`: root}[token], inner: inner}}, err
	case `\frac`:
		above, err := p.next()
		below, errBelow := p.next()
		return formula{{kind: fraction, inner: above, below: below}}, cmp.Or(err, errBelow)
	}
	a, err := atomOf(token)
	return formula{a}, err
}

func atomOf(token string) (atom, error) {
	s, isSign := findSign(func(s sign) bool {
		return s.text == token && token != `\` || s.latex == token || slices.Contains(s.aliases, token)
	})
	command, argument, hasArgument := strings.Cut(strings.TrimSuffix(token, "}"), "{")
	functions := strings.Fields(`\log \ln \lg \exp \min \max \gcd \lim \sup \inf \mex`)
	switch {
	case isSign:
		return s.atom(), nil
	case hasArgument && command == `\text`:
		return atom{kind: words, text: argument}, nil
	case hasArgument:
		return atom{kind: function, text: argument}, nil
	case token == `\ ` || token == `\quad`:
		return atom{kind: words, text: " "}, nil
	case token == `\bmod` || token == `\mod`:
		return atom{kind: infix, text: "mod"}, nil
	case slices.Contains(functions, token):
		return atom{kind: function, text: token[1:]}, nil
	case isNumeral(token) || token == ".":
		return atom{kind: number, text: token}, nil
	case unicode.IsLetter([]rune(token)[0]):
		return atom{kind: variable, text: token}, nil
	}
	return atom{}, fmt.Errorf("%s is not among the symbols that a chart can set", token)
}
