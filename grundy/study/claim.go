package study

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/formula"
)

// claimReach is a little beyond formula.Reach, so that a claim also covers
// positions such as 10^18 + 1. Every law leaves that much room in 64 bits.
const claimReach = formula.Reach + formula.Reach/100

// Claim gives the laws as a claim about the positions whose fixed coordinates
// are those of the table.
func (a *Analysis) Claim() grundy.Claim {
	g := a.Table.Game
	fixed := g.Position(make([]int64, g.Heaps())...)
	var free []int
	for _, r := range a.Table.Box {
		i := slices.IndexFunc(g.Coordinates, func(c grundy.Coordinate) bool { return c.Name == r.Name })
		fixed[i] = r.Min
		if r.Min < r.Max {
			free = append(free, i)
		}
	}
	claim := grundy.Claim{Covers: func(p grundy.Position) bool { return covers(fixed, free, p) }}
	switch {
	case a.Grundy != nil:
		claim.Grundy = ofPosition(a.Grundy.Law, free)
	case a.Losing != nil:
		outcome := ofPosition(a.Losing.Law, free)
		claim.Losing = func(p grundy.Position) (bool, error) {
			entry, err := outcome(p)
			return err == nil && entry == 0, err
		}
	}
	return claim
}

// covers reports whether p is within reach in the free coordinates, and agrees
// with fixed in the others.
func covers(fixed grundy.Position, free []int, p grundy.Position) bool {
	if len(p) != len(fixed) {
		return false
	}
	for i, x := range p {
		isFree := slices.Contains(free, i)
		if (isFree && x > claimReach) || (!isFree && x != fixed[i]) {
			return false
		}
	}
	return true
}

// ofPosition turns a function of the free coordinates into one of whole
// positions. If f is malformed, every call returns that error.
func ofPosition(f formula.Func, free []int) func(grundy.Position) (int64, error) {
	program, err := f.Compile()
	return func(p grundy.Position) (int64, error) {
		if err != nil {
			return 0, err
		}
		args := make([]int64, len(free))
		for i, c := range free {
			args[i] = p[c]
		}
		return program.Eval(args...)
	}
}
