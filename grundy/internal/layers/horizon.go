package layers

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/linear"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/internal/integer"
)

// longestModulus bounds the period of the rules themselves.
const longestModulus = 1 << 24

// heap is the unknown of a game's one heap.
const heap = 0

// A Horizon says that the rules of one heap repeat. From the heap From on, whether a
// position is in the game, and what its moves are, depends only on its state and on the heap
// modulo Modulus. Each of those moves takes at most Take, or leads to a heap below From.
type Horizon struct {
	From, Take, Modulus int64
	// Codes has the take-and-break codes that apply at heaps however large.
	Codes []shape.TakeAndBreak
}

// Horizon finds one for the layers of a game with one heap, which no move may raise.
func (s *System) Horizon() (Horizon, bool) {
	h := Horizon{Take: 1, Modulus: 1}
	for _, l := range s.Layers {
		facts := l.Facts(1)
		for _, region := range slices.Concat(l.Outside, l.Stops) {
			if !h.ends(facts.And(region...)) && !h.settles(l, facts, region, shift{}) {
				return h, false
			}
		}
		for i, move := range l.Moves {
			lowers := !move.IsLinear() || s.neverRaises(l, i, relation.Unknown(heap), nil)
			if !lowers || !h.ends(s.Domain(l, i)) && !h.repeats(l, s.Domain(l, i), move) {
				return h, false
			}
		}
	}
	return h, max(h.From, h.Take) < game.MostSize/4
}

// ends reports whether a region has no heap beyond some bound, and puts From after that.
func (h *Horizon) ends(region relation.Region) bool {
	most, bounded := region.Most(relation.Unknown(heap))
	if bounded {
		h.From = max(h.From, min(most, game.MostSize)+1)
	}
	return bounded
}

// A shift says that as the heap grows by period, a variable grows by change. The zero shift has no variable.
type shift struct {
	variable       int
	period, change int64
}

// repeats reports whether a move stays near its heap, or else near 0, and is the same after a period.
func (h *Horizon) repeats(l *Layer, domain relation.Region, move relation.Move) bool {
	facts := l.Facts(1)
	switch {
	case move.Code != nil:
		h.Codes = append(h.Codes, *move.Code)
		return h.settles(l, facts, move.Region, shift{})
	case move.Takes != nil:
		h.Take = max(h.Take, move.MostTaken)
		h.From = max(h.From, move.MostTaken)
		return move.MostTaken > 0 && h.settles(l, facts, move.Region, shift{})
	}
	// The distance is what must be the same after a period.
	option := move.Option[heap]
	distance := relation.Unknown(heap).Minus(option)
	most, bounded := domain.Most(distance)
	if bounded {
		h.Take = max(h.Take, most)
	} else {
		distance = option
		most, bounded = domain.Most(distance)
		h.From = max(h.From, min(most, game.MostSize)+1)
	}
	by, found := h.shiftKeeping(l, distance, move.Variables())
	near := facts.And(distance, relation.Constant(most).Minus(distance))
	return bounded && found && h.settles(l, near, move.Region, by)
}

// shiftKeeping finds how a move's variable must grow with the heap for a form to stay the same.
func (h *Horizon) shiftKeeping(l *Layer, f relation.Form, variables []int) (shift, bool) {
	period, drift, ok := linear.Drift(l.Layer, f, heap)
	if !ok || len(variables) == 0 {
		return shift{}, ok && drift == 0 && h.include(period)
	}
	coefficient := f.Coefficient(variables[0])
	if coefficient == 0 || len(variables) > 1 {
		return shift{}, false
	}
	times := max(coefficient, -coefficient) / integer.GCD(coefficient, drift)
	by := shift{variable: variables[0], period: period * times, change: -drift * times / coefficient}
	return by, h.include(by.period)
}

// settles reports whether each form of a region, given some facts, comes to repeat. One
// that drifts has one sign in the end.
func (h *Horizon) settles(l *Layer, facts, region relation.Region, by shift) bool {
	for _, f := range region {
		period, drift, ok := linear.Drift(l.Layer, f, heap)
		if !ok {
			return false
		}
		total := relation.Constant(drift)
		if by.period > 0 {
			total = total.Times(by.period).Plus(period, relation.Constant(by.change).Times(f.Coefficient(by.variable)))
		}
		switch {
		case !total.IsConstant():
			return false
		case total.Constant > 0:
			ok = h.ends(facts.And(f.Not()))
		case total.Constant < 0:
			ok = h.ends(facts.And(f))
		default:
			ok = h.include(period)
		}
		if !ok {
			return false
		}
	}
	return true
}

// include makes the modulus a multiple of a period, unless that is too long.
func (h *Horizon) include(period int64) bool {
	if period > longestModulus {
		return false
	}
	h.Modulus = linear.LCM(h.Modulus, period)
	return h.Modulus <= longestModulus
}
