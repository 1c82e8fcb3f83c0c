package main

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/cmd/internal/web"
)

type exploreFlags struct {
	port    number
	noOpen  bool
	request requestFlags
}

func exploreCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explore [RULE]",
		Short: "Open a workbench in the browser: edit a rule, see its law, play it",
		Long: `Open a page on which the picture, the law and its proof follow a rule as you
type it. It is served by this program, to this machine only, and needs no network.

The address is printed on standard output. A rule file is written only when you
press Save. Ctrl-C ends the workbench.`,
		Example: `  sprague explore
  sprague explore kayles --misere
  sprague explore mine.rule --port 8123 --no-open`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return oneRule(cmd, args)
		},
		ValidArgsFunction: completeRule,
	}
	f := &exploreFlags{}
	cmd.Flags().SortFlags = false
	cmd.Flags().Var(&f.port, "port", "listen on port N; 0 is any free one")
	cmd.Flags().BoolVar(&f.noOpen, "no-open", false, "only print the address, and open no browser")
	f.request.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return f.run(cmd, p, args) }
	return cmd
}

func (f *exploreFlags) run(cmd *cobra.Command, p *process, args []string) error {
	if f.port.value > math.MaxUint16 {
		return fmt.Errorf("--port is at most %d", math.MaxUint16)
	}
	r, err := f.request.read(p, request.Checkpoint{})
	if err != nil {
		return err
	}
	limitHeap(r.Memory)
	invocation{flags: cmd.Flags(), messages: p.messages}.unused("on the workbench", "to", "range", "verbose")
	rule := ""
	if len(args) > 0 {
		rule = args[0]
	}
	server, err := web.Listen(f.port.int(), rule, r)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(p.stdout, server.Address()); err != nil {
		return err
	}
	p.messages.say("the workbench is at that address; Ctrl-C stops it")
	if !f.noOpen {
		go openBrowser(server.Address(), p.messages) // which may not return until the browser ends
	}
	return cmp.Or(server.Serve(cmd.Context()), cmd.Context().Err())
}

func openBrowser(address string, m *messages) {
	browser.Stdout = io.Discard // standard output has the address alone
	if err := browser.OpenURL(address); err != nil {
		m.say("no browser could be opened (%v), so open the address yourself", err)
	}
}
