package octal

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// The census is updated, and the meter ticks, after each round of direct heaps.
const (
	// In a sparse space each heap is paired with all the earlier ones of its round,
	// as any of them may be rare, so a round is short.
	directRound = 256
	// Elsewhere it is longer, as starting a worker takes time. It adds at most a
	// fraction to the heaps so far, and looks at about so many splits.
	roundShare = 16
	roundWork  = 1 << 27
)

// A table is the values being computed, at one width.
type table[T cells.Cell] struct {
	*Solver
	g       []T
	largest int // the largest value that fits a cell
	workers []*worker
}

// fill is the [cells.Filler] for codes that leave at most two heaps.
func fill[T cells.Cell](m *meter.Meter, k *Solver, g []T, n int) (int, error) {
	if err := m.Fits(float64(len(g))); err != nil { // a byte a heap for the list of rare heaps
		return n, err
	}
	writeBlanks(g[:n], k.outside)
	p, ok := k.pipeline.(*pipeline[T])
	if !ok {
		p = newPipeline(&table[T]{Solver: k, largest: largestValue[T](k)})
		k.pipeline = p
	}
	t := p.table
	t.g = g
	defer func() { t.g = nil }() // the array may move, and this copy must then be freed
	for len(t.workers) < m.Workers {
		t.workers = append(t.workers, &worker{})
	}
	t.workers = t.workers[:m.Workers]
	for fits := true; n < len(g) && fits; {
		if n > smallTable {
			if err := m.Tick(n); err != nil {
				return n, err
			}
		}
		updateCensus(&k.census, g[:n])
		if t.canGuess(n) {
			n, fits = p.run(n, m.Workers > 1)
		} else {
			n, fits = t.computeDirectly(n, min(n+t.roundAt(n), len(g)))
		}
	}
	return n, nil
}

// roundAt is how many heaps to compute directly from n on.
func (k *Solver) roundAt(n int) int {
	if k.sparse {
		return directRound
	}
	return max(directRound, min(n/roundShare, roundWork/(n*len(k.splits)+1)))
}

// canGuess reports whether the pipeline may take over at heap n: the space is
// sparse, every take is possible, and every value that could be guessed fits a cell.
func (t *table[T]) canGuess(n int) bool {
	return t.quiet() && n > t.digits && t.splits != nil && t.room() <= t.largest+1
}

// span is the length of an array that any cell may index, if the values are below room.
func (t *table[T]) span(room int) int {
	if t.outside != nil {
		return max(room, int(blank[T]())+1)
	}
	return room
}

// parts gives the values of both parts of rest, for smaller parts first..last.
// The first of the small goes with the last of the large.
func (t *table[T]) parts(rest, first, last int) (small, large []T) {
	return t.g[first : last+1], t.g[rest-last : rest-first+1]
}

// findSplit searches the splits of rest for one with a value, among the smaller
// parts first..last. It returns that smaller part, or 0 if there is none.
func (t *table[T]) findSplit(rest, value, first, last int) int {
	for first <= last {
		small, large := t.parts(rest, first, last)
		i := simd.Hunt(small, large, T(value))
		if i < 0 {
			break
		}
		if !t.isOutside(first + i) {
			return first + i
		}
		first += i + 1
	}
	return 0
}
