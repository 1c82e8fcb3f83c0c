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
	kind := cmd.Flags().String("kind", "", "losing, distance, ratio, heatmap, values, fold, histogram or slices (default: what fits)")
	wrap := number{least: 1}
	cmd.Flags().Var(&wrap, "wrap", "the width of a fold (default: the period)")
	flags := newChartFlags(cmd)
	return a.command(cmd, []reports.Format{reports.PNG, reports.SVG, reports.PDF}, a.watchable(cmd, func(args []string) error {
		opt, err := flags.options(a)
		if opt.Kind, opt.Wrap = reports.Kind(*kind), wrap.value; err != nil {
			return err
		} else if a.output == "" && term.IsTerminal(int(a.stdout.Fd())) || a.output == "" && a.formatName == "" {
			return errors.New("plot needs a file to write: add -o chart.png, or .svg or .pdf")
		}
		return a.plot(args, opt)
	}))
}

func (a *app) plot(args []string, opt reports.ChartOptions) error {
	var series []reports.Series
	for _, arg := range args {
		_, g, err := a.load(arg)
		if err != nil {
			return err
		}
		s, err := a.series(g, opt.Kind)
		if err != nil {
			return err
		} else if g.Name == "" && len(arg) <= 60 && arg != "-" {
			s.Label = arg
		}
		series = append(series, s)
	}
	return a.write(func(w io.Writer) error { return reports.WriteChart(w, series, opt) })
}

// series computes what a chart shows of one game.
func (a *app) series(g *rules.Game, kind reports.Kind) (s reports.Series, err error) {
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
