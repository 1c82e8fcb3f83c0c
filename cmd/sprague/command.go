package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/cmd/internal/safefile"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

// A ruleCommand is a command that takes a rule, before it has the flags that all of those share.
type ruleCommand struct {
	cmd       *cobra.Command   // with its help and its own flags
	formats   []reports.Format // the first is the default
	resumable bool             // whether it has --checkpoint
	watchable bool             // whether it has --watch
	run       func(ctx context.Context, in invocation) error
}

// An invocation is what the arguments and the shared flags of a command came to.
type invocation struct {
	args     []string
	flags    *pflag.FlagSet
	request  request.Request
	output   output
	messages *messages
}

// unused warns of flags that were given and will do nothing.
func (in invocation) unused(where string, names ...string) {
	for _, name := range names {
		if in.flags.Changed(name) {
			in.messages.say("warning: --%s has no effect %s", name, where)
		}
	}
}

// sharedFlags are those that build adds to a command.
type sharedFlags struct {
	checkpoint checkpointFlags
	watch      bool
	request    requestFlags
	output     outputFlags
}

// build adds the shared flags, in the order in which the help shows them.
func (c ruleCommand) build(p *process) *cobra.Command {
	flags := &sharedFlags{}
	c.cmd.Flags().SortFlags = false
	if c.resumable {
		flags.checkpoint.addTo(c.cmd)
	}
	if c.watchable {
		c.cmd.Flags().BoolVar(&flags.watch, "watch", false, "run again whenever the rule file is saved")
	}
	flags.request.addTo(c.cmd)
	flags.output.addTo(c.cmd, c.formats)
	c.cmd.ValidArgsFunction = completeRule
	c.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := flags.read(p, cmd, args)
		if err != nil {
			return err
		}
		if flags.watch {
			err = watch(cmd.Context(), in, c.run)
		} else {
			err = c.run(cmd.Context(), in)
		}
		return flags.checkpoint.markIfSaved(err)
	}
	return c.cmd
}

func (f *sharedFlags) read(p *process, cmd *cobra.Command, args []string) (invocation, error) {
	out, err := f.output.open(p, cmd, f.otherFiles(cmd, args))
	if err != nil {
		return invocation{}, err
	}
	r, err := f.request.read(p, f.checkpoint.read())
	if err != nil {
		return invocation{}, err
	}
	limitHeap(r.Memory)
	in := invocation{args: args, flags: cmd.Flags(), request: r, output: out, messages: p.messages}
	if f.checkpoint.file == "" {
		in.unused("without --checkpoint", "save-every")
	}
	return in, nil
}

// otherFiles lists the files that no output may replace.
func (f *sharedFlags) otherFiles(cmd *cobra.Command, args []string) []safefile.Use {
	const read = "read by this command"
	font, _ := cmd.Flags().GetString("font") // "" for a command that draws nothing
	uses := []safefile.Use{
		{Path: f.checkpoint.file, Role: read + ", as its checkpoint"},
		{Path: font, Role: read + ", as its font"},
	}
	batch, _ := cmd.Flags().GetBool("batch")
	if batch || slices.Contains(args, request.Unnamed) {
		uses = append(uses, safefile.Use{Path: standardInput, Role: read})
	}
	for _, arg := range args {
		if _, err := os.Stat(arg); err == nil { // else it is a game's name, rule text or a position
			uses = append(uses, safefile.Use{Path: arg, Role: read})
		}
	}
	return uses
}

// ruleFirst accepts a rule followed by any other arguments.
func ruleFirst(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s needs a RULE: a file, a name from sprague list, an octal code, "+
			"or rule text such as 'take 1, 3, 4'", cmd.Name())
	}
	return nil
}

// oneRule accepts a rule and nothing else.
func oneRule(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("%s takes one RULE, and got %d arguments: put rule text in quotes, "+
			"and give ranges with --to or --range", cmd.Name(), len(args))
	}
	return ruleFirst(cmd, args)
}

// completeRule offers the games of the catalog as the first argument, and files anywhere.
func completeRule(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var names []string
	for _, name := range rules.Catalog() {
		if strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// completeFlag lets a shell offer the values of a flag.
func completeFlag(cmd *cobra.Command, flag string, values []string) {
	complete := cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc(flag, complete) // it fails only for a flag that is not there
}
