package prove

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// This file has what a law that holds tells of the game.

// Content is game.Outcomes unless the law gives all values.
func (l *Law) Content() game.Content {
	if l.Graph == nil {
		return game.Outcomes
	}
	return game.Values
}

// Main is the predicate that the law states: its graph, or else its last set.
func (l *Law) Main() *logic.Predicate {
	if l.Graph == nil {
		return l.Sets[len(l.Sets)-1]
	}
	return l.Graph
}

// Covers reports whether the law speaks of the positions up to a corner, as far as they are in the game.
func (r *Rules) Covers(corner game.Position) bool {
	for c, most := range r.Most {
		if most != Unbounded && corner[c] > most {
			return false
		}
	}
	return !r.game.HasFirst || !r.game.HasLast || corner[r.width-1] == 0 || corner[r.width-2] == 0
}

// At is the entry of a position that the law covers.
func (l *Law) At(p game.Position) (int64, error) {
	if l.Graph == nil && l.Accepts(l.Sets[0].Automaton(l.Algebra), p) {
		return 0, nil
	}
	if l.Graph != nil {
		if value, found := l.Image(l.Graph.Automaton(l.Algebra), p); found {
			return value, nil
		}
	}
	switch {
	case !l.Accepts(l.Domain.Automaton(l.Algebra), p):
		return game.Outside, nil
	case l.Graph != nil:
		return 0, &meter.LimitError{Reason: fmt.Sprintf("the value of %v is too large for 64 bits", l.game.Shown(p))}
	}
	return 1, nil
}

// resume lets the algebra go on after a question that met a limit, whose error it returns.
func (l *Law) resume() error {
	err := cmp.Or(l.Err, l.Obstacle)
	l.Err = nil
	l.Obstacle = nil
	return err
}

// MovesTo visits the options of p that have an entry, each as its parts: for each number of parts, the first so
// many from the largest down. It reports whether there are surely no others.
func (l *Law) MovesTo(p game.Position, entry int64, most int, visit func(parts []game.Position)) (all bool, err error) {
	all = true
	for count := range mostParts + 1 {
		hasCount := func(move relation.Move) bool { return len(partsOf(move)) == count }
		if !slices.ContainsFunc(l.layer.Moves, hasCount) {
			continue
		}
		sure, unsure := l.listers(count)
		if sure == nil {
			all = false
			continue
		}
		numbers := slices.Concat(p, []int64{entry}, slices.Repeat([]int64{automaton.Free}, count*l.width))
		visited := 0
		isWhole := l.Each(sure, numbers, automaton.Descending, func(tuple []int64) bool {
			parts := game.Position(slices.Clone(tuple[l.width+1:]))
			visit(slices.Collect(slices.Chunk(parts, l.width)))
			visited++
			return visited < most
		})
		if unsure != nil && isWhole {
			isWhole = l.Each(unsure, numbers, automaton.Descending, func([]int64) bool { return false })
		}
		all = all && isWhole
	}
	return all, l.resume()
}

// listers gives the automata of the moves to so many parts that are sure, and that are in doubt if any are. They
// are nil if that is too much work.
func (l *Law) listers(count int) (sure, unsure *automaton.DFA) {
	const listerEffort = 200_000_000
	if slices.Contains(l.unlisted, count) || l.Err != nil {
		return nil, nil
	}
	err := l.Meter.Within(listerEffort, func() error {
		sure = l.winningMoves(count, surely).Automaton(l.Algebra)
		if l.Doubt() != "" {
			unsure = l.once(fmt.Sprint("unsure", count), func() *logic.Predicate {
				may := l.winningMoves(count, possibly)
				isSure := l.winningMoves(count, surely).Of(may.Parameters...)
				return logic.Define("", may.Parameters, logic.And(may.Of(may.Parameters...), logic.Not(isSure)))
			}).Automaton(l.Algebra)
		}
		return l.resume()
	})
	if err != nil {
		l.unlisted = append(l.unlisted, count)
		return nil, nil
	}
	return sure, unsure
}

// winningMoves holds of a position, an entry, and the parts of an option that has it.
func (l *Law) winningMoves(count int, s side) *logic.Predicate {
	name := l.name(fmt.Sprint("winning", count), s)
	return l.once(name, func() *logic.Predicate {
		free := []int{Value}
		for track := range count * l.width {
			free = append(free, firstOption+track)
		}
		isOfOtherCount := func(move relation.Move) bool { return len(partsOf(move)) != count }
		moves := slices.DeleteFunc(slices.Clone(l.layer.Moves), isOfOtherCount)
		demand := func(c *clause, parts [][]relation.Form) {
			var tracks [][]relation.Form
			for i, part := range parts {
				tracks = append(tracks, nil)
				for coordinate, f := range part {
					track := relation.Unknown(firstOption + i*l.width + coordinate)
					c.equate(track, f)
					tracks[i] = append(tracks[i], track)
				}
			}
			if l.Graph != nil {
				ofValue(l.Graph, Value)(c, tracks)
			} else {
				into(l.Sets[0])(c, tracks)
			}
		}
		return logic.Define(name, slices.Concat(l.Position, free), l.someOf(moves, s, demand, free))
	})
}
