package search

import "github.com/sprague/sprague/grundy/internal/memo"

// A position that has to wait for some options keeps them all, if they are few and
// each is one position. That spares the game a second listing, and the hash table a
// second search for each.

const (
	// mostKept bounds the memory that this adds to a deep line of play.
	mostKept = 64
	// keptBytes covers a reference and the room to double the list.
	keptBytes = 20
)

// keep notes an option of the current position.
func (e *Engine) keep(ref memo.Ref) {
	if e.noted < mostKept {
		e.notes[e.noted] = ref
	}
	e.noted++
}

// keepNone is for a listing with an option that keep cannot note.
func (e *Engine) keepNone() { e.noted = mostKept + 1 }

// putAside stacks the options of a position that has to wait, if all were noted.
func (e *Engine) putAside(f *frame) {
	if e.noted > mostKept || e.missing >= e.quota {
		return
	}
	if len(e.kept)+e.noted > cap(e.kept) && e.meter.Fits(keptBytes*float64(len(e.kept))) != nil {
		return
	}
	e.kept = append(e.kept, e.notes[:e.noted]...)
	f.kept = int32(e.noted)
}

// takeBack removes the options that the latest position to wait has put aside.
func (e *Engine) takeBack(f *frame) []memo.Ref {
	start := len(e.kept) - int(f.kept)
	options := e.kept[start:]
	e.kept = e.kept[:start]
	f.kept = 0
	return options
}

// replay gives the options that were put aside, all of which have a value by now.
func (e *Engine) replay(options []memo.Ref) {
	for _, ref := range options {
		e.mark(e.memo.Code(ref) - valued)
	}
	e.fail(e.meter.Step(int64(len(options))))
}
