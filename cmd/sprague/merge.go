package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sprague/sprague/cmd/internal/sweepfile"
	"github.com/sprague/sprague/reports"
)

// mergeShards is sweep --merge. It goes through the files beforehand, so that a refusal writes nothing.
func mergeShards(ctx context.Context, in invocation) error {
	if err := checkMergeFlags(in); err != nil {
		return err
	}
	merge, err := sweepfile.NewMerge(in.args)
	if err != nil {
		return err
	}
	return in.output.write(ctx, merge.Write)
}

func checkMergeFlags(in invocation) error {
	allowed := []string{"merge", "output", "format", "verbose", "memory"}
	var other string
	in.flags.Visit(func(given *pflag.Flag) {
		if !slices.Contains(allowed, given.Name) {
			other = given.Name
		}
	})
	if other != "" {
		return fmt.Errorf("--merge only joins files, and cannot apply --%s: leave that out", other)
	}
	isDefaultFormat := in.output.format == reports.Text && !in.output.formatNamed
	if in.output.format != reports.CSV && !isDefaultFormat {
		return errors.New("--merge writes CSV only")
	}
	return nil
}
