package request

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

// Unnamed stands for a rule that the loader gets elsewhere, such as from standard
// input. Any other short rule may become the label of its game.
const Unnamed = "-"

// A ChartQuestion says what a chart shows.
type ChartQuestion struct {
	Kind reports.ChartKind
	// Values, if any, have their positions drawn in place of the losing ones. The Kind must show those.
	Values []int64
	// Where and Sorted are as in a [TableQuestion].
	Where  string
	Sorted bool
	// Color, if not empty, is an expression by which the positions are coloured.
	Color string
}

// Chart computes what [reports.WriteChart] needs for one kind of chart; "" is the
// kind that fits the box. It has a series for each rule and each value, and where a parameter
// was given several values, for each of those.
func (r Request) Chart(ctx context.Context, ruleNames []string, q ChartQuestion) ([]reports.Series, error) {
	if len(q.Values) > 0 && q.Kind.Needs(2).Content != grundy.Outcomes {
		return nil, fmt.Errorf("--value picks the positions of a losing, distance or ratio chart, not of a %s chart", q.Kind)
	}
	var games []chartGame
	for _, rule := range ruleNames {
		own, err := r.chartGames(rule, len(ruleNames) > 1)
		if err != nil {
			return nil, err
		}
		games = append(games, own...)
	}
	values := q.Values
	if len(values) == 0 {
		values = []int64{0}
	}
	if len(games)*len(values) > mostChartGames {
		return nil, fmt.Errorf("a chart shows at most %d games or values", mostChartGames)
	}
	var all []reports.Series
	for _, g := range games {
		for _, value := range values {
			series, err := r.selectedSeries(ctx, g, value, q)
			if err != nil {
				return nil, err
			}
			switch {
			case len(values) == 1:
				series.Label = g.label
			case len(games) == 1:
				g.game.Name = g.label // for the title, as the legend has only the values
				series.Label = fmt.Sprint("value ", value)
			default:
				series.Label = fmt.Sprintf("%s, value %d", g.label, value)
			}
			all = append(all, series)
		}
	}
	return all, nil
}

func (r Request) selectedSeries(ctx context.Context, g chartGame, value int64, q ChartQuestion) (reports.Series, error) {
	wanted, err := newSelection(g.origin, value, q.Where)
	if err != nil {
		return reports.Series{}, err
	}
	var color func(grundy.Position) (*big.Int, error)
	if q.Color != "" {
		color, err = g.origin.Rule.Expression("--color", q.Color, g.origin.Settings)
		if err != nil {
			return reports.Series{}, err
		}
	}
	series, err := r.series(ctx, g.game, q.Kind, wanted)
	if err != nil {
		return reports.Series{}, err
	}
	if q.Sorted {
		keepSorted(&series)
	}
	if color == nil {
		return series, nil
	}
	box := series.Table.Box
	series.Color = func(p grundy.Position) (int64, error) {
		number, err := color(position.FromBox(g.game.Game, box, p))
		if err != nil {
			return 0, err
		}
		if number.BitLen() > mostColorBits {
			return 0, fmt.Errorf("--color is beyond 2^%d at %v: take a remainder, or its bitlen", mostColorBits, p)
		}
		return number.Int64(), nil
	}
	return series, nil
}

// mostColorBits lets two colours be subtracted.
const mostColorBits = 62

// keepSorted comes after the lines are measured, since a theorem speaks of the whole table.
func keepSorted(series *reports.Series) {
	heaps := series.Table.Game.Heaps()
	if heaps < 2 {
		return
	}
	var names []string
	for _, r := range series.Table.Box[:heaps] {
		names = append(names, r.Name)
	}
	isSorted := func(p grundy.Position) (bool, error) { return slices.IsSorted(p[:heaps]), nil }
	series.Table = series.Table.Where(strings.Join(names, " ≤ "), isSorted)
	series.Lines = slices.DeleteFunc(series.Lines, func(l study.Line) bool { return l.Slope < 1 })
}

// A chartGame is a game with its label in a legend.
type chartGame struct {
	game   *rules.Game
	label  string
	origin position.Origin
}

