// Package octal is the kernel for take-and-break games.
//
// Call a value common if it has an odd number of bits under a mask, and rare
// otherwise. The xor of two common values is rare, so a common value is an
// option only through a split with a rare part, and those are few in most
// games. The least common value that is not an option is then the answer,
// unless a smaller rare value has no witness: no option that has it. This is
// the method of the sparse space (Berlekamp, Conway and Guy, Winning Ways,
// chapter 4). The mask is chosen from the values so far (census.go).
//
// While rare heaps keep turning up, each heap is computed by itself (direct.go).
// Once they stop, two workers form a pipeline (pipeline.go): one assumes that
// heaps are common and runs ahead (guess.go), while the other finds the
// witnesses in bulk (verify.go). A heap counts as computed only when it has them
// all, so the result is exact for any mask. Where values are small, a guess takes
// a few look-ups (narrow.go).
//
// Codes with three parts or a repeating tail go by sets of values (sets.go).
//
// None of this needs all heaps to have the same moves, so the code may depend on
// the heap, and heaps may be outside the game (variant.go).
package octal

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// A Solver extends the values of one game. It keeps what it has learned about
// the table, which it must be given again at each call.
type Solver struct {
	lines   []*line
	takes        // of all the lines, ascending
	digits  int  // of the longest code
	guarded bool // whether a line applies to some heaps only
	unequal bool // whether two parts must differ

	threeParts, repeats bool
	bySets              bool // whether a code is beyond the method of the sparse space

	census
	pipeline any // the *pipeline[T] of the latest call, whose probes took long to find
}

// NewSolver returns the solver for a code, or nil if it has none.
func NewSolver(code shape.TakeAndBreak) *Solver {
	return newSolver(Variant{Codes: []shape.TakeAndBreak{code}, Applies: []bitset.Set{nil}})
}

func newSolver(v Variant) *Solver {
	k := &Solver{census: census{outside: v.Outside}}
	mayBeEqual := false
	for i, code := range v.Codes {
		l := newLine(code, v.Applies[i])
		k.add(l)
		if l.splits != nil || hasThreeParts(code) {
			k.unequal = k.unequal || code.Unequal
			mayBeEqual = mayBeEqual || !code.Unequal
		}
	}
	if k.unequal && (mayBeEqual || k.threeParts) {
		return nil
	}
	if len(k.splits) > 0 && sameParity(k.splits) {
		k.parityHelps = true
		k.phase = k.splits[0] & 1
	}
	return k
}

func (k *Solver) add(l *line) {
	k.lines = append(k.lines, l)
	k.singles = unite(k.singles, l.singles)
	k.splits = unite(k.splits, l.splits)
	k.digits = max(k.digits, len(l.code.Digits))
	k.guarded = k.guarded || l.heaps != nil
	k.threeParts = k.threeParts || hasThreeParts(l.code)
	k.repeats = k.repeats || l.code.Repeat > 0
	k.bySets = k.threeParts || k.repeats
}

// unite adds to an ascending list of takes.
func unite(takes, more []int) []int {
	takes = append(takes, more...)
	slices.Sort(takes)
	return slices.Compact(takes)
}

func sameParity(takes []int) bool {
	for _, take := range takes {
		if take%2 != takes[0]%2 {
			return false
		}
	}
	return true
}

// lastSmall is the largest that the smaller part of rest can be.
func (k *Solver) lastSmall(rest int) int {
	if k.unequal {
		rest--
	}
	return rest / 2
}

// Extend computes the values of the first n heaps.
func (k *Solver) Extend(m *meter.Meter, a *cells.Array, n int) error {
	if n > math.MaxInt32 {
		return &meter.LimitError{Reason: "the kernel for take-and-break games stops at heap 2^31"}
	}
	if k.bySets {
		return cells.Extend(m, a, n, k, fillBySets[uint8], fillBySets[uint16], fillBySets[uint32])
	}
	if k.outside != nil { // no array is as long as the widest blank
		return cells.Extend(m, a, n, k, fill[uint8], fill[uint16], fillBySets[uint32])
	}
	return cells.Extend(m, a, n, k, fill[uint8], fill[uint16], fill[uint32])
}

// The cost of a heap, in the meter's steps. Each take adds one step.
const (
	heapSteps       = 10 // before any option is looked at
	heapStepsBySets = 20 // the same, where the heap builds sets

	// A take that splits costs a step for so many counters of a small heap, most
	// of whose splits are marked. Those of a large heap are mostly searched with
	// vectors instead, which has a fixed cost and is cheaper for each counter.
	markedPerStep   = 7
	searchSteps     = 800
	searchedPerStep = 32

	// In a sparse space, one step covers so many rare heaps or values.
	rarePerStep = 11
)

// Steps estimates the work for one heap near n, from the values alone.
func (k *Solver) Steps(a *cells.Array, n int) float64 {
	takes := float64(len(k.singles) + len(k.splits))
	if k.bySets {
		return heapStepsBySets + takes + float64(n)/2*pairWords/wordsPerStep // and the kernel counts the rest
	}
	if k.splits == nil {
		return heapSteps + takes
	}
	splitSteps := min(float64(n)/markedPerStep, searchSteps+float64(n)/searchedPerStep)
	direct := heapSteps + takes + float64(len(k.splits))*splitSteps
	if a.Len() < smallTable {
		return direct
	}
	// A copy, so that an estimate leaves the solver as it is.
	c := k.census
	c.counts = slices.Clone(k.counts)
	switch a.Width() {
	case 1:
		count(&c, a.U8)
	case 2:
		count(&c, a.U16)
	default:
		count(&c, a.U32)
	}
	_, _, rare := c.bestMask()
	values := len(c.counts) / 2
	return min(direct, heapSteps+takes+float64(rare+values)/rarePerStep)
}
