package prove

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	// mostStates is the most values that the bounded coordinates may have together.
	mostStates = 64
	// A rank is sought with coefficients up to mostWeight, and from −1, among at most mostRanks.
	mostWeight = 3
	mostRanks  = 5000
)

// The bounds and the rank are found by the reasoning of package relation, and then
// decided again as conditions of each proof.

// bounds are at least 0 at the positions that the laws are of.
func (r *Rules) bounds() (bounds relation.Region) {
	for c, most := range r.Most {
		if most != Unbounded {
			bounds = append(bounds, relation.Constant(most).Minus(relation.Unknown(c)))
		}
	}
	return bounds
}

// made is what is known where a move is made, as far as that is one region.
func (r *Rules) made(move relation.Move) relation.Region {
	facts := slices.Concat(r.layer.Facts(r.width), r.bounds(), move.Region)
	for _, region := range slices.Concat(r.layer.Stops, r.layer.Outside) {
		if len(region) == 1 && !r.layer.IsOpaque(region[0]) {
			facts = facts.And(region[0].Not())
		}
	}
	return facts
}

// findBounds keeps the states, and last, to the values that play from an opening may give them, if those are few.
func (r *Rules) findBounds() {
	r.Most = append(slices.Repeat([]int64{Unbounded}, r.game.Heaps), r.game.Start...)
	for changed := true; changed; {
		changed = false
		volume := int64(1)
		for c := r.width - 1; c >= r.game.Heaps; c-- {
			if r.Most[c] == Unbounded {
				continue
			}
			most := r.reach(c)
			if most >= mostStates || volume*(most+1) > mostStates {
				most = Unbounded
			}
			changed = changed || most != r.Most[c]
			r.Most[c] = most
			volume *= max(most+1, 1)
		}
	}
}

// Below is the rules for the positions whose heaps, but for one, are at most those of a corner. It is
// nil if those are too many, or play may leave them.
func (r *Rules) Below(corner game.Position, axis int) *Rules {
	below := *r
	below.Most = slices.Clone(r.Most)
	volume := int64(1)
	for c := range r.width {
		if c < r.game.Heaps && c != axis {
			below.Most[c] = corner[c]
		}
		volume *= max(min(below.Most[c], mostStates)+1, 1)
	}
	for c := range r.game.Heaps {
		if volume > mostStates || c != axis && below.reach(c) > corner[c] {
			return nil
		}
	}
	return &below
}

// reach is the most that a coordinate is after a move or before it, or else mostStates.
func (r *Rules) reach(c int) int64 {
	reach := r.Most[c]
	for _, move := range r.layer.Moves {
		for _, part := range partsOf(move) {
			most, bounded := r.made(move).Most(part[c])
			if !bounded {
				return mostStates
			}
			reach = max(reach, most)
		}
	}
	return reach
}

// findRank tries the sum of the heaps, and then other small multiples of the coordinates.
func (r *Rules) findRank() error {
	// A heap may have to outweigh all that the bounded coordinates can gain.
	heavy := int64(1)
	for _, most := range r.Most {
		heavy += mostWeight * max(most, 0)
	}
	made := make([]relation.Region, len(r.layer.Moves))
	for i, move := range r.layer.Moves {
		made[i] = r.made(move)
	}
	blamed := 0
	for _, weights := range r.weights() {
		for _, scale := range slices.Compact([]int64{1, heavy}) {
			var rank relation.Form
			for c, weight := range weights {
				if r.Most[c] == Unbounded {
					weight *= scale
				}
				rank = rank.Plus(weight, relation.Unknown(c))
			}
			passed := r.tryRank(rank, made)
			if passed == len(made) {
				return nil
			}
			blamed = max(blamed, passed)
		}
	}
	// Only the automata know what a bitwise term does.
	if slices.ContainsFunc(r.layer.Terms, func(term relation.Term) bool { return term.Operation != relation.Quotient }) {
		r.Rank = relation.Form{}
		for heap := range r.game.Heaps {
			r.Rank = r.Rank.Plus(1, relation.Unknown(heap))
		}
		return nil
	}
	const reason = "play is not shown to end: no sum of multiples of the coordinates falls with this move and all others"
	return &relation.Obstacle{Place: r.layer.Moves[blamed].Place, Reason: reason}
}

// weights lists those to try, the nearest to the sum of the heaps first.
func (r *Rules) weights() [][]int64 {
	all := [][]int64{append(slices.Repeat([]int64{1}, r.game.Heaps), make([]int64, r.width-r.game.Heaps)...)}
	seen := map[[relation.MaxCoordinates]int64]bool{}
	for i := 0; i < len(all) && len(all) < mostRanks; i++ {
		for c := range r.width {
			for _, change := range []int64{1, -1} {
				var next [relation.MaxCoordinates]int64
				copy(next[:], all[i])
				next[c] += change
				if next[c] >= -1 && next[c] <= mostWeight && !seen[next] {
					seen[next] = true
					all = append(all, next[:r.width])
				}
			}
		}
	}
	return all
}

// tryRank counts the moves, from the first on, with which a form falls and is bounded below.
// If that is all, it makes the rank of it.
func (r *Rules) tryRank(rank relation.Form, made []relation.Region) (passed int) {
	var depth int64
	for i, move := range r.layer.Moves {
		for _, part := range partsOf(move) {
			rises := made[i].And(rank.At(part).Minus(rank))
			if !rises.IsEmpty() && !rises.IsCoveredBy(r.layer.Stops) {
				return i
			}
		}
		most, bounded := made[i].Most(rank.Times(-1))
		if !bounded {
			return i
		}
		depth = max(depth, most)
	}
	r.Rank = rank.Shift(depth)
	return len(made)
}

// ending gives the conditions that play stays within the bounds, and ends.
func (t *Theory) ending() []Condition {
	somePart := func(fault func(part []relation.Form) relation.Region) logic.Formula {
		var each []logic.Formula
		for _, move := range t.layer.Moves {
			for _, part := range partsOf(move) {
				for _, f := range fault(part) {
					demand := func(c *clause, _ [][]relation.Form) { c.demand(f) }
					each = append(each, t.someOf([]relation.Move{move}, possibly, demand, nil))
				}
			}
		}
		return logic.And(t.Domain.Of(t.Position...), logic.Or(each...))
	}
	rises := func(part []relation.Form) relation.Region {
		return relation.Region{t.Rank.At(part).Minus(t.Rank), t.Rank.Not()}
	}
	const meaning = "The rank is not negative where there is a move, and falls with each."
	conditions := []Condition{t.condition("ends", meaning, somePart(rises))}
	if len(t.bounds()) == 0 {
		return conditions
	}
	leaves := func(part []relation.Form) relation.Region {
		return t.bounds().Map(func(bound relation.Form) relation.Form { return bound.At(part).Not() })
	}
	return append(conditions, t.condition("closed", "No move takes a state beyond its bound.", somePart(leaves)))
}
