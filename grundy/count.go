package grundy

import (
	"context"
	"errors"
	"math/big"

	"github.com/sprague/sprague/grundy/internal/plan"
	"github.com/sprague/sprague/grundy/internal/tally"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// Sums says which sums of positions to count.
type Sums struct {
	// Parts is the number of positions in each; 0 means 1.
	Parts int64
	// Unordered counts multisets of positions, and not sequences.
	Unordered bool
	// Sorted leaves out the positions whose heaps are not ascending.
	Sorted bool
	// Modulus, if set, is what to reduce the counts by.
	Modulus *big.Int
	// Summand, if set, is added up over the losing positions where a proved law counts them.
	Summand *relation.Function
}

// A Tally is the number of sums, and of those that the player to move loses
// and wins.
type Tally struct {
	Positions, Losing, Winning *big.Int
	Basis                      Basis
	Method                     string
	// Sum is that of the Summand, or nil if no law gave it.
	Sum *big.Int
}

// Count counts, exactly, the sums of positions of a box that lose. Where a
// period or an automaton is proved, the box may be of any size.
func Count(ctx context.Context, g *Game, box Box, sums Sums, opt Options) (Tally, error) {
	c, box, err := start(ctx, g, box, opt)
	if err != nil {
		return Tally{}, err
	}
	defer c.finish()
	if sums.Parts < 0 || sums.Modulus != nil && sums.Modulus.Sign() <= 0 {
		return Tally{}, errors.New("the number of parts and the modulus must be positive")
	}
	pool := plan.Pool{Box: g.whole(box), Summand: sums.Summand}
	if sums.Sorted {
		pool.Ascending = g.Heaps()
	}
	counter := tally.Counter{Meter: c.meter, Parts: max(sums.Parts, 1), Unordered: sums.Unordered, Modulus: sums.Modulus}
	counted, err := c.planner.Count(pool, counter)
	if err != nil {
		return Tally{}, err
	}
	result := Tally{
		Positions: counted.Sums,
		Losing:    counted.Losing,
		Winning:   new(big.Int).Sub(counted.Sums, counted.Losing),
		Basis:     Basis(counted.Basis),
		Method:    counted.Method,
		Sum:       counted.Sum,
	}
	if sums.Modulus != nil && result.Sum != nil {
		result.Sum.Mod(result.Sum, sums.Modulus)
	}
	if sums.Modulus != nil {
		result.Losing.Mod(result.Losing, sums.Modulus)
		result.Winning.Mod(result.Winning, sums.Modulus)
	}
	return result, nil
}
