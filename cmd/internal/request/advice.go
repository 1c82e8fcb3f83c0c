package request

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/formula"
)

// Explain gives the message of an error, followed by what would mend it.
func Explain(err error) string {
	if limit := raisableLimit(err); limit != "" {
		return err.Error() + "; --" + limit + " raises the limit"
	}
	if isLoopAtZero(err) {
		return err.Error() + "; if play ends there, add the line: stop if n == 0; if endless play is a draw: play loopy"
	}
	if _, isCycle := errors.AsType[*grundy.CycleError](err); isCycle {
		return err.Error() + "; if endless play is a draw, add the line play loopy, or give --loopy"
	}
	return err.Error()
}

// raisableLimit names the limit that err met, if raising it would help.
func raisableLimit(err error) string {
	if limit, ok := errors.AsType[*grundy.LimitError](err); ok {
		return limit.Limit
	}
	return ""
}

// isLoopAtZero recognises the slip in a rule such as "move n / 2".
func isLoopAtZero(err error) bool {
	cycle, ok := errors.AsType[*grundy.CycleError](err)
	return ok && len(cycle.Cycle) == 1 && cycle.Cycle[0].String() == "0"
}

func isLimit(err error) bool {
	_, ok := errors.AsType[*grundy.LimitError](err)
	return ok
}

// adviseOnTable points to the claim where a table is beyond a limit.
func adviseOnTable(err error, g *grundy.Game, q TableQuestion) error {
	if !isLimit(err) || q.Remoteness || !hasClaim(g) || g.Loopy {
		return err
	}
	return fmt.Errorf("%w. --claims takes the values from the rule's claim", err)
}

// adviseOnCount points to --guess where a law may count what no table does.
func adviseOnCount(err error, g *grundy.Game, box grundy.Box, q CountQuestion) error {
	isCountable := !g.Loopy && (!g.Misere || q.Parts <= 1) && (q.Where == nil || q.Where.Linear != nil)
	if !isLimit(err) || q.MayGuess || !isCountable || len(box.Free()) == 0 {
		return err
	}
	var corner grundy.Position
	for _, side := range box {
		corner = append(corner, side.Max)
	}
	part := grundy.Part{Game: g, Position: g.Position(corner[:g.Heaps()]...)}
	if largestHeap(part) <= analysisReach(len(box.Free())) || !mayGuess(part) {
		return err
	}
	return fmt.Errorf("%w. A law that --guess finds may count it", err)
}

// adviseOnSum says why a part is outside its game, or what might reach a sum that is beyond a limit.
func adviseOnSum(err error, parts []grundy.Part, q SolveQuestion) error {
	if illegal, ok := errors.AsType[*grundy.IllegalError](err); ok {
		about, _, _ := strings.Cut(parts[illegal.Part].Game.About, "\n")
		message := err.Error() + ": it breaks the rule's require line or legal function. " + about
		return errors.New(strings.TrimSpace(message))
	}
	isMisereSum := len(parts) > 1 && parts[0].Game.Misere
	if !isLimit(err) || q.Remoteness || isMisereSum || strings.Contains(err.Error(), "quotient") {
		return err
	}
	// A formula is first tried on small positions, so it is no help where those fail.
	largest := slices.MaxFunc(parts, func(a, b grundy.Part) int { return cmp.Compare(largestHeap(a), largestHeap(b)) })
	isSmall := largestHeap(largest) <= validationReach(len(largest.Position))
	if isSmall || largest.Game.Loopy || !isOpening(largest) || largest.Game.Claim.Grundy != nil {
		return err
	}
	advice := "A claim of its values in the rule would answer it"
	if !q.Guess && mayGuess(largest) {
		advice += ", and so may a law that --guess finds"
	}
	return fmt.Errorf("%w. %s", err, advice)
}

func heapsOf(part grundy.Part) grundy.Position {
	if part.Game.AnyLength {
		return part.Position
	}
	return part.Position[:part.Game.Heaps()]
}

func largestHeap(part grundy.Part) int64 { return slices.Max(append(slices.Clip(heapsOf(part)), 0)) }

// isOpening reports whether no move has been made, as claims and guesses assume.
func isOpening(part grundy.Part) bool {
	for c, coordinate := range part.Game.Coordinates {
		hidden := coordinate.Role == grundy.Last || coordinate.Role == grundy.First
		if hidden && part.Position[c] != coordinate.Start {
			return false
		}
	}
	return true
}

// mayGuess reports whether a law that an analysis finds could be used for a part.
func mayGuess(part grundy.Part) bool {
	g := part.Game
	if largestHeap(part) > formula.Reach+formula.Reach/100 || !slices.Equal(part.Position, g.Position(heapsOf(part)...)) {
		return false
	}
	unmet, ok := firstUnmet(g, analysisReach(g.Heaps()))
	return !ok || unmet.From > largestHeap(part)
}

// firstUnmet is the first thing in a game's moves that the heaps up to tested do not meet.
func firstUnmet(g *grundy.Game, tested int64) (grundy.Threshold, bool) {
	if g.Thresholds == nil {
		return grundy.Threshold{}, false
	}
	thresholds := g.Thresholds(tested)
	if len(thresholds) == 0 {
		return grundy.Threshold{}, false
	}
	return thresholds[0], true
}
