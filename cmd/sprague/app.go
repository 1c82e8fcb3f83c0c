package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

// An app is one run of the program, with the flags that commands share.
type app struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr *os.File
	args           []string
	flags          *pflag.FlagSet
	bar            bar
	temporary      atomic.Pointer[string] // a file to remove if the run is abandoned
	saving         atomic.Bool            // whether an interruption has work to save

	sets, ranges     []string
	misere, verbose  bool
	to, heaps, steps number
	memory           size
	engine, output   string
	formatName       string
	format           reports.Format
	checkpoint       string
	saveEvery        interval
	resumed          bool
}

// command makes a command that takes a rule, with the shared flags. The first
// of its formats is the default.
func (a *app) command(cmd *cobra.Command, formats []reports.Format, run func(args []string) error) *cobra.Command {
	f := cmd.Flags()
	f.SortFlags = false
	f.StringArrayVar(&a.sets, "set", nil, "replace a parameter: `NAME=VALUE`, as in m=5 or S=2,5")
	f.BoolVar(&a.misere, "misere", false, "misère play: the player who cannot move wins")
	f.Var(&a.to, "to", "run every coordinate over 0..N")
	f.StringArrayVar(&a.ranges, "range", nil, "set one coordinate: `NAME=A..B` or NAME=A")
	f.Var(&a.heaps, "heaps", "the length of the positions of a Starlark game that has no fixed one")
	f.StringVar(&a.engine, "engine", "auto", "auto, or reference to turn off all kernels and theorems")
	f.Var(&a.memory, "memory", "the most memory to use, as in 500M (default: half of what is available)")
	f.Var(&a.steps, "steps", "the most steps without progress, and the effort where no range is given (default 1e9)")
	f.BoolVarP(&a.verbose, "verbose", "v", false, "say which kernel or theorem ran")
	a.heaps.least, a.steps.least = 1, 1
	cmd.ValidArgsFunction = completeRule
	_ = cmd.RegisterFlagCompletionFunc("engine", cobra.FixedCompletions([]string{"auto", "reference"}, cobra.ShellCompDirectiveNoFileComp))
	if cmd.Args == nil {
		cmd.Args = oneRule
	}
	return a.writer(cmd, formats, func(args []string) error {
		if a.engine != "auto" && a.engine != "reference" {
			return fmt.Errorf("--engine is auto or reference, not %q", a.engine)
		}
		a.memory.value = cmp.Or(a.memory.value, grundy.DefaultMemory())
		debug.SetMemoryLimit(max(a.memory.value, 32<<20))
		_, err := os.Stat(a.checkpoint)
		if a.resumed = err == nil; a.checkpoint == "" {
			a.unused("without --checkpoint", "save-every")
		}
		return run(args)
	})
}

func oneRule(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s needs a RULE: a file, a name from sprague list, an octal code, or rule text such as 'take 1, 3, 4'", cmd.Name())
	} else if len(args) > 1 {
		return fmt.Errorf("%s takes one RULE, and got %d arguments: put rule text in quotes, and give ranges with --to or --range", cmd.Name(), len(args))
	}
	return nil
}

func completeRule(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	names := slices.DeleteFunc(rules.Catalog(), func(name string) bool { return len(args) > 0 || !strings.HasPrefix(name, prefix) })
	return names, cobra.ShellCompDirectiveDefault
}

func (a *app) checkpointFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.checkpoint, "checkpoint", "", "resume from this `FILE`, and save to it at intervals, on Ctrl-C and at the end")
	a.saveEvery = interval(time.Minute)
	cmd.Flags().Var(&a.saveEvery, "save-every", "the interval between checkpoints, as in 30s or 10m")
}

func (a *app) options() grundy.Options {
	a.saving.Store(a.checkpoint != "")
	return grundy.Options{
		Reference: a.engine == "reference", Memory: a.memory.value, Steps: a.steps.value,
		Progress: a.bar.start(a.stderr), Checkpoint: a.checkpoint, SaveEvery: time.Duration(a.saveEvery),
	}
}

// effort is a share of the steps, for work whose range was left open.
func (a *app) effort(share int64) int64 { return max(a.steps.or(grundy.DefaultSteps)/share, 1) }

func (a *app) rule(arg string) (*rules.Rule, error) {
	if arg == "-" {
		return rules.Read("stdin", a.stdin)
	}
	return rules.Load(arg)
}

