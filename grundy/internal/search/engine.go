// Package search is the memoized engine, which evaluates any game from its moves
// and judges all faster code.
//
// It goes depth first, with a stack of its own, so that play may be millions of
// moves deep. It lists the options of the top position. If some have no value
// yet, it stacks those, and goes through the options again when they have.
//
// Values lie in an array where positions fill a box, and in a hash table
// elsewhere. A game that gives many options at once lets the engine read that
// array directly: as a stride (run.go), at scattered places (many.go), or for a
// whole row of positions (rows.go, stretch.go, valuer.go). None of these
// changes a value.
//
// Where only outcomes are wanted, it leaves a position at its first losing option
// (outcomes.go).
package search

import (
	"errors"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/memo"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// The memo's codes. A value v is stored as valued+v. Checkpoints hold these.
const (
	unknown = iota
	open    // being evaluated: to meet it again is a cycle
	outside // not in the game
	valued
)

const (
	// listingSteps is the engine's own work for one listing of a position.
	listingSteps = 16
	// findSteps is for copying and arranging a position that has no value in the array.
	findSteps = 7
	// stackSteps is for stacking a position, and finding its coordinates again.
	stackSteps = 14
	// frameBytes covers a frame and the room to double the stack.
	frameBytes = 40
	// A listing stacks at most a quota of options. It starts small, which keeps
	// the stack short, and grows eightfold each time, which keeps listings few.
	firstQuota    = 16
	quotaShift    = 3
	maxQuotaShift = 15
)

// ErrSplits says that a measure which does not add up by xor met a sum.
var ErrSplits = errors.New("a move splits the position")

// A Fold makes the value of a position from those of its options, in place of the mex.
type Fold interface {
	// Begin starts a position, whose options may be given again after it.
	Begin()
	// Option gives the values of the parts of one option.
	Option(parts []uint32) error
	// End returns the position's value.
	End() (uint32, error)
	// Admit prepares for values up to top, which come from a checkpoint.
	Admit(top uint32) error
}

// A Known function may give the value of an arranged position without a search.
type Known func(p game.Position) (value uint32, ok bool, err error)

// An Engine remembers one value for each position of a game.
type Engine struct {
	game   *game.Game
	meter  *meter.Meter
	memo   memo.Memo
	fold   Fold // nil for the mex
	misere bool // whether the mex is that of misère play
	known  Known

	outcomes      bool // whether a win needs no value
	hasty         bool // whether one losing option settles a position
	thoroughSteps int64
	hastyFrom     int64 // the meter's steps; 0 before the first position

	stack   []frame
	kept    []memo.Ref    // the options of the positions that wait, as far as they keep them
	current game.Position // the position being listed
	listing

	// Space that is kept between calls:
	arranged game.Position
	parts    []game.Position // of one option
	values   []uint32        // of those parts
	places   [][]int         // of the parts of many options, in the memo's box
}

type frame struct {
	ref      memo.Ref
	listings int32 // how often its options have been listed
	kept     int32 // how many of them it has put aside
}

// A listing is what has been learned of the current position's options.
type listing struct {
	seen    Marks
	moved   bool // whether it has an option
	missing int  // options that have no value yet
	quota   int  // the most of those to stack
	err     error

	notes [mostKept]memo.Ref // its options
	noted int                // above mostKept if notes lacks some
}

// New returns an engine for Grundy values under the game's own play. Under
// misère play it fails with ErrSplits at a move that leaves several parts.
func New(g *game.Game, m *meter.Meter) *Engine {
	return &Engine{game: g, meter: m, misere: g.Misere}
}

// NewFolding returns an engine for the values that a fold makes.
func NewFolding(g *game.Game, m *meter.Meter, fold Fold) *Engine {
	return &Engine{game: g, meter: m, fold: fold}
}

// Lend has the engine ask known about each new position before searching it.
func (e *Engine) Lend(known Known) { e.known = known }

// Value evaluates p. It is game.Outside if p is not in the game.
func (e *Engine) Value(p game.Position) (int64, error) {
	e.err = nil
	ref := memo.Ref(e.memo.Index(p))
	if ref.InBox() && e.memo.Code(ref) >= valued {
		return decode(e.memo.Code(ref)), nil
	}
	if !ref.InBox() || e.game.Unordered || e.game.Legal != nil || e.known != nil {
		p = e.arrange(p)
		ref = e.find(p)
	}
	if e.err == nil && e.memo.Code(ref) == unknown {
		e.search(ref, p)
	}
	if e.err != nil {
		return 0, e.err
	}
	return decode(e.memo.Code(ref)), nil
}

// decode turns a code into a value, and outside into game.Outside.
func decode(code uint32) int64 { return int64(code) - valued }

// search values p, whose ref has no value yet.
func (e *Engine) search(ref memo.Ref, p game.Position) {
	e.current = append(e.current[:0], p...)
	e.stack = append(e.stack[:0], frame{ref: ref})
	e.kept = e.kept[:0]
	e.expand()
	for e.err == nil && len(e.stack) > 0 {
		top := e.stack[len(e.stack)-1]
		if e.memo.Code(top.ref) > open { // it was stacked twice
			e.leave()
			continue
		}
		if top.kept == 0 {
			e.current = e.memo.Position(top.ref, e.current)
		}
		e.expand()
	}
	if limit, ok := errors.AsType[*meter.LimitError](e.err); ok {
		e.err = e.explainLimit(limit)
	}
	for _, f := range e.stack { // what an error left open
		if e.memo.Code(f.ref) == open {
			e.set(f.ref, unknown)
		}
	}
}

// expand lists the options of the top position, and finishes it if it can.
func (e *Engine) expand() {
	top := len(e.stack) - 1
	f := e.stack[top]
	e.stack[top].listings++
	e.set(f.ref, open)
	e.hasten()

	e.moved = false
	e.missing = 0
	e.noted = 0
	e.quota = firstQuota << min(quotaShift*f.listings, maxQuotaShift)
	e.seen.Reset()
	if e.fold != nil {
		e.fold.Begin()
	}
	if f.kept > 0 {
		e.replay(e.takeBack(&e.stack[top]))
	} else {
		e.fail(e.game.Moves(e.current, e))
	}
	e.fail(e.meter.Step(listingSteps + stackSteps*int64(min(e.missing, e.quota))))
	if f.ref.InBox() { // a box is finite, so work inside it is progress
		e.meter.Advance()
	}
	if e.err != nil {
		return
	}
	if e.missing > 0 && !e.Satisfied() {
		e.putAside(&e.stack[top])
		return
	}

	value, err := e.listedValue()
	if err != nil {
		e.fail(err)
		return
	}
	e.store(f.ref, value)
	if e.err == nil {
		e.stack = e.stack[:top+1] // without the options that a win does not need
		e.leave()
	}
}

// listedValue is the value of a position all of whose options have been listed.
func (e *Engine) listedValue() (uint32, error) {
	switch {
	case e.fold != nil:
		return e.fold.End()
	case e.misere && !e.moved:
		return 1, nil
	case e.Satisfied():
		return winValue, nil
	}
	return e.seen.Mex(), nil
}

func (e *Engine) store(ref memo.Ref, value uint32) {
	if e.fold == nil {
		e.seen.Admit(value)
	}
	e.set(ref, valued+value)
}

func (e *Engine) set(ref memo.Ref, code uint32) {
	e.fail(e.memo.Set(e.meter, ref, code))
}

// fail keeps the first error, as the methods of game.Moves return none.
func (e *Engine) fail(err error) {
	if err != nil && e.err == nil {
		e.err = err
	}
}

// arrange checks the length of p, and returns it in order. That lasts until the next call.
func (e *Engine) arrange(p game.Position) game.Position {
	if !e.game.AnyLength {
		e.fail(e.game.CheckLength(p))
	}
	if !e.game.Unordered || e.err != nil {
		return p
	}
	e.arranged = append(e.arranged[:0], p...)
	e.game.Arrange(e.arranged)
	return e.arranged
}

// find looks up an arranged position. If that is new, it settles what needs no
// search: that it is outside the game, or has a known value.
func (e *Engine) find(p game.Position) memo.Ref {
	e.fail(e.meter.Step(findSteps))
	if e.err != nil {
		return 0
	}
	ref, err := e.memo.Find(e.meter, p)
	if err == nil && e.memo.Code(ref) == unknown {
		err = e.settle(ref, p)
	}
	e.fail(err)
	return ref
}

func (e *Engine) settle(ref memo.Ref, p game.Position) error {
	inside, err := e.game.Contains(p)
	if err != nil {
		return err
	}
	if !inside {
		e.set(ref, outside)
		return nil
	}
	if e.known == nil {
		return nil
	}
	value, ok, err := e.known(p)
	if ok && err == nil {
		e.store(ref, value)
	}
	return err
}
