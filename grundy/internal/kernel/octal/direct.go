package octal

import (
	"bytes"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/relay"
	"github.com/sprague/sprague/grundy/internal/simd"
)

const (
	turn       = 8    // heaps that a worker takes at a time
	sharedFrom = 4096 // the heap from which a second worker pays
)

// A worker settles heaps one by one. It marks the values of some splits, which
// leaves few values missing, and hunts for those among the other splits.
type worker struct {
	rows   [turn]row
	marked int // how many splits to mark; it adapts, to keep the hunts few
}

// A row is what is known of one heap's options.
type row struct {
	seen   []byte
	marked int // the splits whose smaller part is up to this have been looked at
	gap    int // the least value that is not seen
}

// settle computes the heaps from..to, unless a value does not fit. Workers take
// turns: each does all that needs only finished heaps, then waits for the rest.
func (t *table[T]) settle(from, to int) (done int, fits bool) {
	workers := len(t.workers)
	if from < sharedFrom || t.splits == nil {
		workers = 1
	}
	t.mirror(from)
	// Only values below room can be marked, so the first that is not ends the round.
	room, r, fits := 2*t.room(), relay.New(from), true
	relay.Run(workers, func(w int) {
		me := t.workers[w]
		for start := from + w*turn; start < to; start += workers * turn {
			end, near := min(start+turn, to), workers*turn
			for n := start; n < end; n++ {
				t.prepare(me, &me.rows[n-start], n, near, room)
			}
			if !r.Wait(start) {
				return
			}
			for n := start; n < end; n++ {
				v := t.finish(&me.rows[n-start], n, from, near)
				if fits = v <= cells.Max[T](); fits {
					t.g[n] = T(v)
					t.mirror(n + 1)
				}
				if !fits || v >= room {
					r.Pass(t.mirrored)
					r.Stop()
					return
				}
			}
			r.Pass(end)
		}
	})
	return r.Done(), fits
}

// prepare looks at the splits of n whose smaller part is at least near.
func (t *table[T]) prepare(w *worker, r *row, n, near, room int) {
	r.seen = slices.Grow(r.seen[:0], room+1)[:room+1]
	clear(r.seen)
	r.marked, r.gap = near+max(w.marked, 64), 0
	for _, take := range t.splits {
		if last := min(r.marked, t.lastSmall(n-take)); last >= near {
			small, large := t.parts(n-take, near, last)
			markPairs(r.seen, small, large)
		}
		for _, rare := range t.rare {
			if other := n - take - int(rare.Size); int(rare.Size) >= near && other >= near && (other != int(rare.Size) || !t.code.Unequal) {
				r.seen[int(t.g[other])^int(rare.Code)] = 1
			}
		}
	}
	if hunts := t.advance(r, n, false); hunts > 16 {
		w.marked = min(w.marked+w.marked/16+8, n)
	} else {
		w.marked -= w.marked / 32
	}
}

func markPairs[T cells.Cell](seen []byte, a, b []T) {
	for ; len(a) >= 8 && len(b) >= 8; a, b = a[8:], b[8:] { // loads first, so that no store delays one
		p, q, r, s, t, u, v, w := a[0]^b[0], a[1]^b[1], a[2]^b[2], a[3]^b[3], a[4]^b[4], a[5]^b[5], a[6]^b[6], a[7]^b[7]
		seen[p], seen[q], seen[r], seen[s], seen[t], seen[u], seen[v], seen[w] = 1, 1, 1, 1, 1, 1, 1, 1
	}
	for i, x := range a {
		seen[x^b[i]] = 1
	}
}

// parts gives the values of both parts of rest, for smaller parts first..last.
func (t *table[T]) parts(rest, first, last int) (small, large []T) {
	return t.g[first : last+1], t.reversed[len(t.g)-1-rest+first:][:last+1-first]
}

// advance moves the row's gap up to the least value that is neither seen nor
// found by a hunt, and counts the hunts that found one. If resumed, the hunt
// for the value at the gap has failed before.
func (t *table[T]) advance(r *row, n int, resumed bool) (hunts int) {
	for ; ; hunts++ {
		skip := bytes.IndexByte(r.seen[r.gap:], 0)
		r.gap += skip
		if resumed && skip == 0 || r.gap == len(r.seen)-1 || r.gap > cells.Max[T]() || t.useful && t.common(n, r.gap) || !t.witness(n, r.gap, r.marked+1) {
			return hunts
		}
		r.seen[r.gap], resumed = 1, false
	}
}

// witness hunts for a split of n with a value, among smaller parts from first on.
func (t *table[T]) witness(n, value, first int) bool {
	return slices.ContainsFunc(t.splits, func(take int) bool { return t.hunt(n-take, value, first) > 0 })
}

// hunt is the smaller part of such a split of rest, or 0.
func (t *table[T]) hunt(rest, value, first int) int {
	if last := t.lastSmall(rest); first <= last {
		small, large := t.parts(rest, first, last)
		if i := simd.Hunt(small, large, T(value)); i >= 0 {
			return first + i
		}
	}
	return 0
}

// finish looks at the options that prepare could not, and returns n's value.
func (t *table[T]) finish(r *row, n, from, near int) int {
	if n < len(t.code.Digits) && t.code.Digits[n]&1 != 0 {
		r.seen[0] = 1
	}
	for _, take := range t.singles {
		if take < n {
			r.seen[t.g[n-take]] = 1
		}
	}
	for _, take := range t.splits {
		// Heaps of this round are in no census yet, and may be rare.
		if last := min(max(near-1, n-from), t.lastSmall(n-take)); last >= 1 {
			if !t.useful {
				last = min(last, near-1)
			}
			small, large := t.parts(n-take, 1, last)
			markPairs(r.seen, small, large)
		}
	}
	t.advance(r, n, true)
	return r.gap
}
