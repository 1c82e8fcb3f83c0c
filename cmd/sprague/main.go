// Sprague computes, explains and draws impartial games. See sprague --help.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/grundy"
)

// The exit statuses.
const (
	exitNo          = 1
	exitBad         = 2
	exitLimit       = 3
	exitInterrupted = 130
)

// A status ends the program once all has been said.
type status int

func (s status) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	a := &app{ctx: ctx, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, args: args}
	defer context.AfterFunc(ctx, a.abandon)()
	root := a.rootCommand()
	root.SetArgs(plainFlags(args))
	return a.report(root.ExecuteContext(ctx))
}

// report explains an error, and gives the exit status for it.
func (a *app) report(err error) int {
	a.bar.clear()
	if s, ok := errors.AsType[status](err); ok {
		return int(s)
	}
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return 0
	case errors.Is(err, context.Canceled):
		if _, err := os.Stat(a.checkpoint); err == nil {
			a.say("interrupted; the same command goes on from %s", a.checkpoint)
		} else {
			a.say("interrupted")
		}
		return exitInterrupted
	}
	message, code := explain(err)
	a.say("%s", message)
	return code
}

// explain adds to an error's message what would mend it.
func explain(err error) (message string, code int) {
	if limit, ok := errors.AsType[*grundy.LimitError](err); ok {
		if message = err.Error(); limit.Limit != "" {
			message += "; --" + limit.Limit + " raises the limit"
		}
		return message, exitLimit
	}
	if c, ok := errors.AsType[*grundy.CycleError](err); ok && len(c.Cycle) == 1 && c.Cycle[0].String() == "0" {
		return err.Error() + "; if play ends there, add the line: stop if n == 0", exitBad
	}
	return err.Error(), exitBad
}

// say writes a message. Whatever it quotes cannot steer the terminal.
func (a *app) say(format string, args ...any) {
	a.bar.clear()
	_, _ = io.WriteString(a.stderr, "sprague: "+harmless(fmt.Sprintf(format, args...))+"\n") // nowhere left to complain
}

func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return '\ufffd'
		}
		return r
	}, text)
}

// release is the version of a build that is not a tagged module.
const release = "1.0.0"

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v1") {
		return info.Main.Version[1:]
	}
	return release
}

func (a *app) rootCommand() *cobra.Command {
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
		Example: `  sprague table 'take 1, 3, 4' --to 40
  sprague period 0.77
  sprague solve nim 3 6 9
  sprague analyze 'take 1..n/2'
  sprague plot wythoff --to 100 -o wythoff.png`,
		Version:       version(),
		SilenceErrors: true, SilenceUsage: true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(a.tableCommand(), a.periodCommand(), a.plotCommand(), a.solveCommand(), a.checkCommand(), a.analyzeCommand(), a.sweepCommand(), a.countCommand(), a.reportCommand(), a.listCommand(), a.showCommand(), a.manCommand())
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"}) // it was just added
	help.Args = func(_ *cobra.Command, topic []string) error {
		if _, _, err := root.Find(topic); err != nil {
			return fmt.Errorf("help knows no command %q; sprague --help lists them, and the rule language is in docs/language.md", topic[0])
		}
		return nil
	}
	return root
}
