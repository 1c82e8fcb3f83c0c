package main

import (
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/sprague/sprague/cmd/internal/safefile"
)

// How long a run may take to end by itself after Ctrl-C.
const (
	patience       = 500 * time.Millisecond // a computation notices much sooner
	savingPatience = 30 * time.Second       // a large checkpoint takes a while to write
)

// A process is the standard streams, and what Ctrl-C has to look after.
type process struct {
	stdin    io.Reader
	stdout   *os.File
	messages *messages

	files         safefile.Writer
	hasWorkToSave atomic.Bool
}

// abandon ends a run that has not ended by itself soon after Ctrl-C, as when
// it waits for input or is inside one of Starlark's built-ins.
func (p *process) abandon() {
	if p.hasWorkToSave.Load() {
		time.Sleep(savingPatience)
	} else {
		time.Sleep(patience)
	}
	p.files.Abandon()
	p.messages.say("interrupted")
	os.Exit(int(exitInterrupted))
}
