// Package lasttake is the kernel for games in which the last take limits the
// next. The limit must never fall as the last take grows, or the answer is
// [meter.ErrUnfit].
package lasttake

import (
	"math"
	"sort"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// Never is the least winning take of heap 0, which has none.
const Never = math.MaxInt64

// limits gives the limit after each take, up to the size of the table.
type limits struct {
	shape.LastTake
	known []int64 // for takes from 1 up
}

func (l *limits) after(take int64) (int64, error) {
	if l.Times > 0 {
		return min(take, 1<<31) * min(l.Times, 1<<31), nil
	}
	for int64(len(l.known)) < take {
		limit, err := l.Limit(int64(len(l.known)) + 1)
		if err != nil {
			return 0, err
		} else if n := len(l.known); n > 0 && limit < l.known[n-1] {
			return 0, meter.ErrUnfit
		}
		l.known = append(l.known, min(limit, 1<<62))
	}
	return l.known[take-1], nil
}

// Least visits each heap below n with its least winning take. That decides
// the heap under every limit: it loses exactly if the limit is less.
//
// A heap m is a winning target from n if its own least winning take is beyond
// the limit after n-m. Once it is not, it never is again, so the candidates
// form a stack, whose top gives the least take.
func Least(m *meter.Meter, s shape.LastTake, n int, visit func(heap int, take int64) error) error {
	if n > 1<<31 {
		return &meter.LimitError{Reason: "the kernel for a limit set by the last take stops at heap 2^31"}
	}
	type target struct{ heap, take int64 }
	l, stack := limits{LastTake: s}, []target{{0, Never}}
	err := visit(0, Never)
	for heap := int64(1); heap < int64(n) && err == nil; heap++ {
		var take, limit int64
		for ; ; stack = stack[:len(stack)-1] {
			top := stack[len(stack)-1]
			take = heap - top.heap
			if limit, err = l.after(take); err != nil {
				return err
			} else if top.take > limit {
				break
			}
		}
		stack = append(stack, target{heap, take})
		if err = visit(int(heap), take); err == nil && heap&0xffff == 0 {
			if err = m.Tick(int(heap)); err == nil {
				err = m.Fits(float64(32*len(stack) + 16*len(l.known)))
			}
		}
	}
	return err
}

// Stairs holds the Grundy values of each heap under every limit. As the limit
// rises the value only climbs, so a heap keeps just the limits where it does.
type Stairs [][]step

type step struct{ limit, value int32 }

// Value is the Grundy value of a heap from which at most limit may be taken.
func (s Stairs) Value(heap, limit int64) int64 {
	steps := s[heap]
	if i := sort.Search(len(steps), func(i int) bool { return int64(steps[i].limit) > limit }); i > 0 {
		return int64(steps[i-1].value)
	}
	return 0
}

// Values computes the stairs of the heaps below n, in quadratic time.
func Values(m *meter.Meter, s shape.LastTake, n int) (Stairs, error) {
	if err := m.Fits(48 * float64(n)); err != nil {
		return nil, err
	}
	l, stairs := limits{LastTake: s}, make(Stairs, n)
	after := make([]int32, n+1)
	// Each heap has a cursor at the limit that the current heap would leave it.
	type cursor struct{ value, next, passed int32 }
	cursors, seen, bytes := make([]cursor, n), make([]int32, n+2), 0
	for heap := range n {
		limit, err := l.after(int64(heap) + 1)
		if after[heap+1] = int32(max(min(limit, math.MaxInt32-1), 0)); err == nil && heap&0xff == 0 {
			if err = m.Tick(heap); err == nil {
				err = m.Fits(float64(bytes))
			}
		}
		if err != nil {
			return nil, err
		}
		var mex int32
		for take := 1; take <= heap; take++ {
			c := &cursors[heap-take]
			for c.next <= after[take] {
				steps := stairs[heap-take]
				if c.next = math.MaxInt32; int(c.passed) < len(steps) {
					if next := steps[c.passed]; next.limit <= after[take] {
						c.value, c.next, c.passed = next.value, 0, c.passed+1
					} else {
						c.next = next.limit
					}
				}
			}
			if seen[c.value] = int32(heap); c.value == mex {
				for seen[mex] == int32(heap) {
					mex++
				}
				stairs[heap] = append(stairs[heap], step{int32(take), mex})
			}
		}
		bytes += 8 * cap(stairs[heap])
	}
	return stairs, nil
}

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
