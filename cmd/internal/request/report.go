package request

import (
	"context"
	"slices"
	"strings"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
)

// Report computes a write-up. Its fields Command, Chart and Save are the caller's
// to add. Writing it solves positions, still under ctx.
func (r Request) Report(ctx context.Context, g *Game) (reports.Report, error) {
	box, err := r.reportBox(g.Game)
	if err != nil {
		return reports.Report{}, err
	}
	report := reports.Report{Rule: g.rule.Text()}
	r.Hurried = true
	report.Table, err = r.tabulate(ctx, g.Game, box, grundy.Values, selection{})
	if err != nil {
		return reports.Report{}, err
	}
	report.Solve = r.entrySolver(ctx, g.Game, box)
	if r.changesPlay(g) {
		g.About = "" // it may state the law of normal play, and the rule's text has it anyway
	}
	report.Remarks, err = r.remarks(ctx, g)
	if err != nil {
		return reports.Report{}, err
	}
	report.Analysis, err = r.investigate(ctx, g.Game, study.Question{})
	if err != nil {
		return reports.Report{}, err
	}
	if g.Misere && !g.Loopy && !g.AnyLength && len(g.Coordinates) == 1 {
		whole := r // the quotient is not cut short by the range of the charts
		whole.To, whole.Ranges = nil, nil
		if report.Quotient, err = whole.quotient(ctx, g.Game, analysisShare); err != nil {
			r.warn("the report has no quotient: %v", err)
		}
	}
	report.Figures, err = r.figures(ctx, g, len(box.Free()))
	if err != nil {
		return reports.Report{}, err
	}
	for _, figure := range report.Figures {
		markProved(figure.Series.Lines, report.Analysis.Lines)
	}
	return report, nil
}

// changesPlay reports whether the request asks for misère play, and the rule does not.
func (r Request) changesPlay(g *Game) bool {
	if !r.Misere {
		return false
	}
	own := g.settings.Settings
	own.Misere = false
	own.Print = nil
	asWritten, err := g.rule.Game(own)
	return err == nil && !asWritten.Misere
}

// markProved marks the lines of a figure that the analysis has proved, so that the two agree.
func markProved(drawn, found []study.Line) {
	for i, line := range drawn {
		proves := func(other study.Line) bool { return other.Proved && other.Exact == line.Exact }
		drawn[i].Proved = line.Proved || slices.ContainsFunc(found, proves)
	}
}

// reportBox is the start of the box, as much as a page can show.
func (r Request) reportBox(g *grundy.Game) (grundy.Box, error) {
	box, _, err := r.box(g, reportTableReach)
	if err != nil {
		return nil, err
	}
	free := box.Free()
	for _, axis := range free {
		span := min(box[axis].Max-box[axis].Min, reportTableSpan(len(free)))
		box[axis].Max = box[axis].Min + span
	}
	return box, nil
}

// entrySolver returns a function that finds the winning moves from a position of a box.
func (r Request) entrySolver(
	ctx context.Context, g *grundy.Game, box grundy.Box,
) func(grundy.Position) (*grundy.Solution, error) {
	solver := grundy.NewSolver(r.hurriedOptions(g))
	return func(p grundy.Position) (*grundy.Solution, error) {
		part := grundy.Part{Game: g, Position: position.FromBox(g, box, p)}
		return solver.Solve(ctx, []grundy.Part{part}, grundy.Question{MaxMoves: mostReportMoves})
	}
}

func (r Request) figures(ctx context.Context, g *Game, free int) ([]reports.Figure, error) {
	var figures []reports.Figure
	for _, kind := range reports.ChartKinds() {
		if !kind.Needs(free).InReport {
			continue
		}
		series, err := r.series(ctx, g.made, kind, selection{})
		if err != nil {
			return nil, err
		}
		figures = append(figures, reports.Figure{Kind: kind, Series: series})
	}
	return figures, nil
}

// remarks say how the game differs from its rule's text, and how its claim fares.
func (r Request) remarks(ctx context.Context, g *Game) ([]string, error) {
	var remarks []string
	if len(r.Sets) > 0 {
		remarks = append(remarks, "Here "+choicesText(g.settings.choices)+".")
	}
	if r.Misere {
		remark := "Here the player who cannot move wins."
		if g.made.ClaimDropped {
			remark += " The claim above, and any law beside it, speak of normal play and do not apply."
		}
		remarks = append(remarks, remark)
	}
	if r.Loopy {
		remarks = append(remarks, "Here play may go on for ever, which is a draw.")
	}
	if !hasClaim(g.Game) {
		return remarks, nil
	}
	verdict, err := r.verdictText(ctx, g.Game)
	if err != nil { // the rest of the report does not rest on the claim
		r.warn("the claim could not be checked: %v", err)
		return append(remarks, "The claim could not be checked."), ctx.Err()
	}
	return append(remarks, verdict), nil
}

// verdictText checks the claim, and gives the verdict as one paragraph.
func (r Request) verdictText(ctx context.Context, g *grundy.Game) (string, error) {
	verdict, err := r.check(ctx, g, sideShare)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	if err := reports.WriteVerdict(&text, g, verdict, reports.Text); err != nil {
		return "", err
	}
	return strings.Join(strings.Fields(text.String()), " "), nil
}