// chartGames makes a game for each value that the settings list.
func (r Request) chartGames(rule string, amongOtherRules bool) ([]chartGame, error) {
	parsed, s, err := r.ruleAndSettings(rule)
	if err != nil {
		return nil, err
	}
	family, err := parsed.Family(s.choices, "", s.Settings)
	if err != nil || family.Len() == 1 { // one game takes values that no family does, such as S=primes
		g, err := parsed.Game(s.Settings)
		if err != nil {
			return nil, err
		}
		origin := position.Origin{Rule: parsed, Settings: s.Settings}
		return []chartGame{{game: g, label: title(legendName(g, rule), s.choices, g.Defaults()), origin: origin}}, nil
	}
	if family.Len() > mostChartGames {
		return nil, fmt.Errorf("a chart shows at most %d games, and these are %d; sweep --plot draws a whole family",
			mostChartGames, family.Len())
	}
	var games []chartGame
	for i := range family.Len() {
		g, err := family.Game(i)
		if err != nil {
			return nil, err
		}
		label := memberName(family.Names(), family.Labels(i))
		if amongOtherRules {
			label = strings.TrimSpace(legendName(g, rule) + " " + label)
		}
		g.Name = title(g.Name, nil, g.Defaults())
		origin := position.Origin{Rule: parsed, Settings: s.Settings}
		origin.Settings.Params = map[string]string{}
		for j, name := range family.Names()[:len(s.choices)] {
			origin.Settings.Params[name] = family.Labels(i)[j]
		}
		games = append(games, chartGame{game: g, label: label, origin: origin})
	}
	return games, nil
}

// legendName is the name of a game, or else its rule as the user gave it.
func legendName(g *rules.Game, rule string) string {
	if g.Name == "" && rule != Unnamed && len(rule) <= longestTitlePart {
		return rule
	}
	return g.Name
}

// kindReach is the default size of a kind of chart.
func kindReach(kind reports.ChartKind) reach {
	return func(free int) int64 { return cmp.Or(kind.Needs(free).Size, chartReach(free)) }
}

// series computes what a chart shows of one game.
func (r Request) series(
	ctx context.Context, g *rules.Game, kind reports.ChartKind, wanted selection,
) (reports.Series, error) {
	box, _, err := r.box(g.Game, kindReach(kind))
	if err != nil {
		return reports.Series{}, err
	}
	if err := kind.Suits(box); err != nil {
		return reports.Series{}, err
	}
	needs := cmp.Or(kind, reports.DefaultKind(box)).Needs(len(box.Free()))
	table, err := r.tabulate(ctx, g.Game, box, needs.Content, wanted)
	if err != nil {
		return reports.Series{}, err
	}
	r.describeTable(g, table)
	if !r.Hurried { // a report shows them itself
		r.warnIfUndecided(table)
	}
	series := reports.Series{Table: table}
	if needs.Period {
		series.Period, err = r.chartPeriod(ctx, g.Game, box)
	}
	if needs.Lines && err == nil {
		series.Lines, err = study.MeasureLines(ctx, r.tableForLines(ctx, g.Game, table, wanted), r.options())
	}
	return series, cmp.Or(ctx.Err(), err)
}

// chartPeriod seeks the period along the one free range of a chart's box, and beyond it.
func (r Request) chartPeriod(ctx context.Context, g *grundy.Game, box grundy.Box) (grundy.Period, error) {
	axis := box.Free()[0]
	shown := box[axis]
	wider := slices.Clone(box)
	wider[axis].Max = max(chartPeriodFactor*min(shown.Max, farthestHeap), shown.Max, chartPeriodHeaps)
	opt := r.options()
	opt.Effort = r.effort(sideShare) + stepsPerChartHeap*min(shown.Max-shown.Min, farthestHeap)
	period, err := grundy.FindPeriod(ctx, g, wider, grundy.Values, opt)
	if err != nil {
		return grundy.Period{}, err
	}
	if period.Basis == grundy.Observed && period.CheckedTo < shown.Max { // the chart itself may refute it
		return grundy.Period{}, nil
	}
	return period, nil
}

// tableForLines gives a larger table of two free coordinates than the one that is
// shown, where that is small and the effort allows it.
func (r Request) tableForLines(ctx context.Context, g *grundy.Game, shown *grundy.Table, wanted selection) *grundy.Table {
	free := shown.Box.Free()
	side := min(shown.Box[free[0]].Max, shown.Box[free[1]].Max)
	if side >= chartLineHeaps {
		return shown
	}
	wider := slices.Clone(shown.Box)
	for _, axis := range free {
		wider[axis].Min = 0
		wider[axis].Max = chartLineHeaps
	}
	opt := r.options()
	opt.Effort = r.effort(sideShare)
	larger, err := grundy.Tabulate(ctx, g, wider, wanted.content(grundy.Outcomes), opt)
	if err == nil {
		larger, err = wanted.of(larger)
	}
	if err != nil || larger.Box[free[0]].Max <= side { // a rule may fail beyond the box that was asked for
		return shown
	}
	return larger
}
