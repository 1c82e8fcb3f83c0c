package grundy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/shape"
)

var errShape = errors.New("the game's Shape does not suit its heaps, or breaks the terms in package shape")

// validateShape checks what package shape demands of a shape's fields.
func validateShape(s shape.Shape, heaps int) error {
	valid := heaps == 1
	vector := func(v []int64) bool { return len(v) == heaps && slices.Min(v) >= 0 && slices.Max(v) > 0 }
	switch s := s.(type) {
	case nil:
		return nil
	case shape.Amounts:
		for i, amount := range s {
			valid = valid && amount > 0 && (i == 0 || amount > s[i-1])
		}
	case shape.Endless:
		valid = valid && s.UpTo != nil
	case shape.Interval:
		valid = valid && s.Least > 0 && (s.Most == 0 || s.Most >= s.Least)
	case shape.HeapRange:
		valid = valid && s.Heaps != nil
	case shape.TakeAndBreak:
		valid = valid && s.Repeat >= 0 && s.Repeat < len(s.Digits) && s.Digits[0]&3 == 0 && slices.Max(s.Digits) < 16
	case shape.LastTake:
		valid = valid && s.Opening != nil && s.Limit != nil && s.Times >= 0
	case shape.Vectors:
		valid = heaps > 0 && s.Within != nil
	case shape.Rays:
		valid = heaps > 0
		for _, ray := range s.Rays {
			valid = valid && vector(ray.First) && vector(ray.Step)
		}
		for _, jump := range s.Jumps {
			valid = valid && vector(jump)
		}
	case shape.Rows:
		valid = s.List != nil
	default:
		return fmt.Errorf("the game's Shape is a %T: give a type of package shape, and no pointer", s)
	}
	if !valid {
		return errShape
	}
	return nil
}

// usableShape is the game's shape, if its coordinates are those that the
// shape speaks of.
func usableShape(g *Game) shape.Shape {
	if _, rows := g.Shape.(shape.Rows); rows {
		return nil
	}
	others := g.Coordinates[g.Heaps():]
	if g.hasFirst() {
		others = others[:len(others)-1]
	}
	if _, bounded := g.Shape.(shape.LastTake); bounded {
		if len(others) != 1 || others[0].Role != Last {
			return nil
		}
	} else if len(others) > 0 || g.AnyLength {
		return nil
	}
	return g.Shape
}

// subtraction reports whether the shape takes, from one heap, the members of
// a set that is the same for every heap.
func (e *evaluator) subtraction() bool {
	switch e.shape.(type) {
	case shape.Amounts, shape.Endless, shape.Interval:
		return true
	case shape.Rays, shape.Vectors:
		return e.game.Heaps() == 1
	}
	return false
}

// played turns the normal value of a subtraction game's heap into its value
// under the game's own play. Ferguson's theorem: in any subtraction game the
// misère value is the normal one, with 0 and 1 swapped.
func (e *evaluator) played(normal int64) int64 {
	if e.game.Misere && normal < 2 {
		return normal ^ 1
	}
	return normal
}

// intervalValue is the theorem that taking from L to R gives heap n the value
// ⌊(n mod (L+R)) / L⌋, and taking L or more, ⌊n / L⌋.
func intervalValue(s shape.Interval, n int64) int64 {
	if s.Most > 0 {
		n = int64(uint64(n) % (uint64(s.Least) + uint64(s.Most)))
	}
	return n / s.Least
}
