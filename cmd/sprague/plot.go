package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/reports"
)

type plotFlags struct {
	kind      string
	from      string
	wrap      number
	chart     chartFlags
	selection selectionFlags
}

func plotCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plot RULE… -o FILE",
		Short: "Draw a chart as PNG, SVG or PDF",
		Long: `Draw a chart of a game's values or of its losing positions. Several rules, or
several values of a parameter as in --set m=2,3, share one chart.`,
		Example: `  sprague plot wythoff --to 100 -o wythoff.png
  sprague plot wythoff --kind heatmap --to 20 -o values.pdf
  sprague plot kayles --to 200 -o kayles.svg`,
		Args: ruleFirst,
	}
	var kinds []string
	for _, kind := range reports.ChartKinds() {
		kinds = append(kinds, string(kind))
	}
	f := &plotFlags{wrap: number{least: 1}}
	flags := cmd.Flags()
	flags.StringVar(&f.kind, "kind", "", orList(kinds)+" (default: the one that fits the game)")
	flags.StringVar(&f.from, "from", "", "the `POSITION` at which the graph of moves starts")
	flags.Var(&f.wrap, "wrap", "the number of heaps in each row of --kind fold (default: the period)")
	f.chart.addTo(cmd)
	f.selection.addTo(cmd, "draw")
	return ruleCommand{cmd: cmd, formats: reports.GraphFormats(), watchable: true, run: f.run}.build(p)
}

func (f *plotFlags) run(ctx context.Context, in invocation) error {
	out := in.output
	opt, err := f.chart.read(out.format, in.messages)
	if err != nil {
		return err
	}
	opt.Kind = reports.ChartKind(f.kind)
	opt.Wrap = f.wrap.value

	// What is no picture is the source of a graph, which a terminal can show.
	isPicture := slices.Contains(reports.ChartFormats(), out.format)
	if out.path == "" && !out.formatNamed || isPicture && out.isTerminal() {
		return fmt.Errorf("plot needs a file to write: add -o with a name that ends in %s", orList(chartEndings()))
	}
	if !opt.Kind.Needs(1).Wrap {
		in.unused("without --kind fold", "wrap")
	}
	impliesGraph := f.from != "" || !isPicture
	if opt.Kind == reports.GraphChart || opt.Kind == "" && impliesGraph {
		in.unused("on a graph", "value", "where")
		return f.drawGraph(ctx, in, opt)
	}
	in.unused("on any kind but graph", "from")
	if opt.Kind == "" && f.selection.value.given {
		opt.Kind = reports.LosingChart
	}
	question := request.ChartQuestion{Kind: opt.Kind, Value: f.selection.value.value, Where: f.selection.where}
	series, err := in.request.Chart(ctx, in.args, question)
	if err != nil {
		return err
	}
	return out.write(ctx, func(w io.Writer) error { return reports.WriteChart(w, series, opt) })
}

// drawGraph takes the arguments after the rule as more of the position, as in --from 3 4.
func (f *plotFlags) drawGraph(ctx context.Context, in invocation, opt reports.ChartOptions) error {
	from := strings.TrimSpace(f.from + " " + strings.Join(in.args[1:], " "))
	graph, err := in.request.Graph(ctx, in.args[0], from)
	if err != nil {
		return err
	}
	return in.output.write(ctx, func(w io.Writer) error { return reports.WriteGraph(w, graph.Game, graph.Nodes, opt) })
}
