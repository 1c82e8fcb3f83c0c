package reports

import (
	"errors"
	"io"
	"math/big"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/answer"
)

// WritePeriod writes a period as Text or JSON.
func WritePeriod(w io.Writer, p grundy.Period, f Format) error {
	return writeAnswer(w, answer.Period(p), f)
}

// WriteVerdict writes the result of checking a game's claim as Text or JSON.
func WriteVerdict(w io.Writer, g *grundy.Game, v grundy.Verdict, f Format) error {
	return writeAnswer(w, answer.Verdict{Verdict: v, Game: g}, f)
}

// WriteTally writes a count as Text or JSON, with a sum if that is not nil.
func WriteTally(w io.Writer, t grundy.Tally, sum *big.Int, f Format) error {
	return writeAnswer(w, answer.Tally{Tally: t, Sum: sum}, f)
}

// WriteAnalysis writes findings as JSON, or as Text in lines of at most width
// characters if that is not 0.
func WriteAnalysis(w io.Writer, a *study.Analysis, f Format, width int) error {
	if a.Table == nil {
		return errors.New("the analysis is empty: study.Analyze makes one")
	}
	return writeAnswer(w, answer.Findings{Analysis: a, Width: width}, f)
}

// WriteQuotient writes a misère quotient as JSON, or as Text in lines of at most width characters;
// 0 picks a width.
func WriteQuotient(w io.Writer, q *grundy.Quotient, f Format, width int) error {
	if q == nil || q.Game == nil {
		return errors.New("the quotient is empty: grundy.FindQuotient makes one")
	}
	return writeAnswer(w, answer.Quotient{Quotient: q, Width: width}, f)
}

// SolutionOptions say how to write a solution.
type SolutionOptions struct {
	// Format is Text or JSON, which is always one line.
	Format Format
	// OneLine keeps text to one line.
	OneLine bool
}

// WriteSolution writes who wins a sum, why, and how.
func WriteSolution(w io.Writer, parts []grundy.Part, s *grundy.Solution, opt SolutionOptions) error {
	if len(parts) == 0 || len(parts) != len(s.Parts) {
		return errors.New("a solution is written with the parts that it solves")
	}
	return writeAnswer(w, answer.Solution{Parts: parts, Result: s, OneLine: opt.OneLine}, opt.Format)
}

func writeAnswer(w io.Writer, a answer.Answer, f Format) error {
	switch f {
	case Text, "":
		_, err := io.WriteString(w, a.Text())
		return err
	case JSON:
		return a.WriteJSON(w)
	}
	return unsupported(f)
}
