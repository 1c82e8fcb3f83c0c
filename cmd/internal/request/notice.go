package request

import (
	"errors"
	"fmt"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// A Notice is something that the user should know beside the answer.
type Notice struct {
	Kind NoticeKind
	// Text is the whole message. That of a warning has the word "warning" in it.
	Text string
	// Place, if set, is the place in the rule that the notice is about.
	Place *rules.Error
}

// NoticeKind says how much a notice matters.
type NoticeKind int

// The kinds of notice.
const (
	Warning NoticeKind = iota // the answer may not be the one that the user meant to ask for
	Remark                    // how to read the answer
	Method                    // what computed the answer; only for a verbose request
	Printed                   // what a Starlark rule printed; the games of a sweep may print at the same time
)

func (r Request) notify(n Notice) {
	if r.Notify != nil {
		r.Notify(n)
	}
}

func (r Request) warn(format string, args ...any) {
	r.notify(Notice{Kind: Warning, Text: "warning: " + fmt.Sprintf(format, args...)})
}

// nameMethod says how the values of a box or of a part were found.
func (r Request) nameMethod(subject string, basis grundy.Basis, method string) {
	if r.Verbose {
		r.notify(Notice{Kind: Method, Text: fmt.Sprintf("%s: %s by %s", subject, basis, method)})
	}
}

// warnOfIdleLines names the lines of the rule that gave no move in a box that has been computed.
func (r Request) warnOfIdleLines(g *rules.Game, box grundy.Box) {
	if r.Checkpoint.Resumed { // the lines may have moved in an earlier run
		return
	}
	for _, warning := range g.Warnings(box) {
		place, _ := errors.AsType[*rules.Error](warning)
		r.notify(Notice{Kind: Warning, Text: warning.Error(), Place: place})
	}
}

// describeTable says how a table was made, and what it showed about the rule.
func (r Request) describeTable(g *rules.Game, t *grundy.Table) {
	r.nameMethod(t.Box.String(), t.Basis, t.Method)
	r.warnOfIdleLines(g, t.Box)
}

// warnIfUndecided says so, since a list of the losing positions would only lack some.
func (r Request) warnIfUndecided(t *grundy.Table) {
	if !t.Mixed {
		return
	}
	var count int64
	var first string
	_ = t.Each(func(p grundy.Position, entry int64) bool { // an error comes again when the table is written
		if t.Outcome(entry) != grundy.Undecided {
			return true
		}
		if count == 0 {
			first = p.String()
		}
		count++
		return true
	})
	if count > 0 {
		r.warn("%d of the positions are not decided, the first being %s; --steps raises the effort", count, first)
	}
}
