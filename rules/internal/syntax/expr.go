package syntax

import "math/big"

// MaxNesting bounds the height of a tree. A row of operators such as a+b+c+…
// nests once for each.
const MaxNesting = 500

// TooDeep is the error for nesting beyond MaxNesting.
type TooDeep struct{ error }

// deeper counts a level of nesting, which the caller undoes with restore.
func (p *parser) deeper() {
	p.nesting++
	if p.nesting > MaxNesting && p.err == nil {
		const message = "the expression nests more than %d deep: name a part of it with let"
		p.err = TooDeep{p.src.Errorf(p.tok.at, message, MaxNesting)}
		p.tok.kind = eof
	}
}

func (p *parser) restore(nesting int) { p.nesting = nesting }

// isAt reports whether the current token is an operator of a level.
func (p *parser) isAt(level Level) bool {
	return p.tok.kind == symbol && p.grammar.has(level, p.tok.text)
}

func (p *parser) startsExpr() bool {
	return p.tok.kind == word || p.tok.kind == number ||
		p.is("(", "{", "[", "+", "!") || p.isAt(SignLevel) || p.isAt(NotLevel)
}

func (p *parser) expr() Expr {
	defer p.restore(p.nesting)
	p.deeper()
	x := p.level(OrLevel)
	if !p.is("?") {
		return x
	}
	choice := &Choice{Pos: p.next().at, If: x}
	choice.Then = p.expr()
	p.expect(":")
	choice.Else = p.expr()
	return choice
}

// level reads an expression whose operators bind at least so tightly.
func (p *parser) level(level Level) Expr {
	switch level {
	case NotLevel:
		return p.negation()
	case SignLevel:
		return p.signed()
	}
	defer p.restore(p.nesting)
	x := p.operand(level)
	for p.isAt(level) {
		p.deeper()
		operator := p.next()
		x = &Binary{Pos: operator.at, Op: operator.text, X: x, Y: p.operand(level)}
	}
	return x
}

// operand reads one side of an operator that groups to the left.
func (p *parser) operand(level Level) Expr {
	if level == UpToLevel {
		return p.span()
	}
	return p.level(level + 1)
}

func (p *parser) negation() Expr {
	if !p.isAt(NotLevel) && !p.is("!") {
		return p.comparison()
	}
	defer p.restore(p.nesting)
	p.deeper()
	operator := p.next()
	if operator.text != "!" {
		return &Unary{Pos: operator.at, Op: operator.text, X: p.negation()}
	}
	if p.is("!") {
		return &Unary{Pos: operator.at, Op: "not", X: p.negation()}
	}
	x := p.primary()
	complete := p.isAt(OrLevel) || p.isAt(AndLevel) || p.is("?", ":", ",", ")", "}", "]", "for", "if", "except")
	if p.tok.kind == symbol && !complete {
		p.fail(operator.at, "C reads !x %[1]s y as (!x) %[1]s y, and Python's not reads it as !(x %[1]s y): "+
			"write the brackets", p.tok.text)
	}
	return &Unary{Pos: operator.at, Op: "not", X: x}
}

func (p *parser) comparison() Expr {
	first := p.level(UpToLevel)
	defer p.restore(p.nesting)
	var chain *Chain
	for p.isAt(ComparisonLevel) || p.is("not") {
		p.deeper()
		operator := p.next()
		if operator.text == "not" {
			p.expect("in")
			operator.text = "not in"
		}
		if chain == nil {
			chain = &Chain{Pos: operator.at, Terms: []Expr{first}}
		} else {
			p.checkMiddleTerm(chain.Terms[len(chain.Terms)-1])
		}
		chain.Ops = append(chain.Ops, operator.text)
		chain.Terms = append(chain.Terms, p.level(UpToLevel))
	}
	if chain == nil {
		return first
	}
	return chain
}

// checkMiddleTerm refuses a < b & c < d, which is a chain whose middle is b & c.
func (p *parser) checkMiddleTerm(term Expr) {
	binary, ok := term.(*Binary)
	if !ok || p.bracketed == term {
		return
	}
	const message = "%s binds more tightly than a comparison, so it cannot join two: " +
		"write %s, or put the bitwise part in brackets"
	switch binary.Op {
	case "&":
		p.fail(binary.Pos, message, "&", "and")
	case "|":
		p.fail(binary.Pos, message, "|", "or")
	}
}

func (p *parser) span() Expr {
	x := p.level(BitOrLevel)
	if !p.is("..") {
		return x
	}
	span := &Span{Pos: p.next().at, Lo: x}
	if p.startsExpr() && !p.is("not") {
		span.Hi = p.level(BitOrLevel)
	}
	return span
}

// signed reads a power with any signs before it.
func (p *parser) signed() Expr {
	defer p.restore(p.nesting)
	if p.isAt(SignLevel) || p.is("+") {
		p.deeper()
		sign := p.next()
		if sign.text == "+" {
			return p.signed()
		}
		return &Unary{Pos: sign.at, Op: sign.text, X: p.signed()}
	}
	x := p.primary()
	if !p.isAt(PowerLevel) {
		return x
	}
	p.deeper()
	operator := p.next()
	return &Binary{Pos: operator.at, Op: operator.text, X: x, Y: p.signed()}
}

func (p *parser) primary() Expr {
	t := p.tok
	switch {
	case t.kind == number:
		p.next()
		return &Number{Pos: t.at, Value: t.value}
	case t.kind == word:
		name := p.name()
		if !p.is("(") {
			return name
		}
		return &Call{Pos: t.at, Name: name, Args: p.entries()}
	case p.is("("):
		entries := p.entries()
		if len(entries) == 1 {
			p.bracketed = entries[0]
			return entries[0]
		}
		return &Tuple{Pos: t.at, Entries: entries}
	case p.is("{", "["):
		return p.braces()
	case p.is("!", "not"):
		p.fail(t.at, "put this negation in brackets, to show how far it reaches")
	case p.is("|"):
		p.fail(t.at, "write abs(x) for an absolute value")
	default:
		p.fail(t.at, "expected a number, a name or a set, found %v", t)
	}
	return &Number{Pos: t.at, Value: new(big.Int)}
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
	if p.tok.ends() {
		p.fail(open.at, "this %s is never closed", open.text)
	}
	p.expect(bracket)
}
