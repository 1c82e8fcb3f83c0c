package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

// chartFlags are those of every command that draws.
type chartFlags struct {
	reports.ChartOptions
	size, theme string
	dpi         number
}

func newChartFlags(cmd *cobra.Command) *chartFlags {
	c, f := &chartFlags{dpi: number{value: 200, least: 20}}, cmd.Flags()
	f.StringVar(&c.Title, "title", "", "the title, in place of the game's name")
	f.StringVar(&c.size, "size", "", "the chart's `WxH` in inches, as in 6x4, or its width alone")
	f.Var(&c.dpi, "dpi", "dots per inch")
	f.StringVar(&c.theme, "theme", "color", "color or mono")
	f.StringVar(&c.Font, "font", "", "a TTF, OTF or TTC `FILE` for characters that the built-in fonts lack")
	return c
}

func (c *chartFlags) options(a *app) (reports.ChartOptions, error) {
	opt := c.ChartOptions
	opt.Format, opt.DPI, opt.Mono = a.format, c.dpi.int(), strings.HasPrefix(c.theme, "mono")
	opt.Warn = func(message string) { a.say("warning: %s (see --font)", message) }
	if !slices.Contains([]string{"color", "colour", "mono", "monochrome"}, c.theme) {
		return opt, fmt.Errorf("--theme is color or mono, not %q", c.theme)
	}
	width, height, _ := strings.Cut(strings.NewReplacer("*", "x", "X", "x", " ", "").Replace(rules.Fold(c.size)), "x")
	var badWidth, badHeight error
	opt.Width, badWidth = strconv.ParseFloat(cmp.Or(width, "0"), 64)
	if opt.Height, badHeight = strconv.ParseFloat(cmp.Or(height, "0"), 64); badWidth != nil || badHeight != nil {
		return opt, fmt.Errorf("--size %q: expected inches, as in 6x4", c.size)
	}
	return opt, opt.Validate()
}

func (a *app) plotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plot RULE… -o FILE",
		Short: "Draw a chart as PNG, SVG or PDF",
		Example: `  sprague plot wythoff --to 100 -o wythoff.png
  sprague plot wythoff --kind heatmap --to 20 -o values.pdf
  sprague plot kayles --to 200 -o kayles.svg`,
		Args: func(cmd *cobra.Command, args []string) error { return oneRule(cmd, args[:min(len(args), 1)]) },
	}
	kind := cmd.Flags().String("kind", "", "losing, distance, ratio, heatmap, values, fold, histogram, slices or graph (default: what fits)")
	from := cmd.Flags().String("from", "", "the `POSITION` at which a graph starts")
	wrap := number{least: 1}
	cmd.Flags().Var(&wrap, "wrap", "the width of a fold (default: the period)")
	flags := newChartFlags(cmd)
	return a.command(cmd, []reports.Format{reports.PNG, reports.SVG, reports.PDF, reports.DOT}, a.watchable(cmd, func(args []string) error {
		opt, err := flags.options(a)
		if opt.Kind, opt.Wrap = reports.ChartKind(*kind), wrap.value; err != nil {
			return err
		} else if a.output == "" && term.IsTerminal(int(a.stdout.Fd())) && a.format != reports.DOT || a.output == "" && a.formatName == "" {
			return errors.New("plot needs a file to write: add -o chart.png, or .svg or .pdf")
		}
		if opt.Kind != reports.FoldChart {
			a.unused("without --kind fold", "wrap")
		}
		if *kind == "graph" || *kind == "" && (*from != "" || a.format == reports.DOT) {
			return a.graph(args, *from, opt)
		}
		a.unused("on any kind but graph", "from")
		return a.plot(args, opt)
	}))
}

func (a *app) plot(args []string, opt reports.ChartOptions) error {
	var series []reports.Series
	for _, arg := range args {
		games, labels, err := a.variants(arg)
		for i := 0; i < len(games) && err == nil; i++ {
			var s reports.Series
			s, err = a.series(games[i], opt.Kind)
			name := games[i].Name
			if name == "" && len(arg) <= 60 && arg != "-" {
				name = arg
			}
			if s.Label = labels[i]; len(games) == 1 {
				s.Label = a.titled(name)
			} else if len(args) > 1 {
				s.Label = strings.TrimSpace(name + " " + s.Label)
			}
			series = append(series, s)
		}
		if err != nil {
			return err
		}
	}
	return a.write(func(w io.Writer) error { return reports.WriteChart(w, series, opt) })
}

