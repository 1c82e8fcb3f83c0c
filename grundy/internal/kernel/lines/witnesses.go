package lines

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	// mostWitnesses is how many are kept from one row to the next.
	mostWitnesses = 8
	// groupSize is how many losing positions are ruled out at once.
	groupSize = 64
)

// witnesses lists the losing positions that a cone may reach. The few that lately won a
// column are likely to win most of the next row too. Only a column that they leave is
// tested against the others.
type witnesses struct {
	preimage  *preimage
	positions []int
	// shares has, for each of them in turn, what it adds to each bound of the preimage.
	// largest has the largest of those for each group of them.
	shares, largest []int64
	// latest has the numbers of the positions that won last.
	latest []int
	// reach is by how many numbers an option may lie before its position.
	reach int
	// bases is scratch: the bounds in one column, without a share.
	bases []int64
}

func newWitnesses(g *grid, l *layers.Layer, k *striker) *witnesses {
	w := &witnesses{preimage: k.preimage}
	domain := l.Facts(len(g.size)).And(k.Region...)
	for c, option := range k.Option {
		most, bounded := domain.Most(relation.Unknown(c).Minus(option))
		if !bounded {
			most = math.MaxInt64
		}
		w.reach += int(max(min(most, int64(g.size[c])), 0)) * g.strides[c]
	}
	return w
}

func (w *witnesses) add(q []int64, position int) {
	bounds := w.preimage.bounds
	if len(w.positions)%groupSize == 0 {
		w.largest = append(w.largest, slices.Repeat([]int64{math.MinInt64}, len(bounds))...)
	}
	w.positions = append(w.positions, position)
	largest := w.largest[len(w.largest)-len(bounds):]
	for i := range bounds {
		share := bounds[i].base(q) - bounds[i].Base
		w.shares = append(w.shares, share)
		largest[i] = max(largest[i], share)
	}
}

// meets reports whether the shares at an index meet the bounds.
func (w *witnesses) meets(shares []int64, i int) bool {
	var signs int64
	for b, share := range shares[i*len(w.bases):][:len(w.bases)] {
		signs |= w.bases[b] + share
	}
	return signs >= 0
}

// bytes is the memory, with room to grow.
func (w *witnesses) bytes() float64 { return 16 * float64(len(w.positions)+len(w.shares)) }

func (s *sieve) strikeByWitnesses(k *striker, struck *marks) {
	for _, position := range k.witnesses.latest {
		s.strikeToPosition(k, struck, position)
	}
}

// findWitness reports whether the cone of a column has a losing position. Having found one, it
// goes on with the column after those that this wins, so that the next row starts with the best.
func (s *sieve) findWitness(k *striker, struck *marks, column int) bool {
	w := k.witnesses
	var found []int
	w.lookFrom(column)
	first, _ := slices.BinarySearch(w.positions, s.row*s.width+column-w.reach)
	for i := first; i < len(w.positions) && column < k.guard.To; i++ {
		s.work += 2 * len(w.bases)
		if i%groupSize == 0 && !w.meets(w.largest, i/groupSize) {
			i += groupSize - 1
			continue
		}
		if !w.meets(w.shares, i) {
			continue
		}
		s.strikeToPosition(k, struck, w.positions[i])
		if next := struck.nextGap(column); next > column {
			found = append(found[:min(len(found), 1)], w.positions[i]) // the first, and the last
			column = next
			w.lookFrom(column)
		}
	}
	for _, position := range found {
		w.latest = append(slices.DeleteFunc(w.latest, func(other int) bool { return other == position }), position)
	}
	w.latest = w.latest[max(len(w.latest)-mostWitnesses, 0):]
	return found != nil
}

func (w *witnesses) lookFrom(column int) {
	w.bases = w.bases[:0]
	for i := range w.preimage.bounds {
		w.bases = append(w.bases, w.preimage.bounds[i].At(column))
	}
}
