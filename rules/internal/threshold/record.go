package threshold

import (
	"math"
	"slices"

	"github.com/sprague/sprague/rules/internal/ir"
)

// An aspect is what is watched of a node. Its outcomes are numbers.
type aspect int

const (
	// value is the number itself, as long as the tested positions give it at most fewValues.
	value aspect = iota
	// side is which side of a comparison is the larger, so that n*n == m is seen to be passed.
	side
	// choice is the argument that min, max or pick gives.
	choice
	// member is the length in bits of the member of a constant set, or whether it is the last.
	member
	// effect is whether an item gives a move, and if not, why.
	effect
)

// fewValues is the most values of an expression that has not begun to vary, as a
// quotient has not until the heaps reach twice the divisor.
const fewValues = timesToMeet

// A watchKey names one thing that is watched.
type watchKey struct {
	node   *ir.Node
	aspect aspect
	index  int // which link of a chain, and which entry of a tuple
}

// A watch has the outcomes of one aspect of one node.
type watch struct {
	key watchKey
	// met has those at tested positions, and unmet the others.
	met   []int64
	unmet []unmetOutcome
}

// An unmetOutcome has happened only far out.
type unmetOutcome struct {
	outcome int64
	// witnesses has the least sizes at which it did, ascending, up to leastWitnesses of them.
	witnesses []int64
}

// varies reports whether a further value would be nothing new.
func (w *watch) varies() bool { return w.key.aspect == value && len(w.met) > fewValues }

func (w *watch) noteTested(outcome int64) {
	if w.varies() || slices.Contains(w.met, outcome) {
		return
	}
	w.met = append(w.met, outcome)
	w.unmet = slices.DeleteFunc(w.unmet, func(u unmetOutcome) bool { return w.varies() || w.isMet(u.outcome) })
}

func (w *watch) isMet(outcome int64) bool { return slices.Contains(w.met, outcome) }

func (w *watch) noteFar(outcome, size int64) {
	if w.varies() || w.isMet(outcome) {
		return
	}
	i := slices.IndexFunc(w.unmet, func(u unmetOutcome) bool { return u.outcome == outcome })
	if i < 0 && w.key.aspect == value && len(w.unmet) > fewValues {
		// The new values are too many to be told apart, so the last entry stands for the rest.
		i = len(w.unmet) - 1
	}
	if i < 0 {
		i = len(w.unmet)
		w.unmet = append(w.unmet, unmetOutcome{outcome: outcome})
	}
	u := &w.unmet[i]
	place, known := slices.BinarySearch(u.witnesses, size)
	if !known && place < leastWitnesses {
		u.witnesses = slices.Insert(u.witnesses, place, size)
		u.witnesses = u.witnesses[:min(len(u.witnesses), leastWitnesses)]
	}
}

// A record has the watches of one subject, inner expressions before those around them.
type record struct {
	watches []*watch
	byKey   map[watchKey]*watch
}

func (r *record) watch(key watchKey) *watch {
	w := r.byKey[key]
	if w == nil {
		w = &watch{key: key}
		r.byKey[key] = w
		r.watches = append(r.watches, w)
	}
	return w
}

func (r *record) hasUnmet() bool {
	first, _ := r.firstUnmet(1)
	return first != nil
}

// firstUnmet is the watch that has an unmet outcome at the least size, among the
// outcomes with so many witnesses. It is nil if there is none.
func (r *record) firstUnmet(witnesses int) (first *watch, size int64) {
	size = math.MaxInt64
	for _, w := range r.watches {
		for _, u := range w.unmet {
			if len(u.witnesses) >= witnesses && u.witnesses[0] < size {
				first = w
				size = u.witnesses[0]
			}
		}
	}
	return first, size
}
