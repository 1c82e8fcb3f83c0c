package syntax

import "math/big"

// MaxNesting bounds the height of a tree. A row of operators such as a+b+c+…
// nests once for each.
const MaxNesting = 500

// deeper counts a level of nesting, which the caller undoes with restore.
func (p *parser) deeper() {
	if p.nesting++; p.nesting > MaxNesting && p.err == nil {
		p.err = TooDeep{p.src.Errorf(p.tok.at, "the expression nests more than %d deep: name a part of it with let", MaxNesting)}
		p.tok.kind = eof
	}
}

func (p *parser) restore(nesting int) { p.nesting = nesting }

// TooDeep is the error for nesting beyond MaxNesting.
type TooDeep struct{ error }

func (p *parser) list(at Pos) *List {
	list := &List{Pos: at, Items: p.items()}
	if p.accept("except") {
		list.Except = p.items()
	}
	defer p.restore(p.nesting)
	for p.is("for", "if") {
		var clause Clause
		if p.deeper(); p.next().text == "for" {
			clause.Var = p.name()
			p.expect("in")
		}
		clause.Expr = p.expr()
		list.Clauses = append(list.Clauses, clause)
		if p.is(",") && p.tok.kind != eof {
			if comma := p.next(); p.tok.kind > eof && !p.is("}", "]") {
				p.strayComma(comma.at)
			}
		}
	}
	if p.is("except") {
		p.fail(p.tok.at, "except comes straight after the items, before any for or if")
	}
	return list
}

// strayComma refuses a comma after a clause, by what follows it.
func (p *parser) strayComma(at Pos) {
	if name := p.next(); name.text == "for" || name.text == "if" {
		p.fail(at, "no comma comes before %s", name.text)
	} else if p.is("in") {
		p.fail(at, "each variable has its own for: in place of the comma write for %s in …", name.text)
	} else {
		p.fail(at, "items come before for and if, and a set after in needs braces; put further moves on a line of their own")
	}
}

func (p *parser) items() []Expr {
	items := []Expr{p.expr()}
	if _, plain := items[0].(*Number); plain && p.tok.kind == number {
		for p.tok.kind == number {
			items = append(items, p.primary())
		}
		if p.tok.kind > eof && !p.is("}", "]", "except") {
			p.fail(p.tok.at, "only plain numbers may be separated by spaces alone, as they could be separate items or one number: put commas between the items")
		}
		return items
	}
	for p.accept(",") && p.startsExpr() {
		items = append(items, p.expr())
	}
	return items
}

func (p *parser) startsExpr() bool {
	return p.tok.kind == word || p.tok.kind == number || p.is("(", "{", "[", "-", "+", "!", "not")
}

func (p *parser) expr() Expr {
	defer p.restore(p.nesting)
	p.deeper()
	x := p.row(func() Expr { return p.row(p.negation, "and") }, "or")
	if !p.is("?") {
		return x
	}
	choice := &Choice{Pos: p.next().at, If: x, Then: p.expr()}
	p.expect(":")
	choice.Else = p.expr()
	return choice
}

// row reads operands joined by operators that group to the left.
func (p *parser) row(operand func() Expr, ops ...string) Expr {
	defer p.restore(p.nesting)
	x := operand()
	for p.is(ops...) {
		p.deeper()
		op := p.next()
		x = &Binary{op.at, op.text, x, operand()}
	}
	return x
}

func (p *parser) negation() Expr {
	if !p.is("not", "!") {
		return p.comparison()
	}
	defer p.restore(p.nesting)
	p.deeper()
	op := p.next()
	if op.text == "not" || p.is("!") {
		return &Unary{op.at, "not", p.negation()}
	}
	x := p.primary()
	if p.tok.kind == symbol && !p.is("and", "or", "?", ":", ",", ")", "}", "]", "for", "if", "except") {
		p.fail(op.at, "C reads !x %[1]s y as (!x) %[1]s y, and Python's not reads it as !(x %[1]s y): write the brackets", p.tok.text)
	}
	return &Unary{op.at, "not", x}
}

