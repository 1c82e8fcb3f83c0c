// Package request turns what a user asks about a rule into calls of the library.
//
// A front end fills in a [Request], with the settings that all questions share,
// and calls the method for its question. The method picks the box and the effort
// that the user left open (defaults.go has them all), computes, and returns a
// value that package reports can write. Warnings go to a callback on the way.
//
// Nothing here prints or keeps state between calls, and no file is opened unless
// the Request names a checkpoint or brings a loader that opens one. So any number
// of goroutines may ask at once. Each needs its own games, which are not safe to
// share.
//
// Messages call a setting by its flag, such as --to, so that every front end
// gives the advice that the manual explains.
package request

import (
	"time"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// A Request holds the settings that all questions share. The zero value asks
// about a rule as it is written, within the default limits, and hears no warnings.
type Request struct {
	// Load finds the rule that a question names. If it is nil, that is
	// [FromText], which never opens a file.
	Load func(rule string) (*rules.Rule, error)

	// Sets replace parameters, each as NAME=VALUE. For a chart or a sweep, the
	// value may be a list or a range.
	Sets          []string
	Misere, Loopy bool
	// Heaps is the length of the positions of a game of any length, or 0.
	Heaps int

	// To, if set, runs every heap from 0 up to it.
	To *int64
	// Ranges override To, each as NAME=A..B or NAME=A.
	Ranges []string

	// Reference turns off all kernels and theorems.
	Reference bool
	// Memory and Steps are the limits of [grundy.Options]; 0 is their default.
	Memory, Steps int64
	Checkpoint    Checkpoint

	// Notify, if set, is told what the user should know beside the answer.
	Notify func(Notice)
	// Verbose adds the notices that name the method of each answer.
	Verbose bool
	// Begin, if set, is called before each computation. It returns the function
	// to report that one's progress to, or nil.
	Begin func() (progress func(done, total int64))

	// Hurried says that several tables are needed, so that filling the gaps of one is not worth a long search.
	Hurried bool
}

// A Checkpoint is a file that a table or a period resumes from and is saved to.
type Checkpoint struct {
	File  string
	Every time.Duration
	// Resumed says that an earlier run left the file.
	Resumed bool
}

// options are the limits for a computation that is about to begin.
func (r Request) options() grundy.Options {
	return grundy.Options{
		Reference:  r.Reference,
		Memory:     r.Memory,
		Steps:      r.Steps,
		Progress:   r.begin(),
		Checkpoint: r.Checkpoint.File,
		SaveEvery:  r.Checkpoint.Every,
	}
}

func (r Request) begin() (progress func(done, total int64)) {
	if r.Begin == nil {
		return nil
	}
	return r.Begin()
}

func contentFor(losingOnly bool) grundy.Content {
	if losingOnly {
		return grundy.Outcomes
	}
	return grundy.Values
}
