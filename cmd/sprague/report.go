package main

import (
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report RULE -o FILE",
		Short: "Write a game up: rules, table, laws and charts",
		Long: `Write a game up as one HTML file, or as Markdown or LaTeX with the figures beside it.
--to and --range set the charts and the search for laws; the table shows their start.`,
		Example: "  sprague report wythoff -o wythoff.html\n  sprague report kayles -o kayles.tex",
	}
	flags := newChartFlags(cmd)
	return a.command(cmd, []reports.Format{reports.HTML, reports.Markdown, reports.LaTeX}, a.watchable(cmd, func(args []string) error {
		if a.output == "" && a.format != reports.HTML {
			return errors.New("the figures are saved beside the report, so it needs -o FILE")
		}
		rule, g, err := a.load(args[0])
		if err != nil {
			return err
		}
		r := reports.Report{Rule: rule.Text(), Command: commandLine(a.args), Save: a.saveFigure}
		if r.Chart, err = flags.options(a); err != nil {
			return err
		} else if err := a.fillReport(&r, g); err != nil {
			return err
		}
		return a.write(func(w io.Writer) error { return reports.WriteReport(w, r, a.format) })
	}))
}

func (a *app) fillReport(r *reports.Report, g *rules.Game) error {
	box, _, err := a.box(g.Game, sizes(99, 12, 4, 2))
	if err != nil {
		return err
	}
	free := box.Free()
	for _, c := range free {
		box[c].Max = box[c].Min + min(box[c].Max-box[c].Min, sizes(199, 15, 5, 2)(len(free)))
	}
	if r.Table, err = grundy.Tabulate(a.ctx, g.Game, box, grundy.Values, a.options()); err != nil {
		return err
	}
	solver := grundy.NewSolver(a.options())
	r.Solve = func(p grundy.Position) (*grundy.Solution, error) {
		return solver.Solve(a.ctx, []grundy.Part{{Game: g.Game, Position: wholePosition(g.Game, r.Table.Box, p)}}, grundy.Question{MaxMoves: 8})
	}
	if r.Remarks, err = a.remarks(g); err != nil {
		return err
	} else if r.Analysis, err = a.analyze(g.Game); err != nil {
		return err
	}
	kinds := [][]reports.ChartKind{{reports.ValuesChart, reports.FoldChart}, {reports.LosingChart, reports.HeatmapChart}, {reports.SlicesChart}, nil}[min(len(free), 4)-1]
	for _, kind := range append(kinds, reports.HistogramChart) {
		s, err := a.series(g, kind)
		if err != nil {
			return err
		}
		r.Figures = append(r.Figures, reports.Figure{Kind: kind, Series: s})
	}
	return nil
}

// remarks says how the game differs from its rule's text, and how its claim fares.
func (a *app) remarks(g *rules.Game) (remarks []string, err error) {
	if a.sets != nil {
		remarks = append(remarks, "Here "+a.setText()+".")
	}
	if g.ClaimDropped {
		g.About = "" // it may state the law, and the rule's text has it anyway
		return append(remarks, "Here the player who cannot move wins. The claim above, and any law beside it, speak of normal play and do not apply."), nil
	} else if a.misere {
		remarks = append(remarks, "Here the player who cannot move wins.")
	}
	if g.Claim.Grundy == nil && g.Claim.Losing == nil {
		return remarks, nil
	}
	box, opt, err := a.checkBox(g.Game, 20)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	verdict, err := grundy.Check(a.ctx, g.Game, box, opt)
	if err == nil {
		err = reports.WriteVerdict(&text, g.Game, verdict, reports.Text)
	}
	if err != nil { // the rest of the report does not rest on the claim
		a.say("warning: the claim could not be checked: %v", err)
		return append(remarks, "The claim could not be checked."), a.ctx.Err()
	}
	return append(remarks, strings.Join(strings.Fields(text.String()), " ")), nil
}

// wholePosition adds to a position of a table the coordinates that it leaves out.
func wholePosition(g *grundy.Game, box grundy.Box, p grundy.Position) grundy.Position {
	whole := g.Position(p[:g.Heaps()]...)
	for i := g.Heaps(); i < len(box); i++ {
		whole[slices.IndexFunc(g.Coordinates, func(c grundy.Coordinate) bool { return c.Name == box[i].Name })] = p[i]
	}
	return whole
}

// saveFigure names a figure after the report, in letters that any format takes.
func (a *app) saveFigure(ending string, data []byte) (string, error) {
	stem := strings.TrimSuffix(filepath.Base(a.output), filepath.Ext(a.output))
	name := regexp.MustCompile(`[^\pL\pN_-]`).ReplaceAllString(stem, "-") + "-" + ending
	return name, a.writeFile(filepath.Join(filepath.Dir(a.output), name), func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// commandLine writes arguments as a shell would take them.
func commandLine(args []string) string {
	line, plain := "sprague", regexp.MustCompile(`^[\w.,=/+:-]+$`)
	for _, arg := range args {
		if arg != "--watch" && plain.MatchString(arg) {
			line += " " + arg
		} else if arg != "--watch" {
			line += " '" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return line
}
