package ir

import (
	"slices"
	"strings"

	"github.com/sprague/sprague/rules/internal/syntax"
)

// line checks a move line, and makes its moves.
func (c *checker) line(line *Line) {
	if line.Verb == syntax.Octal {
		c.octal(line)
		return
	}
	list := line.Written.List
	c.checkVariablesAreUsed(list)
	if line.Verb == syntax.Split {
		c.split(line)
		return
	}
	c.checkClausesAreMeant(line.Verb, list)
	clip := noClip
	if line.Verb == syntax.Take {
		c.checkAmounts(list)
		clip = c.clipAtCoordinate
	}
	// A name for the line's whole list is looked through, for its shape.
	lone := list.loneItem()
	if lone != nil && lone.Plain().Form == List {
		list = lone.Plain().List
	}
	for _, item := range c.items(list, clip) {
		c.checkWidth(item)
		c.addMove(line, &Move{Item: item, Parts: [][]*Node{item.Entries}})
	}
}

// clipAtCoordinate is the clipFunc of a take, which cannot take more than there is.
func (c *checker) clipAtCoordinate(entry int) int {
	if entry < c.Width {
		return entry
	}
	return NoSlot
}

func (c *checker) addMove(line *Line, move *Move) {
	move.Line = line
	move.Index = len(c.Moves)
	move.Verb = line.Verb
	move.Demand = demandOf(line.Verb, len(move.Entries))
	c.item(move.Item, ending{verb: line.Verb, limit: NoSlot})
	if c.err == nil {
		move.Slopes = c.slopes(move)
	}
	line.Moves = append(line.Moves, move)
	c.Moves = append(c.Moves, move)
}

func (c *checker) octal(line *Line) {
	if c.Heaps != 1 {
		c.fail(line.Pos, "an octal code is for one heap, and this position has %d", c.Heaps)
	}
	code, err := parseCode(strings.ReplaceAll(line.Code, "?", "0"))
	if err != nil {
		c.fail(line.Pos, "%v", err)
	}
	line.Octal = code
	c.addMove(line, &Move{})
}

func (c *checker) split(line *Line) {
	list := line.Written.List
	move := &Move{Item: Item{At: line.Written.At, Clauses: list.Clauses}, Parts: [][]*Node{}}
	move.Summands = c.items(&WrittenList{Items: list.Items, Except: list.Except}, noClip)
	for _, summand := range move.Summands {
		c.checkWidth(summand)
		c.item(summand, ending{limit: NoSlot})
		move.Parts = append(move.Parts, summand.Entries)
	}
	if slices.ContainsFunc(move.Summands, func(it Item) bool { return it.Clauses != nil || it.Except != nil }) {
		move.Parts = nil
	}
	for _, clause := range move.Clauses {
		if clause.IsFor() && c.typeOf(clause.Set).Endless {
			c.needsEnd(clause.Set.At)
		}
		if clause.IsFor() && c.typeOf(clause.Set).Width > 1 {
			c.fail(clause.Set.At, forOverTuples)
		}
	}
	c.addMove(line, move)
}

func (c *checker) checkWidth(item Item) {
	count := len(item.Entries)
	if count == c.Heaps || count == c.Width {
		return
	}
	hint := "a tuple with one number for each"
	if c.Width == 1 {
		hint = "plain numbers without round brackets, or for several heaps, a line such as position a, b"
	}
	c.fail(item.At, "this has %d number(s), and a position has %d: write %s", count, c.Width, hint)
}

// The checks below refuse what would silently mean something else.

func (c *checker) checkVariablesAreUsed(list *WrittenList) {
	for i, clause := range list.Clauses {
		inItem := func(item *Node) bool { return item.Uses(clause.Slot) }
		inClause := func(later Clause) bool { return later.Node().Uses(clause.Slot) }
		if !clause.IsFor() || slices.ContainsFunc(list.Items, inItem) {
			continue
		}
		if !slices.ContainsFunc(list.Clauses[i+1:], inClause) {
			c.fail(clause.Name.Pos, "no item uses %s, so this for gives the same move each time: use %[1]s, or remove "+
				"the for; to split into many equal parts, write split {part for %[1]s in …}, "+
				"and to leave out a set, write except S", clause.Name.Text)
		}
	}
}

func (c *checker) checkClausesAreMeant(verb syntax.Verb, list *WrittenList) {
	constant := slices.IndexFunc(list.Items, (*Node).IsConstant)
	someVary := slices.ContainsFunc(list.Items, func(n *Node) bool { return !n.IsConstant() })
	if list.Clauses != nil && constant >= 0 && someVary {
		c.fail(list.Items[constant].At, "an if or a for applies to every item of its line, this constant one too: "+
			"give this item a %s line of its own", verb)
	}
}

// checkAmounts refuses a take that is no move, where it is built from literals alone.
func (c *checker) checkAmounts(list *WrittenList) {
	if list.Except != nil {
		return
	}
	for _, item := range list.Items {
		if item.Form == List {
			c.checkAmounts(item.List)
		} else if c.takesNothing(item) {
			c.fail(item.At, "this takes less than 1, which is no move; amounts start at 1, "+
				"a range is written 3..5, and to add to the heap write move n+1")
		}
	}
}

// takesNothing reports whether an item, or the start of a span, is plainly no move.
func (c *checker) takesNothing(item *Node) bool {
	entries := []*Node{item}
	switch item.Form {
	case Span:
		entries = item.Args[:1]
	case Tuple:
		entries = item.Args
	}
	nothing := !item.IsTruth()
	for _, entry := range entries {
		amount, ok := c.literalValue(entry)
		if !ok || demandOf(syntax.Take, c.Width).MetBy(amount) {
			nothing = false
		}
	}
	return nothing
}

// literalValue is the value of a number that is built from literals alone.
func (c *checker) literalValue(n *Node) (int64, bool) {
	if !n.IsConstant() || !c.typeOf(n).IsNumber() || hasCall(n) {
		return 0, false
	}
	if n.Form == Const {
		return n.Value, true
	}
	c.number(n)
	if c.err != nil {
		return 0, false
	}
	return c.literal(c.Rule, n)
}

func hasCall(n *Node) bool { return n.Form == Call || slices.ContainsFunc(n.Children(), hasCall) }
