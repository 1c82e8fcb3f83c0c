package plan

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel/kernels"
	"github.com/sprague/sprague/grundy/internal/linear"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// largeSlice is the least number of positions for which it pays to read the rule again.
const largeSlice = 1 << 12

// bySlices treats a coordinate that no move changes as a parameter. Each of its values
// gives a game of the other coordinates, with a ladder of its own.
type bySlices struct {
	game     *game.Game
	meter    *meter.Meter
	relation relation.Relation
	// parameters is nil if the game has none.
	parameters, others []int

	ladders map[string]*ladder // by the values of the parameters
	latest  *ladder
}

func newBySlices(shaped *game.Game, m *meter.Meter) bySlices {
	described, ok := shaped.Shape.(relation.Relation)
	if !ok {
		return bySlices{}
	}
	b := bySlices{game: shaped, meter: m, relation: described, ladders: map[string]*ladder{}}
	for c := range shaped.Width {
		if described.Unchanged(c) {
			b.parameters = append(b.parameters, c)
		} else {
			b.others = append(b.others, c)
		}
	}
	if len(b.others) == 0 || b.others[0] >= shaped.Heaps { // no heap would be left
		return bySlices{}
	}
	return b
}

// project keeps some coordinates of a box.
func project(box game.Box, coordinates []int) game.Box {
	var part game.Box
	for i, c := range coordinates {
		part.Least = append(part.Least, box.Least[c])
		part.Most = append(part.Most, box.Most[c])
		if slices.Contains(box.Axes, c) {
			part.Axes = append(part.Axes, i)
		}
	}
	return part
}

// entriesBySlices fits one slice, or several that are large. A position in a small table
// is left to a kernel for all the slices at once, as a batch may have any number of them.
func (b *bySlices) entriesBySlices(r Request) (*Source, error) {
	if b.parameters == nil {
		return nil, meter.ErrUnfit
	}
	values := project(r.Box, b.parameters)
	inner := r
	inner.Box = project(r.Box, b.others)
	count := values.Volume()
	switch {
	case r.Purpose == Solving && tableVolume(b.game, r.Box) < largeTable:
		return nil, meter.ErrUnfit
	case count > 1 && (r.Purpose == Proving || inner.Box.Volume() < largeSlice || count > largeTable):
		return nil, meter.ErrUnfit
	case count > 1:
		inner.Purpose = Listing
		if err := b.meter.Fits(r.Box.Volume()); err != nil {
			return nil, err
		}
	}
	var sources []*Source
	value := values.Start()
	for more := true; more; more = values.Next(value) {
		b.latest = b.ladderOf(value)
		source, err := b.latest.answer(inner)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return b.joined(r, values, sources), nil
}

func (b *bySlices) ladderOf(value game.Position) *ladder {
	key := fmt.Sprint(value)
	if l, ok := b.ladders[key]; ok {
		return l
	}
	known := slices.Repeat([]int64{relation.Free}, b.game.Width)
	slice := &game.Game{Misere: b.game.Misere, Unordered: b.game.Unordered, Heaps: b.game.Heaps, Width: len(b.others)}
	for i, c := range b.parameters {
		known[c] = value[i]
		if c < b.game.Heaps {
			slice.Heaps--
		}
	}
	fixed := linear.Fix(b.relation, known)
	slice.Shape = fixed
	if slice.Width == 1 {
		if interval, ok := linear.AsInterval(fixed); ok {
			slice.Shape = interval
		}
	}
	b.ladders[key] = newLadder(slice, b.meter, kernels.New(slice, b.meter, false))
	return b.ladders[key]
}

// joined reads each position from the source of its slice.
func (b *bySlices) joined(r Request, values game.Box, sources []*Source) *Source {
	first := sources[0]
	whole := &Source{Content: first.Content, Basis: first.Basis, Method: first.Method, CheckedTo: first.CheckedTo}
	for _, source := range sources {
		whole.Basis = game.Weaker(whole.Basis, source.Basis)
		if source.Content != whole.Content {
			whole.Content = r.Content
		}
	}
	if r.Purpose == Proving {
		whole.Period = first.Period
	}
	rest := make(game.Position, len(b.others))
	find := func(p game.Position) *Source {
		for i, c := range b.others {
			rest[i] = p[c]
		}
		var index int64
		for i, c := range b.parameters {
			index = index*(values.Most[i]-values.Least[i]+1) + p[c] - values.Least[i]
		}
		return sources[index]
	}
	whole.At = func(p game.Position) (int64, error) { return find(p).At(rest) }
	if first.MovesTo != nil && r.Purpose == Solving {
		whole.MovesTo = func(p game.Position, entry int64, yield func(game.Position) bool) error {
			return find(p).MovesTo(rest, entry, func(part game.Position) bool { return yield(b.inSliceOf(p, part)) })
		}
	}
	if len(sources) == 1 && len(b.others) == 1 && first.Counter != nil {
		whole.Counter = first.Counter
		whole.CountedAxis = b.others[0]
	}
	return whole
}

// inSliceOf is the position with the parameters of p, and these other coordinates.
func (b *bySlices) inSliceOf(p, rest game.Position) game.Position {
	position := slices.Clone(p)
	for i, c := range b.others {
		position[c] = rest[i]
	}
	return position
}
