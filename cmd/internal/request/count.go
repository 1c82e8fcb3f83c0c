package request

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
)

// A CountQuestion says which sums of positions to count.
type CountQuestion struct {
	grundy.Sums
	// Sum, if not empty, is an expression to add up over the losing positions.
	Sum string
	// Condition, if not empty, is an expression that the positions must pass.
	Condition string
	// MayGuess lets a law that was only observed count a range beyond any table.
	MayGuess bool
}

// A Count holds the arguments of reports.WriteTally.
type Count struct {
	Tally grundy.Tally
	// Sum is nil unless it was asked for.
	Sum *big.Int
}

// Count counts the sums of positions that lose. It has no default box.
func (r Request) Count(ctx context.Context, g *Game, q CountQuestion) (Count, error) {
	box, open, err := r.box(g.Game, func(int) int64 { return 0 })
	if err != nil {
		return Count{}, err
	}
	if open {
		return Count{}, errors.New("count needs a range: give --to N or --range")
	}
	if q.Sum != "" && q.Parts > 1 {
		return Count{}, errors.New("--sum adds up over single positions, so it cannot go with --parts")
	}
	if q.Value > 0 && q.Parts > 1 {
		return Count{}, errors.New("--value counts single positions, so it cannot go with --parts")
	}
	if q.Unordered && q.Parts <= 1 && g.Heaps() > 1 {
		r.warn("--unordered has no effect without --parts; to disregard the order of the heaps, use --sorted")
	}
	if q.Sum != "" {
		q.Summand, err = g.rule.LinearExpression("--sum", q.Sum, g.settings.Settings)
		if err != nil {
			return Count{}, err
		}
	}
	q.Where, err = condition(g.origin(), q.Condition)
	if err != nil {
		return Count{}, err
	}
	if q.MayGuess {
		q.Guesser = boxGuesser{request: r, game: g.Game, box: box, value: q.Value}
	}
	tally, err := grundy.Count(ctx, g.Game, box, q.Sums, r.options())
	if err != nil {
		return Count{}, adviseOnCount(err, g.Game, box, q)
	}
	if tally.Untested != "" {
		r.warn("the claim was checked only to %d, which is short of %s", tally.CheckedTo, tally.Untested)
	}
	count := Count{Tally: tally, Sum: tally.Sum}
	if q.Sum != "" && count.Sum == nil {
		count.Sum, err = r.sumOverLosing(ctx, g, box, q)
		if isLimit(err) && q.Summand == nil {
			err = fmt.Errorf("%w. A law adds up only a linear --sum", err)
		}
		if err != nil {
			return Count{}, err
		}
	}
	r.nameMethod(box.String(), tally.Basis, tally.Method)
	return count, nil
}

// A boxGuesser analyzes the start of a box that is too large to count.
type boxGuesser struct {
	request Request
	game    *grundy.Game
	box     grundy.Box
	value   int64
}

func (b boxGuesser) Guess(ctx context.Context, content grundy.Content) (grundy.Guess, error) {
	start := slices.Clone(b.box)
	for _, c := range b.box.Free() {
		start[c].Min = 0
		start[c].Max = analysisReach(len(b.box.Free()))
	}
	opt := b.request.options()
	opt.Effort = b.request.effort(analysisShare)
	found, err := study.Investigate(ctx, b.game, start, study.Question{Value: b.value}, opt)
	if err != nil {
		return grundy.Guess{}, err
	}
	return found.Guess(content), nil
}

func (r Request) sumOverLosing(ctx context.Context, g *Game, box grundy.Box, q CountQuestion) (*big.Int, error) {
	term, err := g.rule.Expression("--sum", q.Sum, g.settings.Settings)
	if err != nil {
		return nil, err
	}
	t, err := r.tabulate(ctx, g.Game, box, grundy.Outcomes, selection{value: q.Value, where: q.Where})
	if err != nil {
		return nil, err
	}
	sum := new(big.Int)
	add := func(p grundy.Position) error {
		if q.Sorted && !slices.IsSorted(p[:g.Heaps()]) {
			return nil
		}
		value, err := term(position.FromBox(g.Game, t.Box, p))
		if err != nil {
			return err
		}
		sum.Add(sum, value)
		return ctx.Err()
	}
	var addErr error
	readErr := t.EachLosing(func(p grundy.Position) bool {
		addErr = add(p)
		return addErr == nil
	})
	if err := errors.Join(addErr, readErr); err != nil {
		return nil, err
	}
	if q.Modulus != nil {
		sum.Mod(sum, q.Modulus)
	}
	return sum, nil
}
