package answer

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/phrase"
)

const (
	// mostShownParts keeps the verdict on a long sum from scrolling out of sight.
	mostShownParts = 50
	// longestPosition is the characters after which a position of many heaps is cut.
	longestPosition = 200
)

// Solution says who wins a sum, why, and how.
type Solution struct {
	// Parts are what was solved. There is at least one.
	Parts  []grundy.Part
	Result *grundy.Solution
	// OneLine keeps Text to one line.
	OneLine bool
}

type moveRecord struct {
	Part int               `json:"part"` // counted from 1
	From grundy.Position   `json:"from"`
	To   []grundy.Position `json:"to"`
}

// WriteJSON has a null for a value that is unknown, and for moves that are not listed.
func (s Solution) WriteJSON(w io.Writer) error {
	result := s.Result
	record := struct {
		Outcome    string       `json:"outcome"`
		Grundy     *int64       `json:"grundy"`
		Infinite   *[]int64     `json:"infinite,omitempty"`
		Basis      grundy.Basis `json:"basis"`
		Moves      []moveRecord `json:"moves"`
		Complete   bool         `json:"moves_complete"`
		Remoteness *int64       `json:"remoteness,omitempty"`
		CheckedTo  *int64       `json:"checked_to,omitempty"`
		Untested   string       `json:"untested,omitempty"`
	}{Outcome: string(result.Outcome()), Basis: result.Basis, Complete: result.Complete, Untested: result.Untested}
	if result.Grundy != grundy.Unknown {
		record.Grundy = &result.Grundy
	}
	if result.Infinite != nil {
		record.Infinite = &result.Infinite.Finite
	}
	if result.Remoteness != grundy.Unknown {
		record.Remoteness = &result.Remoteness
	}
	if onlyChecked(result.Basis) {
		record.CheckedTo = &result.CheckedTo
	}
	if result.Moves != nil {
		record.Moves = make([]moveRecord, len(result.Moves))
		for i, m := range result.Moves {
			record.Moves[i] = moveRecord{Part: m.Part + 1, From: m.From, To: m.To}
		}
	}
	return writeJSON(w, record)
}

// Text gives the winner, the value of each part, and the winning moves.
func (s Solution) Text() string {
	if s.OneLine {
		return s.line()
	}
	text := verdict(s.Result.Outcome()) + "\n\n" + s.partValues()
	if len(s.Parts) > 1 {
		text += s.sumValue()
	}
	if s.Result.Remoteness != grundy.Unknown {
		text += fmt.Sprintf("\nWith best play the game lasts %s.\n", phrase.Count(s.Result.Remoteness, "move"))
	}
	isEnded := !s.Result.Drawn && !s.Result.Undecided
	if s.Result.Question.Remoteness && s.Result.Remoteness == grundy.Unknown && isEnded {
		text += "\nThe effort did not tell how long the game lasts.\n"
	}
	if s.Result.Question.MaxMoves != 0 && !s.Result.Losing && !s.Result.Undecided {
		text += "\n" + s.winningMoves()
	}
	return text
}

func verdict(outcome grundy.Outcome) string {
	switch outcome {
	case grundy.Loss:
		return "The player to move loses (P)."
	case grundy.Draw:
		return "It is a draw (D): neither player can force a win, and with best play the game never ends."
	case grundy.Undecided:
		return "It is not decided (?): the outcome depends on positions that the effort did not reach."
	}
	return "The player to move wins (N)."
}

func (s Solution) line() string {
	result := s.Result
	clauses := []string{
		fmt.Sprintf("%s  %s (%s)", result.Outcome(), phrase.Value(result.Value), basis(result.Value)),
	}
	if result.Remoteness != grundy.Unknown {
		clauses = append(clauses, fmt.Sprint("remoteness ", result.Remoteness))
	}
	for _, m := range result.Moves {
		clauses = append(clauses, s.move(m))
	}
	if result.Moves != nil && !result.Complete {
		clauses = append(clauses, "…")
	}
	return strings.Join(clauses, "; ") + "\n"
}

func (s Solution) partValues() string {
	var b strings.Builder
	for i, value := range s.Result.Parts {
		if i == mostShownParts {
			fmt.Fprintf(&b, "  and %d more parts\n", len(s.Parts)-i)
			break
		}
		fmt.Fprintf(&b, "  %s  %.*v: %s (%s)\n",
			s.partName(i), longestPosition, s.Parts[i].Shown(), phrase.Value(value), basis(value))
	}
	return b.String()
}

