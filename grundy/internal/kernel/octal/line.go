package octal

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/simd"
	"github.com/sprague/sprague/grundy/shape"
)

// The bits of a code's digit say how many heaps its take may leave.
const (
	leavesNone = 1 << iota
	leavesOne
	leavesTwo
	leavesThree
)

// A line is a code, with the heaps that have its moves.
type line struct {
	code    shape.TakeAndBreak
	heaps   bitset.Set // nil for all
	singles []int      // the takes that may leave one heap, ascending
	splits  []int      // the takes that may leave two
}

func newLine(code shape.TakeAndBreak, heaps bitset.Set) *line {
	l := &line{code: code, heaps: heaps}
	for take, digit := range code.Digits {
		if digit&leavesOne != 0 {
			l.singles = append(l.singles, take)
		}
		if digit&leavesTwo != 0 {
			l.splits = append(l.splits, take)
		}
	}
	return l
}

func (l *line) appliesTo(heap int) bool { return l.heaps == nil || l.heaps.Has(heap) }

// appliesToAll reports whether the heaps from..to all have the line's moves.
func (l *line) appliesToAll(from, to int) bool {
	if l.heaps == nil {
		return true
	}
	for heap := from; heap < to; heap += 64 {
		if bits.TrailingZeros64(^l.heaps.Window(heap)) < min(to-heap, 64) {
			return false
		}
	}
	return true
}

// lanesAt has the heaps of the block at that have the line's moves.
func (l *line) lanesAt(at int) (own simd.Lanes) {
	if l.heaps == nil {
		return lanesBetween(at, at, at+simd.Block)
	}
	copy(own[:], l.heaps[at/64:])
	return own
}

// takesAll reports whether the code may take the whole of a heap.
func (l *line) takesAll(heap int) bool {
	return heap < len(l.code.Digits) && l.code.Digits[heap]&leavesNone != 0
}

func hasThreeParts(code shape.TakeAndBreak) bool { return slices.Max(code.Digits) >= leavesThree }

// takes are the takes of some lines that may leave one heap, and two.
type takes struct{ singles, splits []int }

// takesAt lists the takes of a heap. It may use the memory of scratch.
func (k *Solver) takesAt(heap int, scratch *takes) takes {
	if !k.guarded {
		return k.takes
	}
	scratch.singles = scratch.singles[:0]
	scratch.splits = scratch.splits[:0]
	for _, l := range k.lines {
		if l.appliesTo(heap) {
			scratch.singles = append(scratch.singles, l.singles...)
			scratch.splits = append(scratch.splits, l.splits...)
		}
	}
	return *scratch
}

// takesAll reports whether a move takes the whole of a heap.
func (k *Solver) takesAll(heap int) bool {
	if k.isOutside(0) {
		return false
	}
	return slices.ContainsFunc(k.lines, func(l *line) bool { return l.takesAll(heap) && l.appliesTo(heap) })
}
