// Package layers prepares a relation for the kernels, so that none of them needs to
// know how a guard, a stop, a require or a state was written.
//
// It reads a layer for each state that play can reach from a box. It finds a table
// that no move leaves, and an order of its axes in which each option comes before
// its position. And it evaluates forms and regions along the rows of that table.
package layers

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/linear"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// mostLayers is the most values that the states may have together.
const mostLayers = 128

// A Layer is the rule for the heaps, at one value of the other coordinates.
type Layer struct {
	*relation.Layer
	// written is the layer as it was read, for the heaps as they stand.
	written *relation.Layer
	State   []int64
	// To has the index of the layer that each move leads to.
	To []int
}

// A System is the layers of a game within a table.
type System struct {
	// Layers has each after those that it reaches without changing a heap.
	Layers []*Layer
	// Size is the extent of each axis, of which there is one for each heap.
	Size []int
	// Frame gives the heaps and states of a position by those of the table. It is
	// nil if they are the same.
	Frame linear.Frame
	// shear, if there is one, is applied before the frame.
	shear *linear.Shear
	// Signature is equal in two systems whose tables agree wherever both have an entry.
	Signature []int64
}

// Heaps is the number of axes.
func (s *System) Heaps() int { return len(s.Size) }

// HasOwnAxes reports whether the axes are other than the heaps as they stand.
func (s *System) HasOwnAxes() bool { return s.Frame != nil || s.shear != nil }

// Width is the number of coordinates.
func (s *System) Width() int { return s.Heaps() + len(s.Layers[0].State) }

// LayerOf is the index of the layer with a state, or -1.
func (s *System) LayerOf(state []int64) int {
	if len(state) == 0 {
		return 0
	}
	return slices.IndexFunc(s.Layers, func(l *Layer) bool { return slices.Equal(l.State, state) })
}

// A Reader reads the layers of one game, each only once.
type Reader struct {
	game     *game.Game
	relation relation.Relation
	read     []reading
	// latest is the system for these states, if it is the same for any size.
	latest *System
	states game.Box
}

type reading struct {
	state []int64
	layer *relation.Layer
	err   error
}

// NewReader returns the reader for a game that Game.Shaped gave, or nil if its shape is no relation.
func NewReader(g *game.Game) *Reader {
	described, ok := g.Shape.(relation.Relation)
	if !ok {
		return nil
	}
	return &Reader{game: g, relation: described}
}

// System gives the layers for the heaps below size, and the states of a box. Its
// error is a *relation.Obstacle, unless a limit was met.
func (r *Reader) System(size []int, states game.Box) (*System, error) {
	if r.latest != nil && slices.Equal(states.Least, r.states.Least) && slices.Equal(states.Most, r.states.Most) {
		s := *r.latest
		s.Size = slices.Clone(size)
		return &s, nil
	}
	s, raises, err := r.arranged(size, states, nil)
	if _, isObstacle := errors.AsType[*relation.Obstacle](err); isObstacle && raises {
		s = r.sheared(size, states)
	}
	if s == nil {
		return nil, err
	}
	for _, l := range s.Layers {
		s.Signature = append(s.Signature, l.State...)
	}
	if !raises {
		r.latest = s
		r.states = game.Box{Least: slices.Clone(states.Least), Most: slices.Clone(states.Most)}
	}
	return s, nil
}

// arranged gives a closed and ordered system, after a shear if there is one. It reports
// whether a move may raise a heap.
func (r *Reader) arranged(size []int, states game.Box, shear *linear.Shear) (s *System, raises bool, err error) {
	s, err = r.Reach(states)
	if err != nil {
		return nil, false, err
	}
	s.Size = slices.Clone(size)
	if r.game.Unordered {
		s.arrangeOptions()
	}
	if shear != nil && !s.applyShear(*shear) {
		return nil, true, &relation.Obstacle{Reason: "a move may raise this sum of the heaps"}
	}
	raises, err = s.close()
	if err == nil {
		err = s.order()
	}
	if err != nil {
		return nil, raises, err
	}
	return s, raises, nil
}

// Reach gives the layers that play reaches from some states, in no order and for no table.
func (r *Reader) Reach(states game.Box) (*System, error) {
	tooMany := &relation.Obstacle{Reason: fmt.Sprintf("the states have more than %d values together", mostLayers)}
	if states.Volume() > mostLayers {
		return nil, tooMany
	}
	s := &System{Size: make([]int, r.game.Heaps)}
	state := states.Start()
	for more := true; more; more = states.Next(state) {
		s.Layers = append(s.Layers, &Layer{State: slices.Clone(state)})
	}
	for i := 0; i < len(s.Layers); i++ {
		l := s.Layers[i]
		read, err := r.layer(l.State)
		if err != nil {
			return nil, err
		}
		own := *read // the system changes its lists
		l.Layer = &own
		l.written = read
		l.Moves = slices.Clone(l.Moves)
		for _, move := range l.Moves {
			l.To = append(l.To, s.addLayer(move.Option[s.Heaps():]))
		}
		if len(s.Layers) > mostLayers {
			return nil, tooMany
		}
	}
	s.keepInside()
	return s, nil
}