func (p *parser) comparison() Expr {
	set := func() Expr { return p.row(p.span, "upto") }
	x := set()
	defer p.restore(p.nesting)
	var chain *Chain
	for p.is("==", "!=", "<", "<=", ">", ">=", "in", "not") {
		p.deeper()
		op := p.next()
		if op.text == "not" {
			p.expect("in")
			op.text = "not in"
		}
		if chain == nil {
			chain = &Chain{Pos: op.at, Terms: []Expr{x}}
			x = chain
		} else if b, ok := chain.Terms[len(chain.Terms)-1].(*Binary); ok && (b.Op == "&" || b.Op == "|") && p.bracketed != b {
			p.fail(b.Pos, "%s binds more tightly than a comparison, so it cannot join two: write %s, or put the bitwise part in brackets",
				b.Op, map[string]string{"&": "and", "|": "or"}[b.Op])
		}
		chain.Ops, chain.Terms = append(chain.Ops, op.text), append(chain.Terms, set())
	}
	return x
}

func (p *parser) span() Expr {
	x := p.arithmetic(0)
	if !p.is("..") {
		return x
	}
	span := &Span{Pos: p.next().at, Lo: x}
	if p.startsExpr() && !p.is("not") {
		span.Hi = p.arithmetic(0)
	}
	return span
}

func (p *parser) arithmetic(level int) Expr {
	levels := [...][]string{{"|"}, {"xor"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}}
	if level == len(levels) {
		return p.unary()
	}
	return p.row(func() Expr { return p.arithmetic(level + 1) }, levels[level]...)
}

func (p *parser) unary() Expr {
	defer p.restore(p.nesting)
	if p.is("-", "+") {
		p.deeper()
		if op := p.next(); op.text == "-" {
			return &Unary{op.at, "-", p.unary()}
		}
		return p.unary()
	}
	x := p.primary()
	if p.is("**") {
		p.deeper()
		return &Binary{p.next().at, "**", x, p.unary()}
	}
	return x
}

func (p *parser) primary() Expr {
	t := p.tok
	switch {
	case t.kind == number:
		p.next()
		return &Number{t.at, t.value}
	case t.kind == word:
		name := p.name()
		if !p.is("(") {
			return name
		}
		return &Call{t.at, name, p.entries()}
	case p.is("("):
		entries := p.entries()
		if len(entries) == 1 {
			p.bracketed = entries[0]
			return entries[0]
		}
		return &Tuple{t.at, entries}
	case p.is("{", "["):
		return p.braces()
	case p.is("!", "not"):
		p.fail(t.at, "put this negation in brackets, to show how far it reaches")
	case p.is("|"):
		p.fail(t.at, "write abs(x) for an absolute value")
	default:
		p.fail(t.at, "expected a number, a name or a set, found %v", t)
	}
	return &Number{t.at, new(big.Int)}
}

// entries reads a tuple or the arguments of a call.
func (p *parser) entries() []Expr {
	open := p.next()
	entries := []Expr{p.expr()}
	for p.accept(",") && !p.is(")") {
		entries = append(entries, p.expr())
	}
	if p.is("for", "if") {
		p.fail(p.tok.at, "a set with for or if stands in braces: {… for k in …}; a choice is condition ? this : that")
	}
	p.close(open, ")")
	return entries
}

func (p *parser) close(open token, bracket string) {
	if p.tok.kind <= eof {
		p.fail(open.at, "this %s is never closed", open.text)
	}
	p.expect(bracket)
}

func (p *parser) braces() Expr {
	open, bracket := p.next(), "}"
	if open.text == "[" {
		bracket = "]"
	}
	list := &List{Pos: open.at}
	if !p.is(bracket) {
		list = p.list(open.at)
	}
	if bracket == "]" && len(list.Items) == 2 && list.Clauses == nil {
		p.fail(open.at, "[a, b] could be an interval or a set of two members: write a..b or {a, b}")
	}
	p.close(open, bracket)
	return list
}
