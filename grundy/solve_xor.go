package grundy

import (
	"context"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/moves"
	"github.com/sprague/sprague/grundy/internal/plan"
)

// A value that would only make the answer fuller gets this fraction of the effort.
const optionalEffort = 20

// An xorSum adds values as Sprague and Grundy's theorem does. Some parts may have
// only an outcome, which for a win leaves their value unknown.
type xorSum struct {
	*sum
	sources []*plan.Source
	xor     int64 // of the known values
	unknown int   // how many are not
}

// solveByXor solves a sum under normal play, or a lone misère part.
func (s *sum) solveByXor(ctx context.Context) error {
	x := &xorSum{sum: s, sources: make([]*plan.Source, len(s.terms))}
	// A formula that fails at one part is withdrawn from the parts before it too.
	for slices.ContainsFunc(x.sources, isWanting) {
		if err := x.findOutcomes(ctx); err != nil {
			return err
		}
		if err := x.findValues(ctx); err != nil {
			return err
		}
	}
	s.solution.Losing = x.loses()
	s.solution.Grundy = x.xor
	if x.unknown > 0 {
		s.solution.Grundy = Unknown
	}
	if lone := s.terms[0]; lone.game.Misere && lone.planner.Splits() && x.sources[0].Basis.Certain() {
		return s.solveMisere() // its options are misère sums
	}
	return s.listMoves(x.findMoves)
}

func (x *xorSum) loses() bool { return x.xor == 0 && x.unknown == 0 }

func isWanting(source *plan.Source) bool { return source == nil || source.Withdrawn() }

// findOutcomes asks about the parts that have no source.
func (x *xorSum) findOutcomes(ctx context.Context) error {
	for i, source := range x.sources {
		if !isWanting(source) {
			continue
		}
		if err := x.consult(ctx, i, game.Outcomes, plan.FullEffort(x.solver.meter)); err != nil {
			return err
		}
	}
	return nil
}

// consult asks the planner about part i, in place of what was known of it.
func (x *xorSum) consult(ctx context.Context, i int, content game.Content, effort int64) error {
	t := x.terms[i]
	q := plan.Question{Position: t.position, Content: content, Effort: effort}
	if x.solver.Guess != nil {
		q.Guess = func() (game.Claim, int64, error) {
			formula, checkedTo, err := x.solver.Guess(ctx, t.game)
			t.attach() // the guess has had the game to itself
			return formula.internal(), checkedTo, err
		}
	}
	source, err := t.planner.Solve(q)
	if err != nil {
		return err
	}
	entry, err := source.At(t.position)
	if err != nil {
		return err
	}
	v := Value{Losing: entry == 0, Grundy: entry, Basis: Basis(source.Basis), Method: source.Method}
	v.CheckedTo = source.CheckedTo
	v.Untested = source.Untested
	if source.Content == game.Outcomes && !v.Losing {
		v.Grundy = Unknown
	}
	if x.sources[i] != nil {
		x.count(x.solution.Parts[i].Grundy, -1)
	}
	x.count(v.Grundy, 1)
	x.sources[i] = source
	x.solution.Parts[i] = v
	return nil
}

// count puts a value in the sum, or with a change of -1 takes it out.
func (x *xorSum) count(value int64, change int) {
	if value == Unknown {
		x.unknown += change
	} else {
		x.xor ^= value
	}
}

// findValues asks for the values of the parts that have only an outcome. The
// outcome of the sum needs them, unless the other parts are worth 0 together.
func (x *xorSum) findValues(ctx context.Context) error {
	if len(x.terms) == 1 {
		return nil
	}
	for i := 0; i < len(x.terms) && !x.loses(); i++ {
		if x.sources[i].Content == game.Values {
			continue
		}
		needed := !x.solution.Parts[i].Losing && (x.xor != 0 || x.unknown > 1)
		effort := plan.FullEffort(x.solver.meter)
		if !needed {
			effort /= optionalEffort
		}
		err := x.consult(ctx, i, game.Values, effort)
		if err != nil && (needed || ctx.Err() != nil) {
			return err
		}
	}
	return nil
}

// findMoves finds the moves in part i that make the xor 0.
func (x *xorSum) findMoves(i int, finder *moves.Finder, picker *moves.Picker) error {
	t := x.terms[i]
	source := x.sources[i]
	var target int64 // a part of unknown value is the only one that counts
	if value := x.solution.Parts[i].Grundy; value != Unknown {
		target = x.xor ^ value
		if x.unknown > 0 || target != 0 && source.Content == game.Outcomes {
			// No option can be judged, so the list is whole only if there is none.
			unlisted := func([]game.Position) (bool, error) { return false, moves.ErrUnlisted }
			return finder.Find(t.position, moves.Judge{Wins: unlisted}, picker)
		}
	}
	return t.findMovesTo(source, target, finder, picker)
}

// findMovesTo finds the options that have a value.
func (t term) findMovesTo(source *plan.Source, target int64, finder *moves.Finder, picker *moves.Picker) error {
	if source.Pick != nil {
		return source.Pick(t.position, target, picker)
	}
	if source.MovesTo != nil {
		return source.MovesTo(t.position, target, picker.Yield)
	}
	judge := moves.Judge{Period: source.Period, Rationed: !source.Basis.Certain()}
	judge.Wins = func(parts []game.Position) (bool, error) { return hasValue(source, parts, target, t.game.Misere) }
	return finder.Find(t.position, judge, picker)
}

// hasValue reports whether an option is in the game and has a value.
func hasValue(source *plan.Source, parts []game.Position, target int64, misere bool) (bool, error) {
	if source.Screen != nil && len(parts) == 1 {
		if entry, err := source.Screen(parts[0]); err == nil && entry != target {
			return false, nil
		}
	}
	entry, err := source.OptionEntry(parts, misere)
	return entry == target, err
}
