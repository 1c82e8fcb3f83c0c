package notation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/reports/internal/escape"
)

// A token is a piece of a sentence. It has no atoms if it is prose.
type token struct {
	text       string
	afterSpace bool
	atoms      formula
}

// Read finds the formulas in a sentence or a law of package study. A single letter is a variable, as are
// the given names.
func Read(s string, variables ...string) Text {
	const (
		ordinal = `\d+(?:st|nd|rd|th)\b`
		decimal = `\d+(?:\.\d+)?(?:e[-+]\d+)?`
		word    = `[A-Z]ₙ|[\pL_][\pL\d_]*(?:[-'’]\pL+)*`
	)
	pattern := regexp.MustCompile(` *(` + ordinal + `|` + decimal + `|` + word + `|\.\.|.)`)
	var tokens []token
	for _, match := range pattern.FindAllStringSubmatch(strings.TrimSpace(escape.Plain(s)), -1) {
		tokens = append(tokens, token{text: match[1], afterSpace: match[0] != match[1]})
	}
	r := reader{tokens: tokens, variables: variables}
	for i := range tokens {
		tokens[i].atoms = r.atomsAt(i)
	}
	// These depend on their neighbours.
	depth := 0
	for i, t := range tokens {
		if t.atoms != nil {
			depth += t.atoms[0].nesting()
		}
		isBetween := i > 0 && tokens[i-1].atoms != nil && r.at(i+1).atoms != nil
		switch {
		case t.text == "mod" && isBetween:
			tokens[i].atoms = formula{{kind: infix, text: t.text}}
		case t.text == "xor" && isBetween:
			tokens[i].atoms = formula{{kind: symbol, text: "⊕"}}
		case t.text == "," && isBetween && (depth > 0 || tokens[i+1].atoms[0].kind == number):
			tokens[i].atoms = formula{{kind: symbol, text: t.text}}
		}
	}
	return joinTokens(tokens)
}

type reader struct {
	tokens    []token
	variables []string
}

func (r reader) at(i int) token {
	if i < 0 || i >= len(r.tokens) {
		return token{}
	}
	return r.tokens[i]
}

func (r reader) atomsAt(i int) formula {
	text, next := r.tokens[i].text, r.at(i+1)
	comma := atom{kind: symbol, text: ","}
	switch {
	case slices.Contains([]string{",", ";", ":", "!", "#", "%"}, text):
		return nil
	case text == "..":
		return formula{comma, {kind: symbol, text: "…"}, comma}
	case text == "²" || text == "³":
		return formula{{kind: superscript, inner: numeral(strings.NewReplacer("²", "2", "³", "3").Replace(text))}}
	case len(text) == len("Aₙ") && strings.HasSuffix(text, "ₙ"):
		return append(named(text[:1]), atom{kind: subscript, inner: named("n")})
	case text == "√":
		return formula{{kind: root}}
	case text == "-" && isNumeral(next.text) && !next.afterSpace:
		return formula{{kind: symbol, text: "−"}}
	case text == "|" && r.tokens[i].afterSpace && next.afterSpace:
		return formula{{kind: symbol, text: "∣"}}
	case isNumeral(text):
		return numeral(text)
	case strings.ContainsAny(text, "+-") && strings.IndexAny(text, digits) == 0:
		return scientific(text)
	case r.isVariable(i):
		return named(text)
	case isWord(text) && next.text == "(" && !next.afterSpace:
		return formula{{kind: function, text: text}}
	}
	if s, ok := signOf(text); ok {
		return formula{s.atom()}
	}
	return nil
}

// scientific writes a number such as 9.5e-07 with a power of ten.
func scientific(s string) formula {
	mantissa, exponent, _ := strings.Cut(s, "e")
	power, _ := strconv.Atoi(exponent)
	script := atom{kind: superscript, inner: numeral(strconv.Itoa(power))}
	return formula{{kind: number, text: mantissa}, {kind: symbol, text: "×"}, {kind: number, text: "10"}, script}
}

const digits = "0123456789"

func isNumeral(s string) bool {
	return strings.ContainsAny(s, digits) && strings.Trim(s, digits+".") == ""
}

func isWord(s string) bool { return s != "" && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz") == "" }

// isVariable tells the letter a from the article, and a coordinate called rows from the rows of a table.
func (r reader) isVariable(i int) bool {
	text, next := r.tokens[i].text, r.at(i+1)
	if strings.EqualFold(text, "a") {
		followers := strings.Fields("mod xor is and or if else alone divides does has from only for in are")
		isArticle := next.afterSpace && isWord(strings.ToLower(next.text)) && !slices.Contains(followers, next.text)
		return !isArticle || r.at(i-1).atoms != nil && r.at(i - 1).atoms[0].role() != closing
	}
	if name := strings.TrimRight(text, digits); len(name) == 1 && isWord(strings.ToLower(name)) {
		return true
	}
	return slices.Contains(r.variables, text) && r.at(i-1).text != "the"
}

// joinTokens makes a formula of each run of mathematics, unless that has only numbers and brackets.
func joinTokens(tokens []token) Text {
	var all Text
	addWords := func(s string) {
		if last := len(all) - 1; last >= 0 && all[last].math == nil {
			all[last].Words += s
		} else {
			all = append(all, Plain(s)...)
		}
	}
	for len(tokens) > 0 {
		if tokens[0].afterSpace {
			addWords(" ")
		}
		run := slices.IndexFunc(tokens, func(t token) bool { return t.atoms == nil })
		if run < 0 {
			run = len(tokens)
		}
		run = max(run, 1)
		var math formula
		var typed string
		for i, t := range tokens[:run] {
			math = append(math, t.atoms...)
			if t.afterSpace && i > 0 {
				typed += " "
			}
			typed += t.text
		}
		isCount := strings.Contains(typed, "×)") // as in 3 (25×)
		if !isCount && slices.ContainsFunc(math, makesFormula) && !math[0].isScript() {
			all = append(all, Span{math: withRoots(math)})
		} else {
			addWords(typed)
		}
		tokens = tokens[run:]
	}
	return all
}

func makesFormula(a atom) bool {
	return a.kind != number && !slices.ContainsFunc([]string{"(", ")", ",", "…"}, a.is)
}

// withRoots puts under each root the atom that follows it, or what the brackets that follow it hold.
func withRoots(f formula) formula {
	var all formula
	for i := 0; i < len(f); i++ {
		a := f[i]
		if a.kind == root && i+1 < len(f) {
			end := i + 1
			for depth := f[end].nesting(); depth > 0 && end+1 < len(f); depth += f[end].nesting() {
				end++
			}
			a.inner = f[i+1 : end+1]
			if f[i+1].is("(") && f[end].is(")") {
				a.inner = f[i+2 : end]
			}
			a.inner = withRoots(a.inner)
			i = end
		}
		all = append(all, a)
	}
	return all
}
