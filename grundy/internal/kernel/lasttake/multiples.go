package lasttake

import (
	"math"
	"sort"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// Multiples is the theorem for a limit of k times the last take (Schwenk).
// Let the sequence start at 1, and let each term be the previous one, a, plus
// the least term b with k·b ≥ a. Write a heap greedily as a sum of its terms.
// The winning takes are the sums of the smallest few of those, in as far as
// the limit allows them, and the next term is more than k times as large.
type Multiples struct {
	K     int64
	terms []int64 // those above K+1, below which every number is a term
	least int64   // the latest b
	index int     // of the first of terms above least
}

// Takes lists the winning takes from a heap under no limit, ascending.
func (t *Multiples) Takes(m *meter.Meter, heap int64) (takes []int64, err error) {
	if err := t.extend(m, heap); err != nil {
		return nil, err
	}
	var parts []int64
	for rest := heap; rest > 0; rest -= parts[len(parts)-1] {
		part := min(rest-1, t.K) + 1
		if i := sort.Search(len(t.terms), func(i int) bool { return t.terms[i] > rest }); i > 0 {
			part = t.terms[i-1]
		}
		parts = append(parts, part)
	}
	var take int64
	for i := len(parts) - 1; i >= 0; i-- {
		if take += parts[i]; i == 0 || (parts[i-1]-1)/t.K >= take {
			takes = append(takes, take)
		}
	}
	return takes, nil
}

func (t *Multiples) extend(m *meter.Meter, heap int64) error {
	a := min(t.K, math.MaxInt64-1) + 1
	if len(t.terms) > 0 {
		a = t.terms[len(t.terms)-1]
	}
	for a < heap {
		for t.least <= (a-1)/t.K {
			if t.least++; t.least-1 > t.K {
				t.least, t.index = t.terms[t.index], t.index+1
			}
		}
		if a += t.least; a < 0 {
			break
		}
		if len(t.terms) == cap(t.terms) {
			if err := m.Fits(24 * float64(len(t.terms))); err != nil {
				return err
			}
		}
		t.terms = append(t.terms, a)
		if err := m.Step(6); err != nil {
			return err
		}
	}
	return nil
}
