package syntax

// list reads the items of a move line or of a set in braces, with their clauses.
func (p *parser) list(at Pos) *List {
	list := &List{Pos: at, Items: p.items()}
	if p.accept("except") {
		list.Except = p.items()
	}
	defer p.restore(p.nesting)
	for p.is("for", "if") {
		list.Clauses = append(list.Clauses, p.clause())
	}
	if p.is("except") {
		p.fail(p.tok.at, "except comes straight after the items, before any for or if")
	}
	return list
}

func (p *parser) clause() Clause {
	var clause Clause
	p.deeper()
	keyword := p.next()
	if keyword.text == "for" {
		clause.Var = p.name()
		p.expect("in")
	}
	clause.Expr = p.expr()
	if p.is(",") {
		comma := p.next()
		if !p.tok.ends() && !p.is("}", "]") {
			p.strayComma(comma.at)
		}
	}
	return clause
}

// strayComma refuses a comma after a clause, by what follows it.
func (p *parser) strayComma(at Pos) {
	following := p.next()
	switch {
	case following.text == "for" || following.text == "if":
		p.fail(at, "no comma comes before %s", following.text)
	case p.is("in"):
		p.fail(at, "each variable has its own for: in place of the comma write for %s in …", following.text)
	default:
		p.fail(at, "a comma cannot follow a for or an if: a set after in needs braces, "+
			"as in for k in {1, 3}, and further moves need a line of their own")
	}
}

func (p *parser) items() []Expr {
	items := []Expr{p.expr()}
	if _, ok := items[0].(*Number); ok && p.tok.kind == number {
		return p.spacedNumbers(items)
	}
	for p.accept(",") && p.startsExpr() {
		items = append(items, p.expr())
	}
	return items
}

// spacedNumbers reads the rest of a list such as 2 5 7.
func (p *parser) spacedNumbers(items []Expr) []Expr {
	for p.tok.kind == number {
		items = append(items, p.primary())
	}
	if !p.tok.ends() && !p.is("}", "]", "except") {
		p.fail(p.tok.at, "only plain numbers may be separated by spaces alone, "+
			"as they could be separate items or one number: put commas between the items")
	}
	return items
}

// braces reads a set in curly or square brackets.
func (p *parser) braces() Expr {
	open := p.next()
	closing := "}"
	if open.text == "[" {
		closing = "]"
	}
	list := &List{Pos: open.at}
	if !p.is(closing) {
		list = p.list(open.at)
	}
	if closing == "]" && len(list.Items) == 2 && list.Clauses == nil {
		p.fail(open.at, "[a, b] could be an interval or a set of two members: write a..b or {a, b}")
	}
	p.close(open, closing)
	return list
}
