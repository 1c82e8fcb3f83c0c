package study

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
)

const (
	// claimReach is a little beyond formula.Reach, so that a claim also covers
	// positions such as 10^18 + 1. Every law leaves that much room in 64 bits.
	claimReach = formula.Reach + formula.Reach/100
	// slowLawSteps is about what a law takes that loops, or needs prime factors.
	slowLawSteps = 50_000
	// A game of a family is tried up to this heap, for about a hundredth of a second.
	memberReach  = 1000
	memberEffort = 2_000_000
)

// Claim gives the laws as a claim about the positions whose fixed coordinates
// are those of the table. It is empty if they have parameters.
func (a *Analysis) Claim() grundy.Claim {
	if len(a.Varied) > 0 {
		return grundy.Claim{}
	}
	return a.claimAbout(a.Table.Game, nil)
}

// Guess gives the law to count by: that of the values, or where outcomes will do, that of those.
func (a *Analysis) Guess(content grundy.Content) grundy.Guess {
	found := cmp.Or(a.HasValue, a.Losing)
	if content == grundy.Values && a.Value == 0 {
		found = a.Grundy
	}
	if found == nil || a.AnyLength || len(a.Varied) > 0 {
		return grundy.Guess{}
	}
	guess := grundy.Guess{Law: found.typed, Content: grundy.Outcomes, Claim: a.Claim(), CheckedTo: found.CheckedTo}
	if found == a.Grundy {
		guess.Content = grundy.Values
	}
	return guess
}

// ClaimFor gives laws that have parameters as a claim about one game of their family. It is empty
// unless they speak of those values, and hold at the game's own small positions.
func (a *Analysis) ClaimFor(ctx context.Context, g *grundy.Game, values []int64, opt grundy.Options) (grundy.Claim, error) {
	isCovered := func(r grundy.Range, value int64) bool { return r.Min <= value && value <= claimReach }
	if a.Losing == nil || !slices.EqualFunc(a.Varied, values, isCovered) {
		return grundy.Claim{}, nil
	}
	claimed := *g
	claimed.Claim = a.claimAbout(g, values)
	box := g.DefaultBox(memberReach)
	if !a.AnyLength {
		box = slices.Clone(a.Table.Box)
	}
	opt.Effort, opt.Steps = memberEffort, memberEffort
	opt.Progress = nil
	verdict, err := grundy.Check(ctx, &claimed, box, opt)
	if _, isLimit := errors.AsType[*grundy.LimitError](err); !isLimit && (err != nil || verdict.Counterexample != nil) {
		return grundy.Claim{}, ctx.Err()
	}
	return claimed.Claim, nil
}

func (a *Analysis) claimAbout(g *grundy.Game, parameters []int64) grundy.Claim {
	r := reading{parameters: parameters, isList: a.AnyLength}
	if !a.AnyLength {
		r.fixed = leastPosition(g, a.Table.Box)
		for _, c := range a.Table.Box.Free() {
			r.free = append(r.free, coordinateOf(g, a.Table.Box[c].Name))
		}
	}
	claim := grundy.Claim{Covers: r.covers, Thresholds: a.thresholds}
	found := cmp.Or(a.Grundy, a.Losing)
	switch {
	case found == nil:
		return claim
	case a.Grundy != nil:
		claim.Grundy = r.apply(found.Law)
	default:
		outcome := r.apply(found.Law)
		claim.Losing = func(p grundy.Position) (bool, error) {
			entry, err := outcome(p)
			return err == nil && entry == 0, err
		}
	}
	if law.Uses(found.Law, "again", "primecount", "leastfactor", "factors", "distinctfactors") {
		claim.Steps = slowLawSteps
	}
	return claim
}

// A reading says how a law gets its arguments from a position.
type reading struct {
	isList bool
	// Otherwise the law speaks of the positions that differ from fixed only in the free coordinates.
	fixed      grundy.Position
	free       []int
	parameters []int64
}

func (r reading) covers(p grundy.Position) bool {
	if r.isList {
		return len(p) > 0 && slices.Max(p) <= claimReach
	}
	if len(p) != len(r.fixed) {
		return false
	}
	for i, x := range p {
		isFree := slices.Contains(r.free, i)
		if (isFree && x > claimReach) || (!isFree && x != r.fixed[i]) {
			return false
		}
	}
	return true
}

// apply turns a law into a function of whole positions. If it is malformed, every call returns that error.
func (r reading) apply(f formula.Func) func(grundy.Position) (int64, error) {
	program, err := f.Compile()
	return func(p grundy.Position) (int64, error) {
		if err != nil {
			return 0, err
		}
		args := make([]int64, len(r.free), len(r.free)+len(r.parameters))
		for i, c := range r.free {
			args[i] = p[c]
		}
		entry, err := program.EvalList(p, append(args, r.parameters...)...)
		if errors.Is(err, formula.ErrTooLarge) {
			return 0, &grundy.LimitError{Reason: "the law that was found cannot answer: " + err.Error()}
		}
		return entry, err
	}
}