// sumValue says how the parts make up the whole.
func (s Solution) sumValue() string {
	result := s.Result
	text := ""
	switch {
	case s.Parts[0].Game.Misere && result.Grundy == grundy.Unknown && result.Infinite == nil:
		text = fmt.Sprintf("  The outcome of the sum is given by %s.\n", result.Method)
	case s.Parts[0].Game.Misere:
		text = fmt.Sprintf("  The sum has misère value %s, by %s.\n", result.Symbol(), result.Method)
	case result.Infinite != nil:
		text = fmt.Sprintf("  The sum has value %s, by %s.\n", result.Symbol(), result.Method)
	case result.Grundy != grundy.Unknown:
		text = fmt.Sprintf("  %s = %d (%s)\n", nimSum(result.Parts), result.Grundy, basis(result.Value))
	}
	hasState := func(part grundy.Part) bool { return part.Game.Heaps() < len(part.Game.Coordinates) }
	if slices.ContainsFunc(s.Parts, hasState) {
		text += "  A move changes only its own part: each part keeps its own first move, last take and state.\n"
	}
	return text
}

// nimSum writes values as "1 xor 2".
func nimSum(values []grundy.Value) string {
	var terms []string
	for i, value := range values {
		if i == mostShownParts {
			terms = append(terms, "…")
			break
		}
		terms = append(terms, value.Symbol())
	}
	return strings.Join(terms, " xor ")
}

func (s Solution) winningMoves() string {
	moves := s.Result.Moves
	kind := "winning moves"
	switch {
	case s.Result.Drawn:
		kind = "drawing moves"
	case slices.ContainsFunc(s.Parts, func(part grundy.Part) bool { return part.Game.Loopy }):
		kind = "winning moves that make progress"
	}
	if moves == nil {
		return "The " + kind + " are not listed: " +
			"the options are too many to go through, or their values are not known.\n"
	}
	if len(moves) == 0 {
		return "There is no move, and under misère play that wins.\n"
	}
	var b strings.Builder
	b.WriteString(phrase.Capitalize(kind) + ":\n")
	for _, m := range moves {
		b.WriteString("  " + s.move(m) + "\n")
	}
	if !s.Result.Complete {
		b.WriteString("  There may be more.\n")
	}
	return b.String()
}

func (s Solution) move(m grundy.Move) string {
	verb := moveVerb(s.Parts[m.Part].Game, m)
	return fmt.Sprintf("%s %s: %v → %s", verb, s.partName(m.Part), m.From, grundy.SumText(m.To))
}

// moveVerb says what a move takes, where that can be told from its two ends.
func moveVerb(g *grundy.Game, m grundy.Move) string {
	if len(m.To) > 1 {
		return "split"
	}
	if len(m.To) == 0 || g.AnyLength || g.Unordered {
		return "move in"
	}
	taken := make(grundy.Position, g.Heaps())
	for c := range taken {
		taken[c] = m.From[c] - m.To[0][c]
	}
	if slices.Min(taken) < 0 || slices.Max(taken) == 0 {
		return "move in"
	}
	return fmt.Sprintf("take %v from", taken)
}

func (s Solution) partName(i int) string {
	g := s.Parts[i].Game
	if g.Heaps() == 1 && !g.AnyLength {
		return fmt.Sprint("heap ", i+1)
	}
	return fmt.Sprint("part ", i+1)
}

// basis says why a value is true.
func basis(v grundy.Value) string {
	switch {
	case v.Untested != "":
		return fmt.Sprintf("%s, checked to %d, which is short of %s", v.Basis, v.CheckedTo, v.Untested)
	case onlyChecked(v.Basis):
		return fmt.Sprintf("%s, checked to %d", v.Basis, v.CheckedTo)
	case v.Basis == grundy.Proved && v.Method != "":
		return "proved by " + v.Method
	}
	return string(v.Basis)
}

// onlyChecked reports whether a basis is sure only as far as it was checked.
func onlyChecked(b grundy.Basis) bool { return b == grundy.Claimed || b == grundy.Observed }