func (a *app) settings() (rules.Settings, error) {
	s := rules.Settings{Params: map[string]string{}, Misere: a.misere, Heaps: a.heaps.int(), Reference: a.engine == "reference"}
	for _, text := range a.sets {
		name, value, err := assignment("--set", text)
		if err != nil {
			return s, err
		} else if old, ok := s.Params[name]; ok && old != value {
			return s, fmt.Errorf("the parameter %s is set twice; a set or a list is written %[1]s=2,5", name)
		}
		s.Params[name] = value
	}
	return s, nil
}

// choices is --set for a family, once settings has checked its form.
func (a *app) choices() (choices []rules.Choice) {
	for _, text := range a.sets {
		name, values, _ := assignment("--set", text)
		choices = append(choices, rules.Choice{Name: name, Values: values})
	}
	return choices
}

// load makes the game of a rule, under the flags.
func (a *app) load(arg string) (*rules.Rule, *rules.Game, error) {
	rule, err := a.rule(arg)
	if err != nil {
		return nil, nil, err
	}
	s, err := a.settings()
	if err != nil {
		return nil, nil, err
	}
	g, err := rule.Game(s)
	if err == nil {
		g.Name = a.titled(g.Name)
	}
	return rule, g, err
}

// setText gives the parameters that --set replaces, as "m = 5, S = 2,5".
func (a *app) setText() string {
	var words []string
	for _, c := range a.choices() {
		words = append(words, c.Name+" = "+c.Values)
	}
	return strings.Join(words, ", ")
}

// titled adds to a game's name what --set changed, so that headings show it.
func (a *app) titled(name string) string {
	if a.sets == nil {
		return name
	}
	text := []rune(a.setText())
	if len(text) > 60 {
		text = append(text[:59], '…')
	}
	return cmp.Or(name, "The game") + " (" + string(text) + ")"
}

// box gives each coordinate its --range, else --to, else the rule's own range,
// else 0..n, where n is the fallback for the number of such coordinates. It
// reports whether any had to take that.
func (a *app) box(g *grundy.Game, fallback func(open int) int64) (box grundy.Box, open bool, err error) {
	if g.Heaps() == 0 {
		return nil, false, errors.New("positions of this game have any length: give one with --heaps K")
	}
	given, err := a.givenRanges(g)
	if err != nil {
		return nil, false, err
	}
	var left []int
	for _, c := range g.Coordinates {
		switch r, ok := given[c.Name]; {
		case ok:
			box = append(box, r)
		case c.Role == grundy.Heap && a.to.given:
			box = append(box, grundy.Range{Name: c.Name, Max: a.to.value})
		case c.Range != nil:
			box = append(box, *c.Range)
		case c.Role == grundy.Heap:
			left, box = append(left, len(box)), append(box, grundy.Range{Name: c.Name, Max: 1})
		}
	}
	n := fallback(len(box.Free()))
	for _, i := range left {
		box[i].Max = n
	}
	return box, left != nil, nil
}

// sizes is a fallback with a size for one free coordinate, for two, and so on.
func sizes(each ...int64) func(int) int64 {
	return func(open int) int64 { return each[min(max(open, 1), len(each))-1] }
}

func (a *app) givenRanges(g *grundy.Game) (map[string]grundy.Range, error) {
	var names []string
	for _, c := range g.Coordinates {
		names = append(names, c.Name)
	}
	given := map[string]grundy.Range{}
	for _, text := range a.ranges {
		name, value, err := assignment("--range", text)
		if err != nil {
			return nil, fmt.Errorf("%w, as in %s=10..20", err, names[0])
		} else if !slices.Contains(names, name) {
			return nil, fmt.Errorf("--range %s: the game has no coordinate %s; it has %s", text, name, strings.Join(names, ", "))
		}
		from, to, ranged := strings.Cut(value, "..")
		if !ranged {
			to = from
		}
		r := grundy.Range{Name: name}
		if r.Min, err = rules.ParseNumber("--range "+name, from); err == nil {
			r.Max, err = rules.ParseNumber("--range "+name, to)
		}
		if err != nil {
			return nil, err
		} else if r.Min < 0 || r.Max < r.Min {
			return nil, fmt.Errorf("--range %s is empty or below 0: write a range as %s=10..20", text, name)
		}
		given[name] = r
	}
	return given, nil
}

// computed says how a table was made, and what it showed about the rule.
func (a *app) computed(g *rules.Game, t *grundy.Table) {
	a.describe(t)
	a.warn(g, t.Box)
}

func (a *app) describe(t *grundy.Table) {
	if a.verbose {
		a.say("%v: %s by %s", t.Box, t.Basis, t.Method)
	}
}

func (a *app) warn(g *rules.Game, box grundy.Box) {
	if a.resumed { // the lines may have moved in an earlier run
		return
	}
	for _, warning := range g.Warnings(box) {
		a.say("%v", warning)
	}
}
