package search

import (
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/memo"
)

// To implements game.Moves.
func (e *Engine) To(p game.Position) {
	if e.missing >= e.quota || e.Satisfied() {
		return
	}
	// Most options have a value in the array, which takes no call.
	if place := e.memo.Index(p); place >= 0 && e.fold == nil {
		if code := e.memo.Cells.At(place); code >= valued {
			e.keep(memo.Ref(place))
			e.moved = true
			e.seen.Add(code - valued)
			return
		}
	}
	code, ref := e.lookUp(p)
	if code == outside {
		return
	}
	e.keep(ref)
	if code < valued {
		e.await(code, ref)
		return
	}
	e.mark(code - valued)
}

// mark counts the value of an option that is one position.
func (e *Engine) mark(value uint32) {
	if e.fold != nil {
		e.values = append(e.values[:0], value)
		e.fail(e.fold.Option(e.values))
		return
	}
	e.moved = true
	e.seen.Add(value)
}

// Split implements game.Moves.
func (e *Engine) Split(parts ...game.Position) {
	if e.missing >= e.quota || e.Satisfied() {
		return
	}
	e.keepNone()
	e.values = e.values[:0]
	for _, p := range parts {
		code, _ := e.lookUp(p)
		if code == outside {
			return
		}
		if code >= valued {
			e.values = append(e.values, code-valued)
		}
	}
	switch {
	case (e.misere || e.outcomes) && len(parts) > 1:
		e.fail(ErrSplits)
	case len(e.values) < len(parts):
		e.awaitParts(parts)
	case e.fold != nil:
		e.fail(e.fold.Option(e.values))
	case e.misere && len(parts) == 0: // no move is left, which is worth 1
		e.moved = true
		e.seen.Add(1)
	default:
		var sum uint32
		for _, value := range e.values {
			sum ^= value
		}
		e.moved = true
		e.seen.Add(sum)
	}
}

// lookUp is the code of an option's part. After an error it is outside.
func (e *Engine) lookUp(p game.Position) (uint32, memo.Ref) {
	place := e.memo.Index(p)
	if place >= 0 {
		code := e.memo.Cells.At(place)
		if code >= outside {
			return code, memo.Ref(place)
		}
	}
	if e.err != nil || game.HasNegative(p) {
		return outside, 0
	}
	ref := e.find(e.arrange(p))
	if e.err != nil {
		return outside, 0
	}
	code := e.memo.Code(ref)
	if place >= 0 && code >= outside {
		e.set(memo.Ref(place), code) // this arrangement need not be sorted again
	}
	return code, ref
}

func (e *Engine) awaitParts(parts []game.Position) {
	for _, p := range parts {
		code, ref := e.lookUp(p)
		if code < outside {
			e.await(code, ref)
		}
	}
}

// await stacks a part that has no value yet.
func (e *Engine) await(code uint32, ref memo.Ref) {
	if code == open {
		e.fail(e.cycle(ref))
		return
	}
	e.missing++
	if e.missing > e.quota {
		return
	}
	if len(e.stack) == cap(e.stack) {
		e.fail(e.meter.Fits(frameBytes * float64(len(e.stack))))
	}
	e.stack = append(e.stack, frame{ref: ref})
}

// cycle reads the way from the open position ref to the top off the stack.
func (e *Engine) cycle(ref memo.Ref) error {
	var cycle []game.Position
	for _, f := range e.stack {
		played := f.listings > 0 // the others only wait for their turn
		if played && (f.ref == ref || cycle != nil) {
			cycle = append(cycle, e.game.Shown(e.memo.Position(f.ref, nil)))
		}
	}
	return e.game.Cycle(cycle)
}
