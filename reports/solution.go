package reports

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// SolutionOptions say how to write a solution.
type SolutionOptions struct {
	// Format is Text or JSON, which is always one line.
	Format Format
	// OneLine keeps text to one line.
	OneLine bool
}

type moveRecord struct {
	Part int               `json:"part"`
	From grundy.Position   `json:"from"`
	To   []grundy.Position `json:"to"`
}

// WriteSolution writes who wins a sum, why, and how.
func WriteSolution(w io.Writer, parts []grundy.Part, s *grundy.Solution, opt SolutionOptions) error {
	if len(parts) == 0 || len(parts) != len(s.Parts) {
		return errors.New("a solution is written with the parts that it solves")
	}
	record := struct {
		Outcome    string       `json:"outcome"`
		Grundy     *int64       `json:"grundy"`
		Basis      grundy.Basis `json:"basis"`
		Moves      []moveRecord `json:"moves"`
		Complete   bool         `json:"moves_complete"`
		Remoteness *int64       `json:"remoteness,omitempty"`
		CheckedTo  *int64       `json:"checked_to,omitempty"`
	}{Outcome: phrase.Outcome(s.Losing), Basis: s.Basis, Complete: s.Complete}
	if s.Grundy != grundy.Unknown {
		record.Grundy = &s.Grundy
	}
	if s.Remoteness != grundy.Unknown {
		record.Remoteness = &s.Remoteness
	}
	if s.Basis == grundy.Claimed || s.Basis == grundy.Observed {
		record.CheckedTo = &s.CheckedTo
	}
	if s.Moves != nil && opt.Format == JSON {
		record.Moves = make([]moveRecord, len(s.Moves))
		for i, m := range s.Moves {
			record.Moves[i] = moveRecord{m.Part + 1, m.From, m.To}
		}
	}
	return answer(w, opt.Format, record, func() string {
		if opt.OneLine {
			return solutionLine(parts, s)
		}
		return solutionText(parts, s, s.Question)
	})
}

func basisText(v grundy.Value) string {
	if v.Basis == grundy.Claimed || v.Basis == grundy.Observed {
		return fmt.Sprintf("%s, checked to %d", v.Basis, v.CheckedTo)
	} else if v.Basis == grundy.Proved && v.Method != "" {
		return "proved by " + v.Method
	}
	return string(v.Basis)
}

func solutionLine(parts []grundy.Part, s *grundy.Solution) string {
	words := []string{fmt.Sprintf("%s  %s (%s)", phrase.Outcome(s.Losing), phrase.Value(s.Value), basisText(s.Value))}
	if s.Remoteness != grundy.Unknown {
		words = append(words, fmt.Sprint("remoteness ", s.Remoteness))
	}
	for _, m := range s.Moves {
		words = append(words, moveText(parts, m))
	}
	if s.Moves != nil && !s.Complete {
		words = append(words, "…")
	}
	return strings.Join(words, "; ") + "\n"
}

func solutionText(parts []grundy.Part, s *grundy.Solution, asked grundy.Question) string {
	var b strings.Builder
	verdict := "wins (N)"
	if s.Losing {
		verdict = "loses (P)"
	}
	fmt.Fprintf(&b, "The player to move %s.\n\n", verdict)
	const shown = 50
	var values []string
	for i, part := range parts[:min(len(parts), shown)] {
		fmt.Fprintf(&b, "  %s  %.200v: %s (%s)\n", partName(parts, i), visible(part), phrase.Value(s.Parts[i]), basisText(s.Parts[i]))
		values = append(values, number(s.Parts[i].Grundy))
	}
	if len(parts) > shown {
		fmt.Fprintf(&b, "  and %d more parts\n", len(parts)-shown)
		values = append(values, "…")
	}
	switch g := parts[0].Game; {
	case len(parts) == 1:
	case g.Misere:
		fmt.Fprintf(&b, "  The sum has misère value %d, by %s.\n", s.Grundy, s.Method)
	case s.Grundy != grundy.Unknown:
		fmt.Fprintf(&b, "  %s = %d (%s)\n", strings.Join(values, " xor "), s.Grundy, basisText(s.Value))
	}
	if len(parts) > 1 && slices.ContainsFunc(parts, func(p grundy.Part) bool { return p.Game.Heaps() < len(p.Game.Coordinates) }) {
		b.WriteString("  Each part has its own first move, last take and state.\n")
	}
	if s.Remoteness != grundy.Unknown {
		fmt.Fprintf(&b, "\nWith best play the game lasts %d move(s).\n", s.Remoteness)
	}
	switch {
	case asked.MaxMoves == 0 || s.Losing:
	case s.Moves == nil:
		b.WriteString("\nThe winning moves are not listed: the options are too many to go through, or their values are not known.\n")
	case len(s.Moves) == 0:
		b.WriteString("\nThere is no move, and under misère play that wins.\n")
	default:
		b.WriteString("\nWinning moves:\n")
		for _, m := range s.Moves {
			b.WriteString("  " + moveText(parts, m) + "\n")
		}
		if !s.Complete {
			b.WriteString("  There may be more.\n")
		}
	}
	return b.String()
}

// visible is a part's position without the mark of the first move.
func visible(part grundy.Part) grundy.Position {
	if c := part.Game.Coordinates; len(c) > 0 && c[len(c)-1].Role == grundy.First {
		return part.Position[:len(c)-1]
	}
	return part.Position
}

func oneHeap(g *grundy.Game) bool { return g.Heaps() == 1 && !g.AnyLength }

func partName(parts []grundy.Part, i int) string {
	if oneHeap(parts[i].Game) {
		return fmt.Sprint("heap ", i+1)
	}
	return fmt.Sprint("part ", i+1)
}

func moveText(parts []grundy.Part, m grundy.Move) string {
	g, name, verb := parts[m.Part].Game, partName(parts, m.Part), "move in"
	if len(m.To) > 1 {
		verb = "split"
	} else if len(m.To) == 1 && !g.AnyLength && !g.Unordered {
		taken := make(grundy.Position, g.Heaps())
		for c := range taken {
			taken[c] = m.From[c] - m.To[0][c]
		}
		if slices.Min(taken) >= 0 && slices.Max(taken) > 0 {
			verb = fmt.Sprintf("take %v from", taken)
		}
	}
	return fmt.Sprintf("%s %s: %v → %s", verb, name, m.From, phrase.Sum(m.To))
}
