package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/rules"
)

// plainFlags mends the dashes and the full-width letters of flags that were
// pasted from a document or typed through an input method.
func plainFlags(args []string) []string {
	flagPattern := regexp.MustCompile(`^[-–—]{1,2}([A-Za-z][A-Za-z-]*)(=.*)?$`)
	plain := make([]string, len(args))
	for i, arg := range args {
		plain[i] = arg
		match := flagPattern.FindStringSubmatch(rules.Fold(arg))
		if match == nil {
			continue
		}
		name := match[1]
		value := match[2]
		// A shorthand may be several flags in one, and a value such as a title must stay as it was typed.
		if strings.HasPrefix(arg, "-"+name) || strings.HasPrefix(arg, "--"+name+"=") {
			continue
		}
		if len(name) == 1 {
			plain[i] = "-" + name + value
		} else {
			plain[i] = "--" + name + value
		}
	}
	return plain
}

// flagError adds what would mend a flag that could not be read.
func flagError(cmd *cobra.Command, err error) error {
	if regexp.MustCompile(`unknown shorthand flag: '\d'`).MatchString(err.Error()) {
		return fmt.Errorf("%w; a position has no negative numbers", err)
	}
	if strings.Contains(err.Error(), "\n") { // it ends in a caret, and has said what to write
		return err
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}
