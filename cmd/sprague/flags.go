package main

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/rules"
)

// plainFlags mends the dashes and the full-width letters of flags that were
// pasted from a document or typed through an input method.
func plainFlags(args []string) []string {
	args = slices.Clone(args)
	flag := regexp.MustCompile(`^(--|[-–—]{1,2})([A-Za-z][A-Za-z-]*)(=.*)?$`)
	for i, arg := range args {
		if m := flag.FindStringSubmatch(rules.Fold(arg)); m != nil && !strings.HasPrefix(arg, "-"+m[2]) && !strings.HasPrefix(arg, "--"+m[2]+"=") {
			args[i] = "--"[:min(len(m[2]), 2)] + m[2] + m[3]
		}
	}
	return args
}

func flagError(cmd *cobra.Command, err error) error {
	if regexp.MustCompile(`unknown shorthand flag: '\d'`).MatchString(err.Error()) {
		return fmt.Errorf("%w; a position has no negative numbers", err)
	}
	if strings.Contains(err.Error(), "\n") { // it ends in a caret, and has said what to write
		return err
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// unused warns of flags that were given and will do nothing.
func (a *app) unused(where string, names ...string) {
	for _, name := range names {
		if a.flags.Changed(name) {
			a.say("warning: --%s has no effect %s", name, where)
		}
	}
}

// A number is a flag that may be written as 1e6 or 2**20.
type number struct {
	value, least int64
	given        bool
}

func (n *number) Type() string   { return "N" }
func (n *number) String() string { return strconv.FormatInt(n.value, 10) }

func (n *number) Set(text string) (err error) {
	if n.value, err = rules.ParseNumber("value", text); err == nil && n.value < n.least {
		err = fmt.Errorf("it must be at least %d", n.least)
	}
	n.given = true
	return err
}

// or is the number, or the fallback if none was given.
func (n *number) or(fallback int64) int64 {
	if n.given {
		return n.value
	}
	return fallback
}

func (n *number) int() int { return int(min(n.value, math.MaxInt32)) }

// A size is a flag in bytes, which may have a unit.
type size struct{ number }

func (*size) Type() string { return "SIZE" }

func (s *size) Set(text string) error {
	m := regexp.MustCompile(`(?i)^([0-9.]+) *([kmgt])(i?)b?$`).FindStringSubmatch(strings.TrimSpace(rules.Fold(text)))
	if s.least = 1; m == nil {
		if s.number.Set(text) != nil {
			return fmt.Errorf("write a size as 500M, 4G or a number of bytes")
		}
		return nil
	}
	amount, err := strconv.ParseFloat(m[1], 64)
	base := 1000.0
	if m[3] != "" {
		base = 1024
	}
	s.value = max(int64(min(amount*math.Pow(base, float64(1+strings.Index("kmgt", strings.ToLower(m[2])))), 1<<62)), 1)
	return err
}

// An interval is a flag such as 10m, or a number of seconds.
type interval time.Duration

func (*interval) Type() string     { return "TIME" }
func (i *interval) String() string { return time.Duration(*i).String() }

func (i *interval) Set(text string) error {
	if text = strings.ReplaceAll(rules.Fold(text), " ", ""); strings.Trim(text, "0123456789.") == "" {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if *i = interval(d); err != nil || d < 0 {
		return errors.New("write a time as 30s, 10m or 2h")
	}
	return nil
}

// assignment reads NAME=VALUE.
func assignment(flag, text string) (name, value string, err error) {
	name, value, ok := strings.Cut(rules.Fold(text), "=")
	if name, value = strings.TrimSpace(name), strings.TrimSpace(value); !ok || name == "" || value == "" {
		return "", "", fmt.Errorf("%s %q: expected NAME=VALUE", flag, text)
	}
	return name, value, nil
}
