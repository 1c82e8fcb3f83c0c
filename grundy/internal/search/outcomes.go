package search

import (
	"bytes"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/memo"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// ThoroughSteps is a few milliseconds, in which a search meets most faults and
// cycles that a rule has. One that stops at a losing option may pass them by.
const ThoroughSteps = 1 << 21

const (
	// losing is the code of a loss for the player to move.
	losing = valued
	// winValue is stored for a win whose value is not sought.
	winValue = 1
	winning  = valued + winValue
	// A stretch of so many bytes is worth a vector search, which reads bytesPerStep in a step.
	longStretch  = 32
	bytesPerStep = 64
)

// NewOutcomes returns an engine that gives 0 for a loss, and for a win any positive
// number. After so many steps it turns hasty: it then leaves a position at its first
// losing option. It fails with ErrSplits at a move that leaves several parts.
func NewOutcomes(g *game.Game, m *meter.Meter, thoroughSteps int64) *Engine {
	return &Engine{game: g, meter: m, misere: g.Misere, outcomes: true, thoroughSteps: thoroughSteps}
}

// Hasty reports whether one losing option settles a position. Package rules looks
// for this method, and for Satisfied.
func (e *Engine) Hasty() bool { return e.hasty }

// Satisfied reports whether the current position needs no further option.
func (e *Engine) Satisfied() bool { return e.hasty && e.seen.has(0) }

// hasten makes an engine for outcomes hasty once it has been thorough for long enough.
func (e *Engine) hasten() {
	if !e.outcomes || e.hasty {
		return
	}
	if e.hastyFrom == 0 {
		e.hastyFrom = e.meter.Steps() + e.thoroughSteps
	}
	e.hasty = e.meter.Steps() >= e.hastyFrom
}

// leave takes the top position off the stack, as it has a value. If that is a loss,
// a hasty search leaves the position that waits for it too, as a win.
func (e *Engine) leave() {
	top := len(e.stack) - 1
	lost := e.memo.Code(e.stack[top].ref) == losing
	e.stack = e.stack[:top]
	if !e.hasty || !lost || top == 0 {
		return
	}
	waiting := top - 1
	for e.stack[waiting].listings == 0 { // a further option of it
		waiting--
	}
	e.takeBack(&e.stack[waiting])
	e.store(e.stack[waiting].ref, winValue)
	e.stack = e.stack[:waiting]
}

// seekLoss is the scan of a hasty search. It ends early at a loss, as if it had read all.
func (e *Engine) seekLoss(s stride, count int) int {
	codes := &e.memo.Cells
	if place := indexOfLoss(codes, s, count); place >= 0 {
		e.mark(0)
		e.fail(e.meter.Step(int64(scanSteps + place/bytesPerStep)))
		return count
	}
	var wins int
	switch codes.Width() {
	case 1:
		wins = leadingWins(codes.U8, s, count)
	case 2:
		wins = leadingWins(codes.U16, s, count)
	default:
		wins = leadingWins(codes.U32, s, count)
	}
	e.fail(e.meter.Step(int64(scanSteps + wins/cellsPerStep)))
	if wins < count && codes.At(s.at+wins*s.by) == losing {
		e.mark(0)
		return count
	}
	if wins > 0 {
		e.moved = true
		e.keepNone()
	}
	return wins
}

// indexOfLoss is how far a vector search reads into some cells before it finds a loss.
// It is -1 if there is none, or if the cells do not suit such a search.
func indexOfLoss(codes *cells.Array, s stride, count int) int {
	if codes.Width() != 1 || count < longStretch || s.by != 1 && s.by != -1 {
		return -1
	}
	low := min(s.at, s.at+s.by*(count-1))
	return bytes.IndexByte(codes.U8[low:low+count], losing)
}

// leadingWins counts the cells of a stride before the first that is not a known win.
func leadingWins[T cells.Cell](codes []T, s stride, count int) int {
	for i := range count {
		if codes[s.at] <= losing {
			return i
		}
		s.at += s.by
	}
	return count
}

// LearnOutcomes takes over who wins the positions that an engine for values knows.
func (e *Engine) LearnOutcomes(values *Engine) error {
	var p game.Position
	for ref := memo.Ref(-values.memo.Entries()); int(ref) < values.memo.Cells.Len(); ref++ {
		code := values.memo.Code(ref)
		if code < outside {
			continue
		}
		p = values.memo.Position(ref, p)
		own, err := e.memo.Find(e.meter, p)
		if err == nil {
			err = e.memo.Set(e.meter, own, min(code, winning))
		}
		if err != nil {
			return err
		}
		e.meter.Advance()
	}
	return nil
}

// Release stops accounting for the memory of an engine that is about to be dropped.
func (e *Engine) Release() { e.memo.Release(e.meter) }
