package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
)

// checkpointFlags let a long computation be stopped and resumed.
type checkpointFlags struct {
	file  string
	every interval
}

func (f *checkpointFlags) addTo(cmd *cobra.Command) {
	f.every = interval(time.Minute)
	flags := cmd.Flags()
	flags.StringVar(&f.file, "checkpoint", "",
		"resume from this `FILE`, and save to it at intervals, on Ctrl-C and at the end")
	flags.Var(&f.every, "save-every", "the interval between checkpoints, as in 30s or 10m")
}

func (f *checkpointFlags) read() request.Checkpoint {
	return request.Checkpoint{File: f.file, Every: time.Duration(f.every), Resumed: f.exists()}
}

func (f *checkpointFlags) exists() bool {
	_, err := os.Stat(f.file)
	return err == nil
}

// A savedError is an interruption that left a checkpoint, or the rows of a sweep, to go on from.
type savedError struct {
	error
	checkpoint string
}

func (e savedError) Unwrap() error { return e.error }

func (f *checkpointFlags) markIfSaved(err error) error {
	if errors.Is(err, context.Canceled) && f.exists() {
		return savedError{error: err, checkpoint: f.file}
	}
	return err
}
