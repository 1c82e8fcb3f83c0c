package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/reports"
)

type analyzeFlags struct {
	code  string
	value number
	vary  []string
}

func analyzeCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze RULE",
		Aliases: []string{"analyse"},
		Short:   "Find the law behind the table, as a formula and as code",
		Long: `Find the law behind the values and the losing positions, from the moves alone.
If no range is given, it examines as large a table as a few seconds allow.`,
		Example: `  sprague analyze 'take 1..n/2'
  sprague analyze wythoff --code cpp
  sprague analyze wythoff --range a=4
  sprague analyze wythoff --value 1
  sprague analyze 'param k = 3; take 1, 2, k' --vary k`,
		Args: oneRule,
	}
	f := &analyzeFlags{}
	cmd.Flags().StringVar(&f.code, "code", "",
		"print the law as functions in `LANGUAGE`: "+strings.Join(reports.Languages(), ", "))
	cmd.Flags().Var(&f.value, "value", "find the law of the positions of value N alone")
	cmd.Flags().StringSliceVar(&f.vary, "vary", nil, "find the law in the parameter `NAME` too; may repeat")
	completeFlag(cmd, "code", reports.Languages())
	return ruleCommand{cmd: cmd, formats: textOrJSON(), run: f.run}.build(p)
}

func (f *analyzeFlags) run(ctx context.Context, in invocation) error {
	language, err := f.language(in.output)
	if err != nil {
		return err
	}
	g, err := in.request.Game(in.args[0])
	if err != nil {
		return err
	}
	found, err := in.request.Analyze(ctx, g, request.AnalysisQuestion{Value: f.value.value, Vary: f.vary})
	if err != nil {
		return err
	}
	if language == "" {
		return in.output.write(ctx, func(w io.Writer) error {
			return reports.WriteAnalysis(w, found, in.output.format, in.output.width())
		})
	}
	if found.Losing == nil && found.HasValue == nil {
		in.messages.say("%v", reports.ErrNoLaw)
		return exitNo
	}
	return in.output.write(ctx, func(w io.Writer) error { return reports.WriteCode(w, found, language) })
}

// language is that of --code, or of a file such as law.py. It is "" if no code is wanted.
func (f *analyzeFlags) language(out output) (string, error) {
	if f.code == "" {
		language, known := parseLanguage(strings.TrimPrefix(filepath.Ext(out.path), "."))
		if !known || out.formatNamed {
			return "", nil
		}
		return language, nil
	}
	language, known := parseLanguage(f.code)
	if !known {
		return "", fmt.Errorf("--code is %s, not %q", orList(reports.Languages()), f.code)
	}
	if out.format != reports.Text {
		return "", fmt.Errorf("--code writes source code, not %s: leave out --code or that format", out.format)
	}
	return language, nil
}

// parseLanguage reads the name of a language, or the ending of its files.
func parseLanguage(name string) (language string, known bool) {
	language = strings.ToLower(name)
	switch language {
	case "py":
		language = "python"
	case "c++", "cc":
		language = "cpp"
	case "golang":
		language = "go"
	}
	return language, slices.Contains(reports.Languages(), language)
}
