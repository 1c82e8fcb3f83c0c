package octal

import (
	"bytes"
	"slices"

	"github.com/sprague/sprague/grundy/internal/relay"
	"github.com/sprague/sprague/grundy/internal/simd"
)

const (
	turn       = 16   // heaps that a worker takes at a time
	sharedFrom = 4096 // the heap from which a second worker pays
)

// Marking a split costs more than passing it in a search, but a search finds
// one value only. So a worker marks more splits after a heap that needed many
// searches, and otherwise slowly fewer.
const (
	leastMarked  = 64
	manySearches = 16
	manyIfSifted = 2  // where marking is quick
	growthShare  = 16 // the number grows by this fraction of itself,
	leastGrowth  = 8  // and by this much more, so that it can leave 0
	decayShare   = 32 // it shrinks by this fraction
)

// A worker computes heaps one by one. It marks the values of some splits, which
// leaves few values missing, and searches for those among the other splits.
type worker struct {
	rows   [turn]row
	marked int // how many splits to mark
	sieve  simd.Sieve
}

// A row is what is known of one heap's options.
type row struct {
	takes   // of the heap
	scratch takes
	seen    []byte // 1 for each value of an option
	room    int    // the values from this on are not marked
	marked  int    // the splits whose smaller part is up to this have been looked at
	gap     int    // the least value that is not seen
}

// computeDirectly computes the heaps from..to. It stops early before a value
// that does not fit a cell, or after one that is too large to mark. Workers take
// turns: each does all that needs only finished heaps, then waits for the rest.
func (t *table[T]) computeDirectly(from, to int) (done int, fits bool) {
	workers := len(t.workers)
	if from < sharedFrom || t.splits == nil {
		workers = 1
	}
	room := t.room()       // only values below this can be marked
	near := workers * turn // a heap this close below another may not be finished
	finished := relay.New(from)
	fits = true
	relay.Run(workers, func(id int) {
		w := t.workers[id]
		for start := from + id*turn; start < to; start += workers * turn {
			end := min(start+turn, to)
			for n := start; n < end; n++ {
				t.prepare(w, &w.rows[n-start], n, near, room)
			}
			if !finished.Wait(start) {
				return
			}
			for n := start; n < end; n++ {
				value := t.finish(w, &w.rows[n-start], n, from, near)
				fits = value <= t.largest
				if !fits {
					stopAt(finished, n)
					return
				}
				t.set(n, value)
				if value >= room {
					stopAt(finished, n+1)
					return
				}
			}
			finished.Pass(end)
		}
	})
	return finished.Done(), fits
}

func stopAt(finished *relay.Relay, done int) {
	finished.Stop() // first, so that no worker takes done for its turn
	finished.Pass(done)
}

// set stores the value of a heap, or its blank.
func (t *table[T]) set(n, value int) {
	t.g[n] = T(value)
	if t.isOutside(n) {
		t.g[n] = blank[T]()
	}
}

// prepare looks at the splits of n whose smaller part is at least near.
func (t *table[T]) prepare(w *worker, r *row, n, near, room int) {
	if t.isOutside(n) {
		return
	}
	r.takes = t.takesAt(n, &r.scratch)
	r.room = room
	length := t.span(max(room, simd.Page) + 1)
	r.seen = slices.Grow(r.seen[:0], length)[:length]
	clear(r.seen[:room])
	if t.outside != nil { // finish settles 0
		r.seen[0] = 1
	}
	r.marked = near + max(w.marked, leastMarked)
	r.gap = 0
	for _, take := range r.splits {
		last := min(r.marked, t.lastSmall(n-take))
		if last >= near {
			small, large := t.parts(n-take, near, last)
			simd.MarkPairs(r.seen, r.room, small, large, &w.sieve)
		}
		for _, rare := range t.rare {
			size := int(rare.Size)
			other := n - take - size
			if size >= near && other >= near && (other != size || !t.unequal) {
				r.seen[int(t.g[other])^int(rare.Code)] = 1
			}
		}
	}
	searches := t.advance(r, n, false)
	if searches > manySearches || searches > manyIfSifted && simd.Sifts[T](room) {
		w.marked = min(w.marked+w.marked/growthShare+leastGrowth, n)
	} else {
		w.marked -= w.marked / decayShare
	}
}

// finish looks at the options that prepare could not, and returns n's value.
func (t *table[T]) finish(w *worker, r *row, n, from, near int) int {
	if t.isOutside(n) || t.outside != nil && !t.reachesZero(r, n) {
		return 0
	}
	if n < t.digits && t.takesAll(n) {
		r.seen[0] = 1
	}
	for _, take := range r.singles {
		if take < n {
			r.seen[t.g[n-take]] = 1
		}
	}
	farthest := near - 1
	if t.sparse { // the heaps of this round are in no census yet, and may be rare
		farthest = max(farthest, n-from)
	}
	for _, take := range r.splits {
		last := min(farthest, t.lastSmall(n-take))
		if last >= 1 {
			small, large := t.parts(n-take, 1, last)
			simd.MarkPairs(r.seen, r.room, small, large, &w.sieve)
		}
	}
	t.advance(r, n, true)
	return r.gap
}

// reachesZero reports whether an option of n has the value 0. Marks cannot tell
// that from a split into two blanks.
func (t *table[T]) reachesZero(r *row, n int) bool {
	leavesZero := func(take int) bool { return take < n && t.g[n-take] == 0 }
	return t.takesAll(n) || slices.ContainsFunc(r.singles, leavesZero) || t.hasWitness(r, n, 0, 1)
}

// advance moves the row's gap up to the least value that is neither seen nor
// found by a search, and counts the searches that found one. If resumed, the
// search for the value at the gap has failed before.
func (t *table[T]) advance(r *row, n int, resumed bool) (searches int) {
	r.seen[r.room] = 0 // where the gap stops at the latest
	for ; ; searches++ {
		skip := bytes.IndexByte(r.seen[r.gap:], 0)
		r.gap += skip
		switch {
		case resumed && skip == 0:
			return searches
		case r.gap == r.room || r.gap > t.largest: // no xor of two values is so large
			return searches
		case t.sparse && t.common(n, r.gap): // it needs a rare part, and those splits are all marked
			return searches
		case !t.hasWitness(r, n, r.gap, r.marked+1):
			return searches
		}
		r.seen[r.gap] = 1
		resumed = false
	}
}

// hasWitness reports whether a split of n has a value, among smaller parts from first on.
func (t *table[T]) hasWitness(r *row, n, value, first int) bool {
	return slices.ContainsFunc(r.splits, func(take int) bool {
		return t.findSplit(n-take, value, first, t.lastSmall(n-take)) > 0
	})
}
