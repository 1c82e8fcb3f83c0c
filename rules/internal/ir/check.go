package ir

import (
	"slices"

	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A checker checks the types of a resolved rule, and takes its lists apart.
type checker struct {
	*draft
	inference
	literal LiteralFunc
	// The nodes that have been checked, as an item shares its clauses with others.
	numbers, sets map[*Node]bool
	governed      int // pairs of an item and a clause
}

func newChecker(d *draft, literal LiteralFunc) *checker {
	for _, n := range d.nodes {
		n.findDependencies()
	}
	count := len(d.Functions)
	return &checker{
		draft:     d,
		inference: inference{entered: make([]bool, count), queries: make([]int, count)},
		literal:   literal,
		numbers:   map[*Node]bool{},
		sets:      map[*Node]bool{},
	}
}

// finish gives a type to the nodes that checking never asked about.
func (c *checker) finish() (*Rule, error) {
	if c.err != nil {
		return nil, c.err
	}
	for _, n := range c.nodes {
		c.typeOf(n)
	}
	return c.Rule, nil
}

func (c *checker) rule() {
	for _, f := range c.Functions {
		c.function(f)
	}
	for _, line := range c.Lines {
		c.line(line)
	}
	for _, n := range slices.Concat(c.Stops, c.Requires) {
		c.condition(n)
	}
	c.allNumbers(c.States)
	for i, n := range c.Ranges {
		c.defaultRange(c.File.Ranges[i].Name, n)
	}
	for _, n := range slices.Concat(c.States, c.Ranges) {
		if !n.IsConstant() {
			c.fail(n.At, "a range, or the usual value of a state, cannot depend on the position: "+
				"write a number or a parameter")
		}
	}
	if c.Query != nil {
		c.condition(c.Query)
	}
}

func (c *checker) function(f *Function) {
	from := len(c.Slots)
	switch {
	case c.typeOf(f.Body).Set && f.Role != Claim:
		c.set(f.Body)
	case f == c.Losing:
		c.condition(f.Body)
	default:
		c.number(f.Body)
	}
	f.Locals[1] = SlotRange{From: from, To: len(c.Slots)}
}

func (c *checker) defaultRange(name *syntax.Name, n *Node) {
	switch {
	case c.Coordinate(name.Text) < 0:
		var names []string
		for _, coordinate := range c.Coordinates {
			names = append(names, coordinate.Name)
		}
		c.fail(name.Pos, "range is for a heap or a state, and none is called %s%s",
			name.Text, syntax.Suggest(name.Text, names))
	case n.Plain().Form == Span:
		c.finiteSet(n)
	default:
		c.number(n)
	}
}

// number checks a node that must be one number.
func (c *checker) number(n *Node) {
	if c.numbers[n] {
		return
	}
	c.numbers[n] = true
	t := c.typeOf(n)
	switch {
	case t.Set:
		c.fail(n.At, "a set stands where a number is needed; size, sum, min and max make one from a set")
	case t.Width > 1:
		c.fail(n.At, "a tuple stands where a number is needed; a set is written in braces, as in {1, 2}")
	case n.Form == Chain:
		for i := range n.Links {
			c.link(&n.Links[i])
		}
	case n.Form == Choice:
		c.condition(n.Args[0])
		c.allNumbers(n.Args[1:])
	case n.IsTruth():
		for _, arg := range n.Args {
			c.condition(arg)
		}
	case n.Form == Apply && n.Op.Class == op.Aggregate && len(n.Args) == 1:
		c.finiteSet(n.Args[0])
		if c.typeOf(n.Args[0]).Width > 1 && !n.Op.TakesTuples {
			c.fail(n.At, "%s needs a set of numbers, not of tuples", n.Op.Name)
		}
	default:
		c.allNumbers(n.Args)
	}
}

func (c *checker) allNumbers(nodes []*Node) {
	for _, n := range nodes {
		c.number(n)
	}
}

// condition checks a node whose value is taken as true or false.
func (c *checker) condition(n *Node) {
	if n.Is(op.BitOr) {
		c.fail(n.At, "| is bitwise or, which as a condition could be meant as \"divides\": "+
			"write n %% d == 0 for that, or (a | b) != 0")
	}
	c.number(n)
}

func (c *checker) link(l *Link) {
	equality := l.Op.Accepts == op.Equal || l.Op.Accepts == op.Unequal
	ofTuple := l.Left.Form == Tuple
	if l.Op.Class == op.Comparison && (!ofTuple || !equality) {
		c.number(l.Left)
		c.number(l.Right)
		return
	}
	l.Entries = []*Node{l.Left}
	if ofTuple {
		l.Entries = l.Left.Args
	}
	if ofTuple && l.Right.Form == Tuple && !c.typeOf(l.Right).Set {
		l.Right = c.listOf(l.Right.At, &WrittenList{Items: []*Node{l.Right}})
	}
	c.member(l.Entries, l.Right)
}

// listOf makes a set in braces from resolved nodes.
func (c *checker) listOf(at syntax.Pos, list *WrittenList) *Node {
	n := &Node{At: at, Form: List, List: list}
	n.findDependencies()
	return c.add(n)
}

// member checks the test that a number or a tuple is in a set.
func (c *checker) member(entries []*Node, of *Node) {
	c.allNumbers(entries)
	c.set(of)
	width := c.typeOf(of).Width
	if width != 0 && width != len(entries) {
		c.fail(of.At, "these members have %d number(s) each, and are compared with %d", width, len(entries))
	}
}

// finiteSet checks a set that must have an end.
func (c *checker) finiteSet(n *Node) {
	if c.typeOf(n).Endless {
		c.needsEnd(n.At)
	}
	c.set(n)
}

func (c *checker) needsEnd(at syntax.Pos) {
	c.fail(at, "this set has no end, and here it needs one: write 1..n or primes upto n. A set with no end may be "+
		"taken, be tested with in, or follow \"for k in\" where a take line, a move line or a {…} has no other for")
}

// set checks a node that must be a set.
func (c *checker) set(n *Node) {
	if c.sets[n] {
		return
	}
	c.sets[n] = true
	t := c.typeOf(n)
	switch {
	case !t.Set && t.Width != 0:
		c.fail(n.At, "a set is needed here, such as a..b or {a, b}")
	case n.Form == Choice:
		c.condition(n.Args[0])
		c.set(n.Args[1])
		c.set(n.Args[2])
		first := c.typeOf(n.Args[1]).Width
		second := c.typeOf(n.Args[2]).Width
		if first != second && first != 0 && second != 0 {
			c.fail(n.At, "the two choices have members of different lengths")
		}
	case n.Is(op.UpTo):
		c.set(n.Args[0])
		c.number(n.Args[1])
		if c.typeOf(n.Args[0]).Width > 1 {
			c.fail(n.At, "upto needs a set of numbers, not of tuples")
		}
	case n.Form == Tuple:
		n.Members = c.members(n, &WrittenList{Items: []*Node{n}})
	case n.Form == List:
		n.Members = c.members(n, n.List)
	default:
		c.allNumbers(n.Args)
	}
}

// members takes apart the list of a set in braces, or a tuple that holds a set.
func (c *checker) members(n *Node, list *WrittenList) *Members {
	members := &Members{Limit: NoSlot}
	lone := list.loneItem()
	if lone != nil && c.typeOf(lone).Set && lone.Form != Tuple {
		c.set(lone)
		members.Same = lone
		return members
	}
	width := n.Type.MemberWidth()
	if n.Type.Endless {
		members.Limit = c.newSlots(1)
		if width > 1 {
			c.needsEnd(n.At)
		}
	}
	members.Items = c.items(list, func(int) int { return members.Limit })
	for _, item := range members.Items {
		if len(item.Entries) != width {
			c.fail(item.At, "this member has %d number(s), and another has %d", len(item.Entries), width)
		}
		c.item(item, ending{limit: members.Limit})
	}
	return members
}

// loneItem is the item of a list that has nothing else, or nil.
func (l *WrittenList) loneItem() *Node {
	if len(l.Items) == 1 && l.Except == nil && l.Clauses == nil {
		return l.Items[0]
	}
	return nil
}
