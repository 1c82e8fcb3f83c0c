package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
)

func (a *app) analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze RULE",
		Aliases: []string{"analyse"},
		Short:   "Find the law behind the table, as a formula and as code",
		Long: `Find the law behind the values and the losing positions, from the moves alone.
With no range it looks as far as a few seconds' worth of steps allow.`,
		Example: `  sprague analyze 'take 1..n/2'
  sprague analyze wythoff --code cpp
  sprague analyze wythoff --range a=4`,
	}
	language := cmd.Flags().String("code", "", "print the law as functions in `LANGUAGE`: "+strings.Join(reports.Languages(), ", "))
	_ = cmd.RegisterFlagCompletionFunc("code", cobra.FixedCompletions(reports.Languages(), cobra.ShellCompDirectiveNoFileComp))
	return a.command(cmd, textOrJSON(), func(args []string) error {
		ending := strings.ToLower(strings.TrimPrefix(filepath.Ext(a.output), "."))
		if *language == "" && a.formatName == "" && slices.Contains(reports.Languages(), languageOf(ending)) {
			*language = ending
		}
		if *language = languageOf(*language); *language != "" && (!slices.Contains(reports.Languages(), *language) || a.format != reports.Text) {
			return fmt.Errorf("--code is one of %s, and has no other --format", strings.Join(reports.Languages(), ", "))
		}
		_, g, err := a.load(args[0])
		if err != nil {
			return err
		}
		found, err := a.analyze(g.Game)
		if err != nil {
			return err
		}
		a.computed(g, found.Table)
		if width, _ := a.screen(); *language == "" {
			return a.write(func(w io.Writer) error { return reports.WriteAnalysis(w, found, a.format, width) })
		} else if found.Losing == nil {
			a.say("%v", reports.ErrNoLaw)
			return status(exitNo)
		}
		return a.write(func(w io.Writer) error { return reports.WriteCode(w, found, *language) })
	})
}

func languageOf(name string) string {
	name = strings.ToLower(name)
	return cmp.Or(map[string]string{"py": "python", "c++": "cpp", "cc": "cpp", "golang": "go"}[name], name)
}

func (a *app) analyze(g *grundy.Game) (*study.Analysis, error) {
	box, open, err := a.box(g, sizes(1<<20, 1023, 63, 15))
	if err != nil {
		return nil, err
	}
	opt := a.options()
	if open {
		opt.Effort = a.effort(4)
	}
	return study.Analyze(a.ctx, g, box, opt)
}

// guessLaw is what solve --guess relies on.
func (a *app) guessLaw(_ context.Context, g *grundy.Game) (grundy.Claim, int64, error) {
	if g.Heaps() == 0 {
		return grundy.Claim{}, 0, nil
	}
	found, err := a.analyze(g)
	if err != nil || found.Losing == nil {
		return grundy.Claim{}, 0, err
	} else if found.Grundy != nil {
		return found.Claim(), found.Grundy.CheckedTo, nil
	}
	return found.Claim(), found.Losing.CheckedTo, nil
}
