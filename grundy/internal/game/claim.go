package game

import (
	"fmt"
	"math"
)

// A Claim is a grundy.Claim: formulas that are said to solve a game.
type Claim struct {
	Grundy func(p Position) (int64, error)
	Losing func(p Position) (bool, error)
	Covers func(p Position) bool
	// Thresholds is nil for those of the game.
	Thresholds func(tested int64) []Threshold
	Steps      int64
}

// IsEmpty reports whether there is no formula.
func (c Claim) IsEmpty() bool { return c.Grundy == nil && c.Losing == nil }

// SpeaksOf reports whether a formula applies to p.
func (c Claim) SpeaksOf(p Position) bool {
	return !c.IsEmpty() && (c.Covers == nil || c.Covers(p))
}

// Content is Values if the claim gives them, and else Outcomes.
func (c Claim) Content() Content {
	if c.Grundy != nil {
		return Values
	}
	return Outcomes
}

// Entry is the claimed value, or if only outcomes are claimed, 0 for a loss and
// 1 for a win.
func (c Claim) Entry(p Position) (int64, error) {
	if c.Grundy != nil {
		value, err := c.Grundy(p)
		if err == nil && value < 0 {
			return 0, fmt.Errorf("the claim gives %v the value %d, and no value is negative", p, value)
		}
		return value, err
	}
	losing, err := c.Losing(p)
	if losing {
		return 0, err
	}
	return 1, err
}

// A Threshold is a grundy.Threshold: where the moves may change their ways.
type Threshold struct {
	From int64
	What string
}

// Size is the sum of the heaps of p. It stops at the largest int64.
func (g *Game) Size(p Position) int64 {
	if !g.AnyLength {
		p = p[:g.Heaps]
	}
	var size int64
	for _, heap := range p {
		size += min(heap, math.MaxInt64-size)
	}
	return size
}
