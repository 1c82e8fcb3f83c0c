package syntax

import (
	"slices"
	"strings"
)

// Keywords are the words that start a statement.
func Keywords() []string {
	return []string{
		"take", "move", "split", "octal", "first", "name", "about", "param", "let",
		"position", "state", "play", "misere", "stop", "require", "range", "claim",
	}
}

// A parser reads one token ahead. After an error every token is eof, so each
// loop ends, and the tree that is built is thrown away.
type parser struct {
	scanner
	tok     token
	nesting int
	file    File
	seen    map[string]bool
	// bracketed is the latest expression that stood in round brackets.
	bracketed Expr
}

// newParser starts after so many lines.
func newParser(src *Source, grammar Grammar, skip int) *parser {
	p := &parser{scanner: scanner{src: src, grammar: grammar, line: skip}}
	p.nextLine()
	p.next()
	return p
}

// Parse reads a rule.
func Parse(src *Source, grammar Grammar) (*File, error) {
	p := newParser(src, grammar, 0)
	p.seen = map[string]bool{}
	for p.tok.kind != eof {
		if p.tok.kind != end {
			p.statement()
			p.finish()
		}
		p.next()
	}
	return &p.file, p.err
}

// ParseList reads a list that comes from elsewhere, such as the flag that is
// named. It returns a source that can place errors both there and in src.
func ParseList(src *Source, grammar Grammar, name, text string) (*Source, *List, error) {
	longer := src.with(name, text)
	p := newParser(longer, grammar, len(src.Lines))
	list := p.list(p.tok.at)
	if p.tok.kind != eof {
		p.unexpected("the end")
	}
	return longer, list, p.err
}

// next returns the current token, and moves on.
func (p *parser) next() token {
	t := p.tok
	p.tok = p.scan()
	if p.err != nil {
		p.tok.kind = eof
	}
	return t
}

func (p *parser) fail(at Pos, format string, args ...any) {
	p.scanner.fail(at, format, args...)
	p.tok.kind = eof
}

func (p *parser) is(symbols ...string) bool {
	return p.tok.kind == symbol && slices.Contains(symbols, p.tok.text)
}

func (p *parser) accept(symbol string) bool {
	found := p.is(symbol)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		p.unexpected(symbol)
	}
}

// finish demands the end of the statement.
func (p *parser) finish() {
	if !p.tok.ends() {
		p.unexpected("the end of the statement")
	}
}

func (p *parser) unexpected(want string) {
	hint := ""
	switch {
	case p.is("="):
		hint = "; to compare, write =="
	case p.tok.kind == word && strings.EqualFold(p.tok.text, "else"):
		hint = "; a choice is written condition ? this : that"
	case p.tok.kind == word && strings.EqualFold(p.tok.text, "to"):
		hint = "; a range is written a..b"
	case p.is(":", "|") && want == "}":
		hint = "; a set is written {k*k for k in 1..n if …}"
	case p.tok.kind == word || p.tok.kind == number || p.is("("):
		hint = "; is a comma or an operator missing?"
	}
	p.fail(p.tok.at, "expected %s, found %v%s", want, p.tok, hint)
}

func (p *parser) name() *Name {
	name := &Name{Pos: p.tok.at, Text: p.tok.text}
	if p.tok.kind != word {
		p.fail(p.tok.at, "expected a name, found %v", p.tok)
	}
	p.next()
	return name
}

// keyword is the current word in lower case, or empty.
func (p *parser) keyword() string {
	if p.tok.kind != word {
		return ""
	}
	return strings.NewReplacer("è", "e", "\u0300", "").Replace(strings.ToLower(p.tok.text))
}

func (p *parser) once(keyword string, at Pos) {
	if p.seen[keyword] {
		p.fail(at, "a rule has one %s line only", keyword)
	}
	p.seen[keyword] = true
}

func (p *parser) statement() {
	start := p.tok
	keyword := p.keyword()
	switch {
	case !slices.Contains(Keywords(), keyword):
		p.fail(start.at, "unknown statement %v%s", start, suggestStatement(keyword))
	case keyword == "name":
		p.file.Name = p.freeText()
		p.once(keyword, start.at)
		p.next()
	case keyword == "about":
		p.file.About = append(p.file.About, p.freeText())
		p.next()
	case verbOf(keyword) != noVerb:
		p.moves(start.at, false)
	default:
		p.skipSeparator()
		p.next()
		p.afterKeyword(keyword, start.at)
	}
}

// afterKeyword reads the rest of a statement that is made of tokens alone.
func (p *parser) afterKeyword(keyword string, at Pos) {
	f := &p.file
	switch keyword {
	case "first":
		p.moves(at, true)
	case "param":
		f.Params = append(f.Params, p.definitions()...)
	case "let":
		f.Lets = append(f.Lets, p.definitions()...)
	case "state":
		f.States = append(f.States, p.definitions()...)
	case "range":
		f.Ranges = append(f.Ranges, p.definitions()...)
	case "claim":
		f.Claims = append(f.Claims, p.definitions()...)
	case "position":
		p.once(keyword, at)
		p.position()
	case "play":
		p.play(at)
	case "misere":
		p.once("play", at)
		f.Misere = true
	case "stop":
		p.expect("if")
		f.Stops = append(f.Stops, p.expr())
	case "require":
		f.Requires = append(f.Requires, p.expr())
	}
}

// play reads "loopy", a convention, or both. The two may also have a line each.
func (p *parser) play(at Pos) {
	for more := true; more; more = p.accept(",") || p.tok.kind == word {
		switch keyword := p.keyword(); keyword {
		case "loopy":
			p.once("play loopy", at)
			p.file.Loopy = true
		case "misere", "normal":
			p.once("play", at)
			p.file.Misere = keyword == "misere"
		default:
			p.fail(p.tok.at, "expected play normal, play misere or play loopy, found %v", p.tok)
			return
		}
		p.next()
	}
}

func (p *parser) position() {
	bracket := p.accept("(")
	p.file.Position = append(p.file.Position, p.name())
	for p.accept(",") && p.tok.kind == word && p.keyword() != "unordered" {
		p.file.Position = append(p.file.Position, p.name())
	}
	if bracket {
		p.expect(")")
	}
	if p.keyword() == "unordered" {
		p.file.Unordered = new(p.next().at)
	}
}

func (p *parser) definitions() []*Definition {
	all := []*Definition{p.definition()}
	for p.accept(",") && !p.tok.ends() {
		if p.tok.kind == number {
			p.fail(p.tok.at, "expected a name after the comma; a set is written in braces, as in S = {2, 5}")
		}
		all = append(all, p.definition())
	}
	return all
}

func (p *parser) definition() *Definition {
	d := &Definition{Name: p.name()}
	if p.accept("(") {
		d.Args = []*Name{p.name()}
		for p.accept(",") && !p.is(")") {
			d.Args = append(d.Args, p.name())
		}
		p.expect(")")
	}
	if !p.accept("=") {
		p.fail(p.tok.at, "expected = and a value for %s, found %v", d.Name.Text, p.tok)
	}
	d.Value = p.expr()
	return d
}

func (p *parser) moves(at Pos, first bool) {
	line := &Line{Pos: at, First: first, Verb: verbOf(p.keyword())}
	p.file.Lines = append(p.file.Lines, line)
	switch line.Verb {
	case noVerb:
		p.fail(p.tok.at, "expected take, move, split or octal after first, found %v", p.tok)
	case Octal:
		p.skipSeparator()
		line.Pos = p.pos()
		line.Code = p.code()
		p.next()
	default:
		p.skipSeparator()
		p.next()
		line.List = p.list(p.tok.at)
	}
}
