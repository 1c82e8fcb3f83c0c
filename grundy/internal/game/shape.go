package game

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// ErrShape says that a shape breaks the terms of package shape.
var ErrShape = errors.New("the game's Shape does not suit its heaps, or breaks the terms in package shape")

// ValidateShape checks what package shape demands of a shape's fields.
func ValidateShape(s shape.Shape, heaps int) error {
	var valid bool
	switch s := s.(type) {
	case nil:
		valid = true
	case shape.Amounts:
		valid = heaps == 1 && IsAscending(s) && (len(s) == 0 || s[0] > 0)
	case shape.Endless:
		valid = heaps == 1 && s.UpTo != nil
	case shape.Interval:
		valid = heaps == 1 && s.Least > 0 && (s.Most == 0 || s.Most >= s.Least)
	case shape.HeapRange:
		valid = heaps == 1 && s.Heaps != nil
	case shape.TakeAndBreak:
		valid = heaps == 1 && isCode(s)
	case shape.LastTake:
		valid = heaps == 1 && s.Opening != nil && s.Limit != nil && s.Times >= 0
	case shape.Vectors:
		valid = heaps > 0 && s.Within != nil
	case shape.Rays:
		valid = heaps > 0 && areRays(s, heaps)
	case shape.Rows:
		valid = s.List != nil
	case relation.Relation:
		valid = true
	default:
		return fmt.Errorf("the game's Shape is a %T: give a type of package shape, and no pointer", s)
	}
	if !valid {
		return ErrShape
	}
	return nil
}

// IsAscending reports whether each number is larger than the one before.
func IsAscending(list []int64) bool {
	for i := 1; i < len(list); i++ {
		if list[i-1] >= list[i] {
			return false
		}
	}
	return true
}

// The bits of a take-and-break digit, by the number of heaps that a move leaves.
const (
	LeavesNone = 1 << iota
	LeavesOne
	LeavesTwo
	LeavesThree
)

func isCode(s shape.TakeAndBreak) bool {
	const largestDigit = LeavesNone | LeavesOne | LeavesTwo | LeavesThree
	if s.Repeat < 0 || s.Repeat >= len(s.Digits) {
		return false
	}
	takingNothingSplits := s.Digits[0]&(LeavesNone|LeavesOne) == 0
	return takingNothingSplits && slices.Max(s.Digits) <= largestDigit
}

func areRays(s shape.Rays, heaps int) bool {
	vectors := slices.Clone(s.Jumps)
	for _, ray := range s.Rays {
		vectors = append(vectors, ray.First, ray.Step)
	}
	for _, v := range vectors {
		if len(v) != heaps || slices.Min(v) < 0 || slices.Max(v) == 0 {
			return false
		}
	}
	return true
}

// Shaped is the game that g's shape describes, for kernels and theorems to read:
// g itself, or g after its first move, without the mark of that move. The Shape
// of the result is nil if there is none that they may use. It has no Moves.
func (g *Game) Shaped() *Game {
	shaped := *g
	shaped.Moves = nil
	others := g.Width - g.Heaps
	if g.HasFirst {
		others--
	}
	var usable bool
	hasLegal := g.Legal != nil
	switch s := g.Shape.(type) {
	case nil, shape.Rows:
	case relation.Relation:
		usable = !g.AnyLength && s.HasRequire == hasLegal
		hasLegal = false
		if others == 0 { // or else the mark is one more state
			shaped.Width = g.Heaps
			shaped.HasFirst = false
		}
	case shape.LastTake: // which describes the first move too
		usable = others == 1 && g.HasLast
	default:
		usable = others == 0 && !g.AnyLength
		shaped.Width = g.Heaps
		shaped.HasFirst = false
	}
	if !usable || hasLegal {
		shaped.Shape = nil
	}
	return &shaped
}

// Rows is what the game's shape has for the search, if anything.
func (g *Game) Rows() (rows shape.Rows, ok bool) {
	switch s := g.Shape.(type) {
	case shape.Rows:
		rows = s
	case relation.Relation:
		rows = s.Rows
	}
	return rows, rows.List != nil
}

// TakeLimit is the most that may be taken at p, which is a heap, the last take,
// and perhaps the mark of the first move.
func TakeLimit(s shape.LastTake, p Position) (int64, error) {
	heap := p[0]
	last := p[1]
	opening := len(p) == 2 || p[2] != 0
	switch {
	case last > 0 && s.Times > 0 && last > heap/s.Times: // the product might overflow
		return heap, nil
	case last == 0 && opening:
		return s.Opening(heap)
	}
	return s.Limit(last)
}

// EndsByShape reports whether the shape has only moves that take something, or split a heap.
func (g *Game) EndsByShape() bool {
	switch g.Shaped().Shape.(type) {
	case nil, relation.Relation, shape.HeapRange, shape.Vectors:
		return false
	}
	return true
}
