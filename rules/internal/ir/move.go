package ir

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A Line is a move line.
type Line struct {
	*syntax.Line
	Index int // in Rule.Lines
	// Written is its list, or nil for an octal line.
	Written *Node
	Moves   []*Move
	// Octal is the code of an octal line, with 0 for each "?".
	Octal shape.TakeAndBreak
}

// A Move is one item of a take or move line, or a whole split or octal line.
type Move struct {
	Line  *Line
	Index int // in Rule.Moves
	Verb  syntax.Verb
	// Item has the clauses. For a split it has no entries.
	Item
	// Summands gives the parts of a split.
	Summands []Item
	// Parts has the entries of each part of an option. It is nil if their number varies.
	Parts [][]*Node
	// Slopes is set if the last clause is a for with which all entries of Parts
	// grow evenly, so that its options are a run. It says by how much each grows.
	Slopes [][]*Node
	// Demand says which of its options are moves.
	Demand Demand
}

// IsRun reports whether the options of the last for step evenly.
func (m *Move) IsRun() bool { return m.Slopes != nil }

// An Item is one item of a list, with all the clauses that govern it, and with
// every set in it turned into a further for. Its entries are numbers.
type Item struct {
	At      syntax.Pos
	Clauses []Clause
	Entries []*Node
	// Except has sets whose members are left out.
	Except []*Node
}

// ReadsPosition reports whether any part of the item depends on a coordinate.
func (it Item) ReadsPosition() bool {
	reads := func(n *Node) bool { return n.ReadsPosition }
	return slices.ContainsFunc(it.Entries, reads) || slices.ContainsFunc(it.Except, reads) ||
		slices.ContainsFunc(it.Clauses, func(c Clause) bool { return reads(c.Node()) })
}

// Exceptions states, as conditions, that the item is in none of its Except.
func (it Item) Exceptions(ops op.Table) []*Node {
	var conditions []*Node
	for _, except := range it.Except {
		member := it.Entries[0]
		if len(it.Entries) > 1 {
			member = &Node{At: it.At, Form: Tuple, Type: Type{Width: len(it.Entries)}, Args: it.Entries}
			member.findDependencies()
		}
		link := Link{Op: ops.Named(op.NotIn), Left: member, Right: except, Entries: it.Entries}
		chain := Node{At: it.At, Form: Chain, Args: []*Node{member, except}, Links: []Link{link}}
		conditions = append(conditions, newNumber(chain))
	}
	return conditions
}

// A Clause is a for over the members of Set, or else an if with Condition.
type Clause struct {
	Set, Condition *Node
	// Slot takes the member. A tuple goes on into the following slots.
	Slot int
	// Name is the variable, or nil where a set stood in an item.
	Name *syntax.Name
	// Clip is the slot of a bound above which the members do not matter, or NoSlot.
	Clip int
	// Stop is set, in an Item, for a set with no end and no Clip.
	Stop *Stop
}

// IsFor reports whether the clause is a for.
func (c Clause) IsFor() bool { return c.Set != nil }

// Node is the set or the condition.
func (c Clause) Node() *Node {
	if c.IsFor() {
		return c.Set
	}
	return c.Condition
}

// IsEndless reports whether the clause is a for that only its item can end.
func (c Clause) IsEndless() bool { return c.Stop != nil }

// A Stop says where a for over a set with no end stops: see package endless.
type Stop struct {
	// Amounts is what the item takes, and Most has the slots of what there is to take.
	Amounts []*Node
	Most    []int
	// Uniform says that the members and the amounts are the same at every position.
	Uniform bool
}
