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
	kind     string
	from     string
	wrap     number
	chart    chartFlags
	values   []string
	question request.ChartQuestion
}

func plotCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plot RULE… -o FILE",
		Short: "Draw a chart as PNG, SVG, PDF or TikZ",
		Long: `Draw a chart of a game's values or of its losing positions. Several rules, or
several values of a parameter as in --set m=2,3, share one chart.`,
		Example: `  sprague plot wythoff --to 100 -o wythoff.png
  sprague plot wythoff --kind heatmap --to 20 -o values.pdf
  sprague plot kayles --to 200 -o kayles.svg
  sprague plot wythoff --value 1,2 --sorted --title '' --size 3.3 -o figure.tex`,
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
	f.chart.addAxesTo(cmd)
	flags.StringSliceVar(&f.values, "value", nil, "draw the positions of the values `V,…` in place of the losing ones")
	flags.StringVar(&f.question.Where, "where", "", whereUsage)
	flags.BoolVar(&f.question.Sorted, "sorted", false, "draw only the positions whose heaps are in ascending order")
	flags.StringVar(&f.question.Color, "color", "", "colour the positions by `EXPR`")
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
	opt.ColorLabel = f.question.Color
	opt.Save = out.saveBeside(ctx)

	// What is no picture is the source of a graph, which a terminal can show.
	isPicture := slices.Contains(reports.ChartFormats(), out.format)
	if out.path == "" && !out.formatNamed || isPicture && out.format != reports.LaTeX && out.isTerminal() {
		return fmt.Errorf("plot needs a file to write: add -o with a name that ends in %s", orList(chartEndings()))
	}
	if !opt.Kind.Needs(1).Wrap {
		in.unused("without --kind fold", "wrap")
	}
	impliesGraph := f.from != "" || !isPicture
	if opt.Kind == reports.GraphChart || opt.Kind == "" && impliesGraph {
		in.unused("on a graph", "value", "where", "sorted", "color", "xlabel", "ylabel", "no-lines")
		return f.drawGraph(ctx, in, opt)
	}
	in.unused("on any kind but graph", "from")
	question := f.question
	for _, text := range f.values {
		var value number
		if err := value.Set(text); err != nil {
			return fmt.Errorf("--value %s: %w", text, err)
		}
		if !slices.Contains(question.Values, value.value) {
			question.Values = append(question.Values, value.value)
		}
	}
	if opt.Kind == "" && len(f.values) > 0 {
		opt.Kind = reports.LosingChart
	}
	question.Kind = opt.Kind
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
