package main

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"github.com/sprague/sprague/grundy"
)

// A status is an exit status. As an error, it ends a command that has already said all there is to say.
type status int

const (
	exitDone        status = 0
	exitNo          status = 1
	exitBad         status = 2
	exitLimit       status = 3
	exitInterrupted status = 130 // as a shell reports SIGINT
)

func (s status) Error() string { return fmt.Sprint("exit status ", int(s)) }

func statusOf(err error) status {
	if s, ok := errors.AsType[status](err); ok {
		return s
	}
	if err == nil || errors.Is(err, syscall.EPIPE) { // a reader such as head has all that it wants
		return exitDone
	}
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	if _, ok := errors.AsType[*grundy.LimitError](err); ok {
		return exitLimit
	}
	return exitBad
}
