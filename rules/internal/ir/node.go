package ir

import (
	"math/big"
	"slices"

	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A Form is what a node is.
type Form int

// The forms, with the fields that each uses.
const (
	Const      Form = iota // Value, which Slot holds too
	Big                    // Big: a literal beyond 64 bits
	Coordinate             // Slot
	Variable               // Slot: of a for, or a function's argument
	Call                   // Func, Args
	Apply                  // Op, Args
	Chain                  // Args, and the Links between them
	Choice                 // Args: if, then, else
	Tuple                  // Args; Members if it is a set
	Span                   // Args: the start, and the end if it has one
	List                   // List; Members if it is used as a set
)

// A Node is an expression.
type Node struct {
	At   syntax.Pos
	Form Form
	Type Type
	Args []*Node
	// Name is how the node was written, if it is a name or a call.
	Name string

	Value   int64
	Big     *big.Int
	Slot    int
	Func    *Function
	Op      *op.Op
	Links   []Link
	List    *WrittenList
	Members *Members

	// ReadsPosition says whether the value depends on a coordinate.
	ReadsPosition bool
	// Vars has the slots of the variables on which it depends, ascending.
	Vars []int
}

// A Type is a tuple of Width numbers, or a set of such. The width is 0 where it
// is not known: for the empty set, and for a call that never returns.
type Type struct {
	Width        int
	Set, Endless bool
}

// IsNumber reports whether the type is known to be one number.
func (t Type) IsNumber() bool { return t == Type{Width: 1} }

// MemberWidth is how many numbers a member of the set takes up.
func (t Type) MemberWidth() int { return max(t.Width, 1) }

// A Link is one comparison of a chain.
type Link struct {
	Op          *op.Op
	Left, Right *Node
	// Entries is set if the link tests whether these numbers are a member of
	// Right. Tuples are compared in that way too.
	Entries []*Node
}

// WantsMember reports whether a link with Entries holds for a member, or for all else.
func (l Link) WantsMember() bool { return l.Op.Name == op.In || l.Op.Accepts == op.Equal }

// A WrittenList is a move line or a set in braces, as it stands in the text.
type WrittenList struct {
	Items   []*Node
	Except  *Node // a List, or nil
	Clauses []Clause
}

// Members says how a set in braces is listed.
type Members struct {
	// Same is set if the braces hold one set and nothing else.
	Same  *Node
	Items []Item
	// Limit is the slot that says how far to list a set with no end, or NoSlot.
	Limit int
}

// NoSlot stands where there is none.
const NoSlot = -1

// Is reports whether the node applies the operator of this name.
func (n *Node) Is(name op.Name) bool { return n.Form == Apply && n.Op.Name == name }

// Uses reports whether the value depends on the variable in a slot.
func (n *Node) Uses(slot int) bool { return slices.Contains(n.Vars, slot) }

// IsConstant reports whether the value depends on the parameters alone.
func (n *Node) IsConstant() bool { return !n.ReadsPosition && len(n.Vars) == 0 }

// Plain looks through the names that let gives to values.
func (n *Node) Plain() *Node {
	for n.Form == Call && n.Func.Role == Let && len(n.Args) == 0 && !n.Func.Recursive {
		n = n.Func.Body
	}
	return n
}

// Children lists the expressions directly inside the node.
func (n *Node) Children() []*Node {
	if n.Form != List {
		return n.Args
	}
	all := slices.Clone(n.List.Items)
	if n.List.Except != nil {
		all = append(all, n.List.Except)
	}
	for _, clause := range n.List.Clauses {
		all = append(all, clause.Node())
	}
	return all
}

// IsTruth reports whether the node is a comparison or a logical operator.
func (n *Node) IsTruth() bool { return n.Form == Chain || n.Is(op.And) || n.Is(op.Or) || n.Is(op.Not) }

// levelsPerClause is how many levels of expression a for or an if nests like.
const levelsPerClause = 3

func (n *Node) height() int {
	height := 0
	for _, child := range n.Children() {
		height = max(height, child.height())
	}
	if n.Form == List {
		height += levelsPerClause * (len(n.List.Clauses) + 1)
	}
	return height + 1
}

// findDependencies sets ReadsPosition and Vars from those of the children.
func (n *Node) findDependencies() {
	// A claim has a position of its own, which its arguments give.
	callReads := n.Form == Call && n.Func.ReadsPosition && n.Func.Role != Claim
	n.ReadsPosition = n.Form == Coordinate || callReads
	var vars []int
	if n.Form == Variable {
		vars = append(vars, n.Slot)
	}
	for _, child := range n.Children() {
		n.ReadsPosition = n.ReadsPosition || child.ReadsPosition
		vars = append(vars, child.Vars...)
	}
	slices.Sort(vars)
	n.Vars = slices.Compact(vars)
	if n.Form == List {
		n.Vars = slices.DeleteFunc(n.Vars, n.List.declares)
	}
}

func (l *WrittenList) declares(slot int) bool {
	return slices.ContainsFunc(l.Clauses, func(c Clause) bool { return c.IsFor() && c.Slot == slot })
}

// newNumber completes a node that is made from checked ones, and is a number.
func newNumber(n Node) *Node {
	n.Type = Type{Width: 1}
	n.findDependencies()
	return &n
}

// NewVariable is a node for the variable in a slot.
func NewVariable(at syntax.Pos, slot int) *Node {
	return newNumber(Node{At: at, Form: Variable, Slot: slot})
}

// NewApply is a node that applies an arithmetic operator to numbers.
func NewApply(at syntax.Pos, o *op.Op, args ...*Node) *Node {
	return newNumber(Node{At: at, Form: Apply, Op: o, Args: args})
}
