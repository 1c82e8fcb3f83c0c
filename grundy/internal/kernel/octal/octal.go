// Package octal is the kernel for take-and-break games.
//
// Call a value common if it has an odd number of bits under a mask, and rare
// otherwise. The xor of two common values is rare, so a common value is an
// option only through a split with a rare part, and those are few in most
// games. The least common value that is not an option is then the answer,
// unless a smaller rare value has no witness.
//
// While rare heaps keep turning up, each heap is settled by itself (direct.go).
// Once they stop, one worker assumes that heaps are common and races ahead
// (guess.go), while another finds the witnesses in bulk (verify.go). A heap
// counts as computed only when it has them all, so the result is exact for any
// mask. Codes with three parts or a repeating tail go by sets (sets.go).
package octal

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// A Solver extends the values of one code. It keeps what it has learned about
// the table, which it must be given again at each call.
type Solver struct {
	code            shape.TakeAndBreak
	singles, splits []int // the takes that may leave one heap, and two
	census
}

// NewSolver returns the solver for a code, or nil if it has none.
func NewSolver(code shape.TakeAndBreak) *Solver {
	if code.Unequal && slices.Max(code.Digits) >= 8 {
		return nil
	}
	k := &Solver{code: code}
	for take, digit := range code.Digits {
		if digit&2 != 0 {
			k.singles = append(k.singles, take)
		}
		if digit&4 != 0 {
			k.splits = append(k.splits, take)
		}
	}
	k.flips = len(k.splits) > 0 && !slices.ContainsFunc(k.splits, func(take int) bool { return (take-k.splits[0])%2 != 0 })
	if k.flips {
		k.phase = k.splits[0] & 1
	}
	return k
}

func (k *Solver) bySets() bool { return k.code.Repeat > 0 || slices.Max(k.code.Digits) >= 8 }

// Extend computes the values of the first n heaps.
func (k *Solver) Extend(m *meter.Meter, a *cells.Array, n int) error {
	if n > math.MaxInt32 {
		return &meter.LimitError{Reason: "the kernel for take-and-break games stops at heap 2^31"}
	} else if k.bySets() {
		return cells.Extend(m, a, n, k, fillBySets[uint8], fillBySets[uint16], fillBySets[uint32])
	}
	return cells.Extend(m, a, n, k, fill[uint8], fill[uint16], fill[uint32])
}

// Steps estimates the work for one heap near n, from the values alone.
func (k *Solver) Steps(a *cells.Array, n int) float64 {
	takes := float64(len(k.singles) + len(k.splits))
	if k.bySets() {
		return 20 + takes + float64(n)/2
	} else if k.splits == nil {
		return 10 + takes
	}
	direct := 10 + takes + float64(len(k.splits))*min(float64(n)/12, 400+float64(n)/60)
	if a.Len() < smallTable {
		return direct
	}
	c := census{flips: k.flips, phase: k.phase, counts: slices.Clone(k.counts), counted: k.counted}
	for h := max(c.counted, 1); h < a.Len(); h++ {
		c.count(h, int(a.At(h)))
	}
	_, _, rare := c.best()
	return min(direct, 10+takes+float64(rare+len(c.counts)/2)/9)
}

// A table is the values being computed, at one width.
type table[T cells.Cell] struct {
	*Solver
	g        []T
	reversed []T // g from its end, as far as a hunt has needed it
	mirrored int
	workers  []*worker
}

func fill[T cells.Cell](m *meter.Meter, k *Solver, g []T, n int) (int, error) {
	if err := m.Fits(float64(len(g) * (1 + bits.Len(uint(cells.Max[T]()))/8))); err != nil {
		return n, err
	}
	t := &table[T]{Solver: k, g: g, reversed: make([]T, len(g))}
	for range m.Workers {
		t.workers = append(t.workers, &worker{})
	}
	racer := &racer[T]{table: t, guesser: guesser[T]{table: t}, verifier: verifier[T]{table: t}}
	for fits := true; n < len(g) && fits; {
		if n > smallTable {
			if err := m.Tick(n); err != nil {
				return n, err
			}
		}
		if update(&k.census, g[:n]); k.quiet() && n > len(k.code.Digits) && k.splits != nil && k.room() <= cells.Max[T]()+1 {
			n, fits = racer.race(n, m.Workers > 1)
		} else {
			n, fits = t.settle(n, min(n+256, len(g)))
		}
	}
	return n, nil
}

// mirror copies the first n values into reversed.
func (t *table[T]) mirror(n int) {
	for ; t.mirrored < n; t.mirrored++ {
		t.reversed[len(t.g)-1-t.mirrored] = t.g[t.mirrored]
	}
}

// lastSmall is the largest that the smaller part of rest can be.
func (k *Solver) lastSmall(rest int) int {
	if k.code.Unequal {
		rest--
	}
	return rest / 2
}
