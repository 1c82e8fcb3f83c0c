// Package linear changes the coordinates of a relation, and finds what repeats in one.
package linear

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
)

// An Axis says what a coordinate is in other coordinates: Offset plus Sign times
// the one at Index. With a Sign of 0 it is a constant.
type Axis struct {
	Index        int
	Sign, Offset int64
}

// A Frame has an Axis for each coordinate.
type Frame []Axis

// Old gives the position that has the other coordinates p.
func (f Frame) Old(p, position []int64) {
	for c, axis := range f {
		position[c] = axis.Offset
		if axis.Sign != 0 {
			position[c] += axis.Sign * p[axis.Index]
		}
	}
}

// New gives p the other coordinates of a position.
func (f Frame) New(position, p []int64) {
	for c, axis := range f {
		if axis.Sign != 0 {
			p[axis.Index] = axis.Sign * (position[c] - axis.Offset)
		}
	}
}

// Length is the number of other coordinates.
func (f Frame) Length() int {
	return len(slices.DeleteFunc(slices.Clone(f), func(axis Axis) bool { return axis.Sign == 0 }))
}

// In is the layer in other coordinates. No listed move may change one that is reflected.
func In(l *relation.Layer, frame Frame) *relation.Layer {
	forms := make([]relation.Form, len(frame))
	for c, axis := range frame {
		forms[c] = relation.Constant(axis.Offset).Plus(axis.Sign, relation.Unknown(axis.Index))
	}
	changed := mapped(l, func(f relation.Form) relation.Form { return f.At(forms) })
	for i, term := range changed.Terms {
		changed.Terms[i] = frame.term(term)
	}
	for i, move := range changed.Moves {
		changed.Moves[i] = frame.move(move)
	}
	return changed
}

// mapped is a copy of the layer with each form changed.
func mapped(l *relation.Layer, change func(relation.Form) relation.Form) *relation.Layer {
	changed := &relation.Layer{}
	for _, term := range l.Terms {
		term.Dividend = change(term.Dividend)
		changed.Terms = append(changed.Terms, term)
	}
	for _, region := range l.Outside {
		changed.Outside = append(changed.Outside, region.Map(change))
	}
	for _, region := range l.Stops {
		changed.Stops = append(changed.Stops, region.Map(change))
	}
	for _, move := range l.Moves {
		changed.Moves = append(changed.Moves, move.Map(change))
	}
	return changed
}

// term lets an opaque term take the other coordinates.
func (f Frame) term(old relation.Term) relation.Term {
	if old.Opaque == nil {
		return old
	}
	var term relation.Term
	for c, axis := range f {
		if axis.Sign != 0 {
			term.Reads[axis.Index] = old.Reads[c]
		}
	}
	position := make([]int64, len(f))
	term.Opaque = func(p []int64) (int64, error) {
		f.Old(p, position)
		return old.Opaque(position)
	}
	return term
}

// move lets a move give the other coordinates.
func (f Frame) move(old relation.Move) relation.Move {
	move := old
	move.Option = make([]relation.Form, f.Length())
	for c, axis := range f {
		if axis.Sign != 0 {
			move.Option[axis.Index] = old.Option[c].Shift(-axis.Offset).Times(axis.Sign)
		}
	}
	if old.Takes == nil {
		return move
	}
	move.Takes = func(corner []int64) ([]int64, error) {
		position := make([]int64, len(f))
		f.Old(corner, position)
		oldVectors, err := old.Takes(position)
		var vectors []int64
		vector := make([]int64, len(corner))
		for oldVector := range slices.Chunk(oldVectors, len(f)) {
			for c, axis := range f {
				if axis.Sign != 0 {
					vector[axis.Index] = oldVector[c]
				}
			}
			vectors = append(vectors, vector...)
		}
		return vectors, err
	}
	return move
}

// Fix is the relation of the coordinates that are Free in values. No move may change the others.
func Fix(r relation.Relation, values []int64) relation.Relation {
	frame := make(Frame, len(values))
	var kept []int
	for c, value := range values {
		frame[c] = Axis{Offset: value}
		if value == relation.Free {
			frame[c] = Axis{Index: len(kept), Sign: 1}
			kept = append(kept, c)
		}
	}
	fixed := relation.Relation{HasRequire: r.HasRequire}
	fixed.Unchanged = func(c int) bool { return r.Unchanged(kept[c]) }
	fixed.Read = func(known []int64) (*relation.Layer, error) {
		all := slices.Clone(values)
		for i, c := range kept {
			all[c] = known[i]
		}
		layer, err := r.Read(all)
		if err != nil {
			return nil, err
		}
		return In(layer, frame), nil
	}
	return fixed
}
