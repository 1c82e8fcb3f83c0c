// Sprague computes, explains and draws impartial games. See sprague --help.
//
// This package has the flags, the signals, the terminal and the exit status, with
// a file for each command. What a command computes is in package request.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/addressspace"
)

// release is the version of a build that is not a tagged module.
const release = "1.1.0"

func main() {
	addressspace.Restore()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	ctx, stopListening := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stopListening()
	p := &process{stdin: os.Stdin, stdout: os.Stdout, messages: &messages{out: os.Stderr}}
	cancelAbandon := context.AfterFunc(ctx, p.abandon)
	defer cancelAbandon()

	root := rootCommand(p, args)
	root.SetArgs(plainFlags(args))
	err := suggestCommand(root, root.ExecuteContext(ctx))
	p.messages.complain(err)
	return int(statusOf(err))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v1") {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return release
}

// rootCommand takes the arguments as they were typed, for a report to quote.
func rootCommand(p *process, args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "sprague",
		Short: "Tables, periods, laws, winning moves and charts of impartial games",
		Long: `Sprague computes the Sprague–Grundy table of an impartial game, proves its
period, finds the law behind its losing positions, says how to win, and draws it.

A RULE is a file, - for standard input, a name from "sprague list", an octal
code such as 0.77, or rule text such as 'take 1, 3, 4'. "sprague show NAME"
prints an example, and docs/language.md describes the language.

Exit status: 0 done, 1 the answer is no, 2 bad input or failed output,
3 beyond a limit, 130 interrupted.`,
		Example: `  sprague explore
  sprague table 'take 1, 3, 4' --to 40
  sprague period 0.77
  sprague solve nim 3 6 9
  sprague analyze 'take 1..n/2'
  sprague prove wythoff
  sprague plot wythoff --to 100 -o wythoff.png`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(p.stdout)
	root.SetErr(p.messages.out)
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(
		exploreCommand(p),
		tableCommand(p),
		periodCommand(p),
		plotCommand(p),
		solveCommand(p),
		checkCommand(p),
		analyzeCommand(p),
		proveCommand(p),
		quotientCommand(p),
		sweepCommand(p),
		countCommand(p),
		reportCommand(p, args),
		listCommand(p),
		showCommand(p),
		manCommand(p),
	)
	refuseUnknownHelpTopics(root)
	refuseUnknownShells(root)
	return root
}

// refuseUnknownHelpTopics gives "help nonsense" an error and its exit status, which cobra does not.
func refuseUnknownHelpTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"}) // it was just added
	help.Args = func(_ *cobra.Command, topic []string) error {
		if _, _, err := root.Find(topic); err != nil {
			return fmt.Errorf("help knows no command %q; sprague --help lists them, "+
				"and the rule language is in docs/language.md", topic[0])
		}
		return nil
	}
}

// refuseUnknownShells does the same for "completion tcsh".
func refuseUnknownShells(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"}) // it was just added
	var shells []string
	for _, shell := range completion.Commands() {
		shells = append(shells, shell.Name())
	}
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		return fmt.Errorf("there is no completion for %q; choose %s", args[0], orList(shells))
	}
}

// suggestCommand puts cobra's error for a mistyped command on one line. Other errors pass unchanged.
func suggestCommand(root *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	var typed string
	if _, mismatch := fmt.Sscanf(err.Error(), `unknown command %q for "sprague"`, &typed); mismatch != nil {
		return err
	}
	near := root.SuggestionsFor(typed)
	if len(near) == 0 {
		return fmt.Errorf("unknown command %q; sprague --help lists them", typed)
	}
	return fmt.Errorf("unknown command %q; did you mean %s?", typed, strings.Join(near, " or "))
}
