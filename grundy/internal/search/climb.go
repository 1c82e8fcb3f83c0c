package search

import (
	"fmt"

	"github.com/sprague/sprague/grundy/internal/meter"
)

const (
	// longLine is a line of play so long that it shows where play is going.
	longLine = 1000
	// A line that has come down by less than one part in so many will not reach the
	// end under any limit.
	hopelessShare = 1_000_000
)

// explainLimit says where the line of play was going on which the search met a limit,
// if that casts doubt on whether more steps or memory would help.
func (e *Engine) explainLimit(limit *meter.LimitError) error {
	moves := -1
	var top frame
	for _, f := range e.stack {
		if f.listings > 0 {
			moves++
			top = f
		}
	}
	if moves < longLine {
		return limit
	}
	start := e.memo.Position(e.stack[0].ref, nil)
	end := e.memo.Position(top.ref, nil)
	line := fmt.Sprintf("from %.80v to %.80v in %d moves", e.game.Shown(start), e.game.Shown(end), moves)
	switch fall := e.game.Size(start) - e.game.Size(end); {
	case fall < -int64(moves/2):
		reason := "play may never end: the search only climbs, " + line +
			", as if the rule lacked a stop or the line play loopy"
		return &meter.LimitError{Limit: limit.Limit, Reason: reason}
	case fall < e.game.Size(start)/hopelessShare:
		return &meter.LimitError{Reason: "play is too long for any search, which has come only " + line}
	}
	return limit
}
