package grundy

import (
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/loopy"
)

// An Outcome says how the player to move fares with best play.
type Outcome string

// The outcomes. Only a loopy game has the last two.
const (
	Loss      Outcome = "P"
	Win       Outcome = "N"
	Draw      Outcome = "D"
	Undecided Outcome = "?" // the effort did not tell
)

func exportOutcome(outcome game.Outcome) Outcome {
	return [...]Outcome{game.Unsettled: Undecided, game.Loss: Loss, game.Win: Win, game.Draw: Draw}[outcome]
}

// Infinite is a value ∞(K) of a loopy game, in the sense of C. A. B. Smith. It is a win if 0 is in K, and else a draw.
type Infinite struct {
	// Finite is K: the finite values among the options, ascending.
	Finite []int64
}

// String writes the value as inf(0,3).
func (v *Infinite) String() string {
	words := make([]string, len(v.Finite))
	for i, k := range v.Finite {
		words[i] = strconv.FormatInt(k, 10)
	}
	return "inf(" + strings.Join(words, ",") + ")"
}

// Outcome is that of the value.
func (v Value) Outcome() Outcome {
	switch {
	case v.Losing:
		return Loss
	case v.Drawn:
		return Draw
	case v.Undecided:
		return Undecided
	}
	return Win
}

// Symbol writes the value as 3 or ∞(0,3), and one that is not known as its outcome.
func (v Value) Symbol() string {
	switch {
	case v.Infinite != nil:
		return strings.Replace(v.Infinite.String(), "inf", "∞", 1)
	case v.Grundy == Unknown:
		return string(v.Outcome())
	}
	return strconv.FormatInt(v.Grundy, 10)
}

func exportValue(value loopy.Value, basis Basis, method string) Value {
	outcome := value.Outcome()
	v := Value{Grundy: max(value.Entry, Unknown), Basis: basis, Method: method}
	v.Losing = outcome == game.Loss
	v.Drawn = outcome == game.Draw
	v.Undecided = outcome == game.Unsettled
	if game.IsInfinite(value.Entry) {
		v.Infinite = &Infinite{Finite: append([]int64{}, value.Finite...)}
	}
	return v
}

// Outcome reads an entry of this table.
func (t *Table) Outcome(entry int64) Outcome {
	switch {
	case entry < 0:
		return exportOutcome(game.OutcomeOf(entry))
	case t.Loses(entry):
		return Loss
	}
	return Win
}

// ValueAt is what the table knows of the value of p, which must be in the game.
func (t *Table) ValueAt(p Position) (Value, error) {
	entry, err := t.At(p)
	value := loopy.Value{Entry: entry}
	switch outcome := t.Outcome(entry); {
	case err != nil:
	case entry == Outside:
		err = &IllegalError{Position: p}
	case t.Content == Values && game.IsInfinite(entry):
		value.Finite, err = t.entries.Finite(t.asked)
	case t.Content != Values && outcome == Loss:
		value.Entry = t.Value
	case t.Content != Values && outcome == Win:
		value.Entry = game.Won
	}
	return exportValue(value, t.Basis, t.Method), err
}
