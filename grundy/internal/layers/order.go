package layers

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/linear"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A tie is a move that may leave the axes that have been chosen as they are.
type tie struct {
	layer *Layer
	move  int
}

// order chooses axes, from the outermost in, that no move raises while it leaves the
// earlier ones alone. A heap that only rises is reflected. What may change no heap at
// all orders the layers.
func (s *System) order() error {
	var ties []tie
	s.each(func(l *Layer, i int) { ties = append(ties, tie{layer: l, move: i}) })
	frame := make(linear.Frame, s.Width())
	var chosen []int
	for len(chosen) < s.Heaps() {
		c, sign, blamed := s.nextAxis(chosen, ties)
		if blamed != nil {
			const reason = "no order of the positions is found in which this move's options come first"
			return &relation.Obstacle{Place: blamed.Place, Reason: reason}
		}
		frame[c] = linear.Axis{Index: len(chosen), Sign: sign}
		if sign < 0 {
			frame[c].Offset = int64(s.Size[c] - 1)
		}
		chosen = append(chosen, c)
		ties = slices.DeleteFunc(ties, func(t tie) bool {
			return t.layer.NeverIn(s.Domain(t.layer, t.move).And(t.keeps(chosen)...))
		})
	}
	if err := s.orderLayers(ties); err != nil {
		return err
	}
	s.reframe(frame)
	return nil
}

// keeps says that the move changes none of some heaps.
func (t tie) keeps(heaps []int) relation.Region {
	var region relation.Region
	for _, c := range heaps {
		change := t.layer.Moves[t.move].Option[c].Minus(relation.Unknown(c))
		region = append(region, change, change.Times(-1))
	}
	return region
}

// nextAxis is the first heap that no tie raises, or else that none lowers. If there is
// none, it gives a move that stands in the way.
func (s *System) nextAxis(chosen []int, ties []tie) (heap int, sign int64, blamed *relation.Move) {
	signs := []int64{1, -1}
	if s.hasListedMove() { // which lowers any heap that it changes
		signs = signs[:1]
	}
	for _, sign := range signs {
		for c := range s.Heaps() {
			if slices.Contains(chosen, c) {
				continue
			}
			i := slices.IndexFunc(ties, func(t tie) bool {
				return !s.neverRaises(t.layer, t.move, relation.Unknown(c).Times(sign), t.keeps(chosen))
			})
			if i < 0 {
				return c, sign, nil
			}
			if blamed == nil {
				blamed = &ties[i].layer.Moves[ties[i].move]
			}
		}
	}
	return 0, 0, blamed
}

func (s *System) hasListedMove() bool {
	isListed := func(move relation.Move) bool { return !move.IsLinear() }
	return slices.ContainsFunc(s.Layers, func(l *Layer) bool { return slices.ContainsFunc(l.Moves, isListed) })
}

// orderLayers puts each layer after those that its ties lead to.
func (s *System) orderLayers(ties []tie) error {
	var ordered []*Layer
	for len(ordered) < len(s.Layers) {
		ties = slices.DeleteFunc(ties, func(t tie) bool { return slices.Contains(ordered, s.Layers[t.layer.To[t.move]]) })
		i := slices.IndexFunc(s.Layers, func(l *Layer) bool {
			return !slices.Contains(ordered, l) && !slices.ContainsFunc(ties, func(t tie) bool { return t.layer == l })
		})
		if i < 0 {
			place := ties[0].layer.Moves[ties[0].move].Place
			return &relation.Obstacle{Place: place, Reason: "this move may change no heap, and lead back to the same state"}
		}
		ordered = append(ordered, s.Layers[i])
	}
	for _, l := range s.Layers {
		for i, to := range l.To {
			l.To[i] = slices.Index(ordered, s.Layers[to])
		}
	}
	s.Layers = ordered
	return nil
}

// reframe changes to the axes that were chosen, unless they are the heaps as they stand.
func (s *System) reframe(frame linear.Frame) {
	same := true
	for c := range frame {
		if c >= s.Heaps() {
			frame[c] = linear.Axis{Index: c, Sign: 1}
		}
		same = same && frame[c] == linear.Axis{Index: c, Sign: 1}
	}
	if same {
		return
	}
	s.Frame = frame
	for c, n := range slices.Clone(s.Size) {
		s.Size[frame[c].Index] = n
		s.Signature = append(s.Signature, frame[c].Offset)
	}
	for _, l := range s.Layers {
		l.Layer = linear.In(l.Layer, frame)
	}
}
