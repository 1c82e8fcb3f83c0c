// Package relation describes a game's moves as a linear relation between a
// position and its options. Package rules writes it, and the kernels and the prover
// read it. Like any shape it is a promise, which nothing checks.
//
// A move has integer variables, a region that they and the position must lie in,
// and a linear form for each coordinate of the option. Whatever is not linear in
// the position, such as a remainder or a gcd, is a term: one more unknown, whose
// value the position decides. Stops and requires are regions too.
//
// A relation is read with some coordinates known, which gives a layer. So a state
// of few values is a few layers, and a coordinate that no move changes is a constant.
package relation

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape"
)

// Free stands for a coordinate whose value is not known.
const Free = -1

// A Relation is the moves of a game. It is a [shape.Shape] by way of its
// Rows, which serve the search if no kernel fits, and whose List may be nil.
type Relation struct {
	shape.Rows
	// HasRequire says whether the layers account for a Legal of the game.
	HasRequire bool
	// Read gives the layer in which each coordinate has a value or is Free. The mark of a
	// first move is like a state, and may be left out for the later moves. With it set, a last
	// take that is Free must be 0. The error is an *Obstacle.
	Read func(known []int64) (*Layer, error)
	// Unchanged reports whether no move changes a coordinate.
	Unchanged func(coordinate int) bool
}

// A Layer is the rule at the positions that have some known coordinates. Those
// occur in no form.
type Layer struct {
	// Terms[i] is the unknown FirstTerm+i.
	Terms []Term
	// Outside is the positions that are not in the game, and Stops those that have no move.
	Outside, Stops []Region
	Moves          []Move
}

// A Term is a function of the position: ⌊Dividend/Divisor⌋, or else opaque. See [Whole] for others.
type Term struct {
	// Dividend has coordinates and earlier terms. Divisor is positive.
	Dividend Form
	Divisor  int64
	// Opaque, if set, evaluates the term. It may fail at a position at which the
	// rule would not have asked for it.
	Opaque func(p []int64) (int64, error)
	// Reads says on which coordinates an opaque term may depend.
	Reads [MaxCoordinates]bool
	// Operation, if it is not Quotient, makes the term of its Operands.
	Operation Operation
	Operands  []Form
	Cases     []Case
}

// A Move gives an option for each choice of its variables that lies in its region.
// That includes that no coordinate goes below 0, but not that the option is in the game.
type Move struct {
	// Place says where it is written.
	Place  string
	Region Region
	// Option has a form for each coordinate.
	Option []Form
	// Parts stands for Option in a move that splits, and Doubtful says that the rule may
	// forbid some of the options. Only a [Whole] has either.
	Parts    [][]Form
	Doubtful bool

	// A move that is not linear has one of the next two. Its region then has no
	// variables, and Option tells only the known coordinates.

	// Takes lists, end to end, the vectors that it takes from the position corner. They
	// are the same at every position, as far as they can be taken, and 0 in a known coordinate.
	Takes func(corner []int64) ([]int64, error)
	// Code says how it breaks the game's one heap.
	Code *shape.TakeAndBreak
	// MostTaken bounds what Takes takes from any heap, or is 0.
	MostTaken int64
}

// IsLinear reports whether the region and the option say all.
func (m Move) IsLinear() bool { return m.Takes == nil && m.Code == nil }

// An Obstacle says what keeps a rule from the kernels.
type Obstacle struct {
	// Place says where it is written, or is empty.
	Place  string
	Reason string
}

func (o *Obstacle) Error() string {
	if o.Place == "" {
		return o.Reason
	}
	return o.Place + ": " + o.Reason
}

// Facts is what holds everywhere: no coordinate is negative, and each quotient
// leaves a remainder below its divisor.
func (l *Layer) Facts(coordinates int) Region {
	var facts Region
	for c := range coordinates {
		facts = append(facts, Unknown(c))
	}
	for i, term := range l.Terms {
		if term.Opaque == nil && term.Operation == Quotient {
			facts = append(facts, QuotientIs(Unknown(FirstTerm+i), term.Dividend, term.Divisor)...)
		}
	}
	return facts
}

// QuotientIs says that a form is ⌊dividend/divisor⌋.
func QuotientIs(quotient, dividend Form, divisor int64) Region {
	remainder := dividend.Plus(-divisor, quotient)
	return Region{remainder, Constant(divisor - 1).Minus(remainder)}
}

// IsOpaque reports whether a form rests on an opaque term.
func (l *Layer) IsOpaque(f Form) bool {
	for u := range f.Unknowns() {
		if u < FirstTerm {
			continue
		}
		term := l.Terms[u-FirstTerm]
		if term.Opaque != nil || l.IsOpaque(term.Dividend) {
			return true
		}
	}
	return false
}

// Reads reports whether a form may depend on a coordinate, directly or through a term.
func (l *Layer) Reads(f Form, coordinate int) bool {
	for u := range f.Unknowns() {
		if u == coordinate {
			return true
		}
		if u < FirstTerm {
			continue
		}
		term := l.Terms[u-FirstTerm]
		if term.Reads[coordinate] || l.Reads(term.Dividend, coordinate) {
			return true
		}
	}
	return false
}

// Variables lists those that occur in the move.
func (m Move) Variables() []int {
	var variables []int
	for u := FirstVariable; u < FirstTerm; u++ {
		occurs := func(f Form) bool { return f.Coefficient(u) != 0 }
		if slices.ContainsFunc(m.Region, occurs) || slices.ContainsFunc(m.Option, occurs) {
			variables = append(variables, u)
		}
	}
	return variables
}

// Map changes each form of the move.
func (m Move) Map(change func(Form) Form) Move {
	m.Region = m.Region.Map(change)
	m.Option = Region(m.Option).Map(change)
	return m
}

// Substitute puts g in place of an unknown.
func (m Move) Substitute(u int, g Form) Move {
	return m.Map(func(f Form) Form { return f.Substitute(u, g) })
}

// Equal reports whether two linear moves are written alike.
func (m Move) Equal(n Move) bool {
	linear := m.IsLinear() && n.IsLinear() && m.Parts == nil && n.Parts == nil && m.Doubtful == n.Doubtful
	return linear && m.Region.Equal(n.Region) && slices.EqualFunc(m.Option, n.Option, Form.Equal)
}

// IsCone reports whether the move has two variables, which lead in different directions.
func (m Move) IsCone() bool {
	variables := m.Variables()
	if len(variables) != 2 {
		return false
	}
	i := variables[0]
	j := variables[1]
	for _, f := range m.Option {
		for _, g := range m.Option {
			if f.Coefficient(i)*g.Coefficient(j) != f.Coefficient(j)*g.Coefficient(i) {
				return true
			}
		}
	}
	return false
}