// addLayer is the index of the layer with a state, which it adds if there is none.
func (s *System) addLayer(forms []relation.Form) int {
	state := make([]int64, len(forms))
	for i, f := range forms {
		state[i] = f.Constant
	}
	if i := s.LayerOf(state); i >= 0 {
		return i
	}
	s.Layers = append(s.Layers, &Layer{State: state})
	return len(s.Layers) - 1
}

func (r *Reader) layer(state []int64) (*relation.Layer, error) {
	i := slices.IndexFunc(r.read, func(old reading) bool { return slices.Equal(old.state, state) })
	if i >= 0 {
		return r.read[i].layer, r.read[i].err
	}
	known := append(slices.Repeat([]int64{relation.Free}, r.game.Heaps), state...)
	layer, err := r.relation.Read(known)
	if err == nil {
		dropIdleMoves(layer, len(known))
	}
	r.read = append(r.read, reading{state: state, layer: layer, err: err})
	return layer, err
}

// dropIdleMoves keeps the moves that may be made, and of their regions what is not plain anyway.
func dropIdleMoves(l *relation.Layer, width int) {
	facts := l.Facts(width)
	idle := slices.Concat(l.Outside, l.Stops)
	l.Moves = slices.DeleteFunc(l.Moves, func(move relation.Move) bool {
		return facts.And(move.Region...).IsCoveredBy(idle)
	})
	facts = facts.And(complements(idle)...)
	for i, move := range l.Moves {
		l.Moves[i].Region = move.Region.Given(facts)
	}
}

// complements gives forms that are at least 0 outside all of some regions.
func complements(regions []relation.Region) relation.Region {
	var forms relation.Region
	for _, region := range regions {
		if len(region) == 1 {
			forms = append(forms, region[0].Not())
		}
	}
	return forms
}

// keepInside adds to each move that its option is in the game, as far as that is linear.
func (s *System) keepInside() {
	s.each(func(l *Layer, i int) {
		move := &l.Moves[i]
		for _, f := range complements(s.Layers[l.To[i]].Outside) {
			demand := f.At(move.Option[:s.Heaps()])
			// A term would be that of another position.
			if !f.HasTerm() && demand.IsModest() && !s.Domain(l, i).Implies(demand) {
				move.Region = move.Region.And(demand).Given(s.moving(l))
			}
		}
	})
}

// moving is what is known of a position that has moves.
func (s *System) moving(l *Layer) relation.Region {
	return slices.Concat(l.Facts(s.Heaps()), complements(l.Outside), complements(l.Stops))
}

// Domain is what is known of a position and the variables, where a move of a layer is made.
func (s *System) Domain(l *Layer, i int) relation.Region {
	return s.moving(l).And(l.Moves[i].Region...)
}

// NeverIn reports whether a layer surely has no move from a region.
func (l *Layer) NeverIn(region relation.Region) bool {
	return region.IsCoveredBy(slices.Concat(l.Outside, l.Stops))
}

// Locate gives p the coordinates that a position has in the table, and returns its layer, or -1.
func (s *System) Locate(position, p []int64) int {
	if s.shear != nil {
		var sheared [relation.MaxCoordinates]int64
		position = sheared[:copy(sheared[:], position)]
		s.shear.Apply(position)
	}
	if s.Frame == nil {
		copy(p, position)
	} else {
		s.Frame.New(position, p)
	}
	return s.LayerOf(p[s.Heaps():])
}

// Position is the inverse of Locate.
func (s *System) Position(p, position []int64) {
	if s.Frame == nil {
		copy(position, p)
	} else {
		s.Frame.Old(p, position)
	}
	if s.shear != nil {
		s.shear.Undo(position)
	}
}

// Written is a system of some size for the heaps as they stand, which tells
// what is in the game, but need be neither closed nor ordered.
func (s *System) Written(size []int) *System {
	written := &System{Size: size}
	for _, l := range s.Layers {
		written.Layers = append(written.Layers, &Layer{Layer: l.written, State: l.State})
	}
	return written
}

// Within reports whether a table of some size has the heaps of p. An option that it lacks is outside the game.
func Within(p []int64, size []int) bool {
	for c, n := range size {
		if uint64(p[c]) >= uint64(n) {
			return false
		}
	}
	return true
}
