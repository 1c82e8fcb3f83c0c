package grundy

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/plan"
	"github.com/sprague/sprague/grundy/internal/tally"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	// A period to count by is sought up to this heap, with one part in so many of the steps.
	farthestPeriod = 1 << 26
	theoremShare   = 4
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
	// Summand, if set, is added up over the losing positions where a law counts them.
	Summand *relation.Function
	// Value, if positive, makes the positions of that value count as losing, and all others as
	// winning. It is for single positions.
	Value int64
	// Where, if set, leaves out the positions that fail it.
	Where *Condition
	// Guesser, if set, is asked if nothing else counts the box.
	Guesser Guesser
}

// A Guesser finds a law of the coordinates that are free in a box.
type Guesser interface {
	Guess(ctx context.Context, content Content) (Guess, error)
}

// A Condition is put to positions that have all the coordinates of their game.
type Condition struct {
	Passes func(p Position) (bool, error)
	// Linear, if set, is 0 just where it fails. A law can then count under it.
	Linear *relation.Function
}

// A Guess is an observed law, or none. Package study makes one.
type Guess struct {
	Law law.Law
	// Content is Outcomes if the law only tells the positions of Sums.Value from the others.
	Content Content
	// Claim is the same law, or has no formula if that is of one value.
	Claim     Claim
	CheckedTo int64
}

// A Tally is the number of sums, and of those that the player to move loses
// and wins.
type Tally struct {
	Positions, Losing, Winning *big.Int
	Basis                      Basis
	Method                     string
	// Sum is that of the Summand, or nil if no law gave it.
	Sum *big.Int
	// Value is that of the Sums.
	Value int64
	// CheckedTo and Untested are as in a [Value].
	CheckedTo int64
	Untested  string
	// Drawn and Undecided are nil unless the game is Loopy. Neither is among the Winning.
	Drawn, Undecided *big.Int
}

// Count counts, exactly, the sums of positions of a box that lose. Where a
// period or an automaton is proved, the box may be of any size. So it may where
// the claim, or else a guess, passes its tests and can be made an automaton.
func Count(ctx context.Context, g *Game, box Box, sums Sums, opt Options) (Tally, error) {
	c, box, err := start(ctx, g, box, opt)
	if err != nil {
		return Tally{}, err
	}
	defer c.finish()
	if sums.Parts < 0 || sums.Modulus != nil && sums.Modulus.Sign() <= 0 {
		return Tally{}, errors.New("the number of parts and the modulus must be positive")
	}
	if sums.Value < 0 || sums.Value > 0 && sums.Parts > 1 {
		return Tally{}, errors.New("a value to be counted is from 0 up, and is that of single positions")
	}
	pool := plan.Pool{Box: g.whole(box), Summand: sums.Summand, Value: sums.Value}
	if sums.Where != nil {
		pool.Passes = internalFunc(sums.Where.Passes)
		pool.Where = sums.Where.Linear
	}
	if sums.Sorted {
		pool.Ascending = g.Heaps()
	}
	counter := tally.Counter{Meter: c.meter, Parts: max(sums.Parts, 1), Unordered: sums.Unordered, Modulus: sums.Modulus}
	counted, err := c.planner.Count(pool, counter, c.formulas(ctx, box, sums))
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
		Value:     sums.Value,
		CheckedTo: counted.CheckedTo,
		Untested:  counted.Untested,
	}
	if g.Loopy {
		result.Drawn = cmp.Or(counted.Drawn, new(big.Int))
		result.Undecided = cmp.Or(counted.Undecided, new(big.Int))
		result.Winning.Sub(result.Winning, new(big.Int).Add(result.Drawn, result.Undecided))
	}
	numbers := []*big.Int{result.Positions, result.Losing, result.Winning, result.Drawn, result.Undecided, result.Sum}
	for _, n := range numbers {
		if n != nil && sums.Modulus != nil {
			n.Mod(n, sums.Modulus)
		}
	}
	return result, nil
}

// formulas gives the planner the laws that are found outside it.
func (c *computation) formulas(ctx context.Context, box Box, sums Sums) plan.Formulas {
	g := c.game
	var formulas plan.Formulas
	if len(box) == g.Heaps() { // a theorem's law is a function of the heaps
		formulas.Theorem = func(content game.Content) (plan.Formula, error) {
			opt := c.opt
			opt.Effort = plan.FullEffort(c.meter) / theoremShare
			proof, err := Prove(ctx, g, g.Box(farthestPeriod), Content(content), opt)
			c.attach() // the proof has had the game to itself
			return plan.Formula{Law: proof.Law, Arguments: g.whole(box).Axes, Content: content, Method: proof.Theorem}, err
		}
	}
	if sums.Guesser != nil {
		formulas.Guess = func(content game.Content) (plan.Formula, error) {
			guess, err := sums.Guesser.Guess(ctx, Content(content))
			c.attach()
			f := plan.Formula{Law: guess.Law, Content: game.Content(guess.Content), CheckedTo: guess.CheckedTo}
			f.Claim = guess.Claim.internal()
			for _, free := range box.Free() {
				f.Arguments = append(f.Arguments, g.coordinate(box[free].Name))
			}
			return f, err
		}
	}
	return formulas
}