// variants makes a game for each value that --set lists. A lone one has no label.
func (a *app) variants(arg string) (games []*rules.Game, labels []string, err error) {
	rule, err := a.rule(arg)
	if err != nil {
		return nil, nil, err
	}
	settings, err := a.settings()
	if err != nil {
		return nil, nil, err
	}
	family, err := rule.Family(a.choices(), "", settings)
	if err != nil || family.Len() == 1 { // one game may have what no family has
		g, err := rule.Game(settings)
		return []*rules.Game{g}, []string{""}, err
	} else if family.Len() > 8 {
		return nil, nil, fmt.Errorf("a chart shows at most 8 games, and these are %d; sweep --plot draws a whole family", family.Len())
	}
	for i := range family.Len() {
		g, err := family.Game(i)
		if err != nil {
			return nil, nil, err
		}
		games, labels = append(games, g), append(labels, labelled(family.Names(), family.Labels(i)))
	}
	return games, labels, nil
}

// mostNodes is the most positions in a graph of moves.
const mostNodes = 200

// graph draws the moves from a position, which is by default the box's corner.
func (a *app) graph(args []string, from string, opt reports.ChartOptions) error {
	reader, err := a.newPartReader(args[0])
	if err != nil {
		return err
	}
	g, err := reader.game(args[0], nil)
	if err != nil {
		return err
	}
	var parts []grundy.Part
	if from = strings.TrimSpace(from + " " + strings.Join(args[1:], " ")); from != "" {
		parts, err = reader.parts(nil, args[0], from)
	} else if box, _, failed := a.box(g, sizes(10, 3, 2)); failed == nil {
		var corner grundy.Position
		for _, r := range box {
			corner = append(corner, r.Max)
		}
		parts = []grundy.Part{{Game: g, Position: wholePosition(g, box, corner)}}
	}
	if err != nil || len(parts) != 1 {
		return cmp.Or(err, errors.New("a graph starts from one position: give it with --from"))
	}
	nodes, err := grundy.NewSolver(a.options()).Graph(a.ctx, parts[0], mostNodes)
	if err != nil {
		return err
	}
	parts[0].Game.Name = a.titled(parts[0].Game.Name)
	return a.write(func(w io.Writer) error { return reports.WriteGraph(w, parts[0].Game, nodes, opt) })
}

// series computes what a chart shows of one game.
func (a *app) series(g *rules.Game, kind reports.ChartKind) (s reports.Series, err error) {
	fallback := sizes(200, 100, 16, 6)
	if kind == reports.HeatmapChart {
		fallback = sizes(20)
	}
	box, _, err := a.box(g.Game, fallback)
	if err == nil {
		err = kind.Suits(box)
	}
	if err != nil {
		return s, err
	}
	kind = cmp.Or(kind, reports.DefaultKind(box))
	losing := kind == reports.LosingChart || kind == reports.DistanceChart || kind == reports.RatioChart
	if s.Table, err = grundy.Tabulate(a.ctx, g.Game, box, contentFor(losing), a.options()); err != nil {
		return s, err
	}
	a.computed(g, s.Table)
	// A period or a slope is surer from a larger table than a small chart shows.
	opt, wider, free := a.options(), slices.Clone(box), box.Free()
	opt.Effort = a.effort(20)
	if len(free) == 1 && !losing {
		wider[free[0]].Max = max(box[free[0]].Max, 1<<14)
		opt.Effort += 40 * min(box[free[0]].Max-box[free[0]].Min, 1<<26)
		s.Period, err = grundy.FindPeriod(a.ctx, g.Game, wider, grundy.Values, opt)
		if s.Period.Basis == grundy.Observed && s.Period.CheckedTo < box[free[0]].Max {
			s.Period = grundy.Period{}
		}
	} else if len(free) == 2 && losing {
		t := s.Table
		if size := min(box[free[0]].Max, box[free[1]].Max); size < 1000 {
			for _, c := range free {
				wider[c].Min, wider[c].Max = 0, 1000
			}
			if larger, err := grundy.Tabulate(a.ctx, g.Game, wider, grundy.Outcomes, opt); err == nil && larger.Box[free[0]].Max > size {
				t = larger
			}
		}
		s.Lines, err = study.FindLines(t)
	}
	return s, cmp.Or(a.ctx.Err(), err)
}
