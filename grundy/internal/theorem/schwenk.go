package theorem

import (
	"math"
	"sort"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	termSteps = 6
	termBytes = 24 // with room for the list to double
)

// schwenk is the theorem on taking at most k times the last take (A. J. Schwenk,
// "Take-away games", 1970). Let a sequence start at 1, and let each term be the
// previous one, a, plus the least term b with k·b ≥ a. Write a heap greedily as a
// sum of terms. A take wins exactly if it is the sum of the smallest few of those,
// and the next of them is more than k times as large.
type schwenk struct {
	winningMoves
	moves shape.LastTake
	meter *meter.Meter

	terms []int64 // those above k+1, up to which every number is a term
	added int64   // the latest b
	next  int     // the index of the first of terms above b
}

func newSchwenk(g *game.Game, m *meter.Meter) Theorem {
	moves, ok := g.Shape.(shape.LastTake)
	if !ok || moves.Times == 0 || g.Misere {
		return nil
	}
	t := &schwenk{moves: moves, meter: m}
	t.winningMoves = t.list
	return t
}

func (t *schwenk) Name() string { return "the theorem on taking at most k times the last take" }

func (t *schwenk) list(p game.Position) ([]game.Position, error) {
	heap := p[0]
	limit, err := game.TakeLimit(t.moves, p)
	if err != nil {
		return nil, err
	}
	if err := t.extend(heap); err != nil {
		return nil, err
	}
	var options []game.Position
	var take int64
	parts := t.greedyParts(heap)
	for i := len(parts) - 1; i >= 0; i-- {
		take += parts[i]
		// Dividing keeps k·take from overflowing.
		nextIsBeyondReach := i == 0 || (parts[i-1]-1)/t.moves.Times >= take
		if nextIsBeyondReach && take <= limit {
			option := make(game.Position, len(p)) // any mark of the first move becomes 0
			option[0] = heap - take
			option[1] = take
			options = append(options, option)
		}
	}
	return options, nil
}

// greedyParts writes a heap as a sum of terms, the largest first.
func (t *schwenk) greedyParts(heap int64) []int64 {
	var parts []int64
	for heap > 0 {
		part := min(heap-1, t.moves.Times) + 1
		larger := sort.Search(len(t.terms), func(i int) bool { return t.terms[i] > heap })
		if larger > 0 {
			part = t.terms[larger-1]
		}
		parts = append(parts, part)
		heap -= part
	}
	return parts
}

// extend lists the terms up to heap.
func (t *schwenk) extend(heap int64) error {
	k := t.moves.Times
	term := min(k, math.MaxInt64-1) + 1
	if len(t.terms) > 0 {
		term = t.terms[len(t.terms)-1]
	}
	for term < heap {
		for t.added <= (term-1)/k {
			t.advanceAdded()
		}
		term += t.added
		if term < 0 { // beyond 64 bits, and so beyond every heap
			return nil
		}
		if len(t.terms) == cap(t.terms) {
			if err := t.meter.Fits(termBytes * float64(len(t.terms))); err != nil {
				return err
			}
		}
		t.terms = append(t.terms, term)
		if err := t.meter.Step(termSteps); err != nil {
			return err
		}
	}
	return nil
}

// advanceAdded moves b on to the next term.
func (t *schwenk) advanceAdded() {
	if t.added <= t.moves.Times {
		t.added++
		return
	}
	t.added = t.terms[t.next]
	t.next++
}
