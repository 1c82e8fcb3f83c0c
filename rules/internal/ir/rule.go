// Package ir is a rule with its names resolved and its types checked: the tree
// that the evaluators and the recognition of shapes read.
//
// [Build] makes it in two passes. Resolving turns names into slots, functions
// and records of package op. Checking finds every fault that does not depend on
// a position, and takes each list apart into items: numbers under fors and ifs.
// After that nothing changes a [Rule], so it may be shared between goroutines.
//
// An evaluator keeps every number that has a name in one array, by slot. The
// coordinates come first, so coordinate c has slot c.
package ir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/endless"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Limits on the size of a rule; docs/limits.md lists them.
const (
	// MaxCoordinates is the most heaps and states.
	MaxCoordinates = endless.MaxAmounts
	maxUnordered   = 7
	maxDefinitions = 1000
	maxGoverned    = 100_000 // pairs of an item and a clause
)

// HiddenCoordinates is how many a position may have beside its heaps and states: last and first.
const HiddenCoordinates = 2

// A Layout says what the coordinates of a position are.
type Layout struct {
	Heaps int
	// Width counts the heaps and the states. It is also the slot of last.
	Width int
	// Length counts last and first too, where the rule has them.
	Length            int
	HasLast, HasFirst bool
	Unordered         bool
}

// A Rule is a checked rule.
type Rule struct {
	Source *syntax.Source
	File   *syntax.File
	Ops    op.Table

	Layout
	Coordinates []grundy.Coordinate
	// Slots is an evaluator's array at the start: the constants, and zeros.
	Slots []int64

	// Functions has the parameters as they are written, then the lets and the claims.
	Functions []*Function
	// BindOrder has each parameter after those that it depends on.
	BindOrder []*Function
	// Grundy and Losing are the claims, or nil.
	Grundy, Losing *Function

	Lines []*Line
	// Moves has those of all lines, by their Index.
	Moves           []*Move
	Stops, Requires []*Node
	// States and Ranges have the values of the File's definitions.
	States, Ranges []*Node
	// Query is a further expression that sees the rule's names, or nil.
	Query *Node
}

// A Role is the statement that defines a function.
type Role int

// The roles.
const (
	Let Role = iota
	Parameter
	Claim
)

// A Function is a let, a parameter or a claim. It may have no arguments.
type Function struct {
	Name  *syntax.Name
	Role  Role
	Index int // in Rule.Functions
	// Args has the slots of the arguments. Those of a claim are the coordinates.
	Args []int
	Body *Node
	// Slot holds the value of a parameter that is a number.
	Slot int
	// Locals has the slots of its variables: those written, and those of its items.
	Locals [2]SlotRange
	// Height is that of the body, which stands for its cost.
	Height    int
	Recursive bool
	// ReadsPosition says whether it, or any function that it reaches, uses a coordinate.
	ReadsPosition bool

	readsLast bool // itself, or through a let
}

// Named is how many coordinates a claim speaks of: its arguments, and the last take if it mentions that.
func (r *Rule) Named(claim *Function) int {
	if claim.readsLast && len(claim.Args) == r.Width {
		return r.Width + 1
	}
	return len(claim.Args)
}

// A SlotRange is the slots from From up to but not including To.
type SlotRange struct{ From, To int }

// In is the range's part of an evaluator's array.
func (r SlotRange) In(vars []int64) []int64 { return vars[r.From:r.To] }

// GivesSet reports whether the value is a set.
func (f *Function) GivesSet() bool { return f.Body.Type.Set }

// IsBound reports whether f is a parameter whose value a game holds. One that is
// a set with no end is evaluated like a let.
func (f *Function) IsBound() bool { return f.Role == Parameter && !f.Body.Type.Endless }

// Coordinate is the number of the coordinate with a name, or -1.
func (r *Rule) Coordinate(name string) int {
	return slices.IndexFunc(r.Coordinates, func(c grundy.Coordinate) bool { return c.Name == name })
}

// Describe is the text that names a position in a fault.
func (r *Rule) Describe(a *number.Arithmetic, p []int64) string {
	var words []string
	for c, coordinate := range r.Coordinates {
		if coordinate.Role != grundy.First {
			words = append(words, fmt.Sprintf("%s = %v", coordinate.Name, a.Big(p[c])))
		}
	}
	return " (at " + strings.Join(words, ", ") + ")"
}

// DependsOnOrder is the fault of a require that holds for only some arrangements of unordered heaps.
const DependsOnOrder = "this depends on the order of the coordinates, which are unordered: it must hold for every " +
	"order of a position's heaps or for none; to list only sorted positions, remove it and use --sorted"

// NextArrangement steps to the next arrangement in dictionary order, if there is one.
func NextArrangement[T int | int64](a []T) bool {
	i := len(a) - 2
	for i >= 0 && a[i] >= a[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(a) - 1
	for a[j] <= a[i] {
		j--
	}
	a[i], a[j] = a[j], a[i]
	slices.Reverse(a[i+1:])
	return true
}
