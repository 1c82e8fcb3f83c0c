package grundy

import (
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/memo"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// The memo's codes. A value v is stored as valued+v. Checkpoints hold these.
const (
	unknown = iota
	open    // being evaluated: to meet it again is a cycle
	illegal
	valued
)

// errSplits says that a measure which does not add up met a sum.
var errSplits = errors.New("a move splits the position")

// An engine evaluates any game depth first, with a stack of its own. It lists
// a position's options; if some have no value yet, it stacks them and lists
// the options again when they have.
type engine struct {
	game  *Game
	meter *meter.Meter
	memo  memo.Memo
	// fold, if set, makes a position's value in place of the mex.
	fold   fold
	misere bool
	// known, if set, may give a value without a search.
	known func(p Position) (value uint32, ok bool, err error)

	stack            []frame
	current, scratch Position
	parts            []Position // of the option that a run has reached
	values           []uint32   // of an option's parts
	places           [][]int    // of the parts of many options, in the memo's box

	// The listing under way:
	seen           marks
	moved          bool
	missing, quota int
	err            error
}

type frame struct {
	ref   memo.Ref
	tries int
}

// value evaluates p, or says that it is outside the game.
func (e *engine) value(p Position) (int64, error) {
	e.err = nil
	ref := memo.Ref(e.memo.Index(p))
	if ref.InBox() && e.memo.Code(ref) >= valued {
		return int64(e.memo.Code(ref) - valued), nil
	}
	if !ref.InBox() || e.game.Unordered || e.game.Legal != nil || e.known != nil {
		ref, p = e.find(p), e.scratch
	}
	if e.err == nil && e.memo.Code(ref) == unknown {
		e.current = append(e.current[:0], p...)
		e.stack = append(e.stack[:0], frame{ref: ref})
		e.search()
	}
	if e.err != nil {
		return 0, e.err
	}
	return int64(e.memo.Code(ref)) - valued, nil // illegal becomes Outside
}

// search empties the stack, whose top is the position in current.
func (e *engine) search() {
	for e.expand(); e.err == nil && len(e.stack) > 0; {
		if top := e.stack[len(e.stack)-1]; e.memo.Code(top.ref) > open {
			e.stack = e.stack[:len(e.stack)-1]
		} else {
			e.current = e.memo.Position(top.ref, e.current)
			e.expand()
		}
	}
	for _, f := range e.stack { // what an error left open
		if e.memo.Code(f.ref) == open {
			e.set(f.ref, unknown)
		}
	}
}

// expand lists the options of the top position, and finishes it if it can.
func (e *engine) expand() {
	top := len(e.stack) - 1
	f := e.stack[top]
	e.stack[top].tries++
	e.set(f.ref, open)
	// Stacking a few options at first, and more each time, keeps the stack
	// short and the listings few.
	e.moved, e.missing, e.quota = false, 0, 16<<min(3*f.tries, 15)
	e.seen.reset()
	if e.fold != nil {
		e.fold.begin()
	}
	e.fail(e.game.Moves(e.current, e))
	e.fail(e.meter.Step(8))
	if f.ref.InBox() {
		e.meter.Advance()
	}
	if e.err != nil || e.missing > 0 {
		return
	}
	var v uint32
	switch {
	case e.fold != nil:
		var err error
		v, err = e.fold.end()
		e.fail(err)
	case e.misere && !e.moved:
		v = 1
	default:
		v = e.seen.mex()
	}
	if e.err == nil {
		e.store(f.ref, v)
	}
	if e.err == nil {
		e.stack = e.stack[:top]
	}
}

func (e *engine) store(ref memo.Ref, v uint32) {
	if e.fold == nil {
		e.seen.admit(v)
	}
	e.set(ref, valued+v)
}

func (e *engine) set(ref memo.Ref, code uint32) { e.fail(e.memo.Set(e.meter, ref, code)) }

func (e *engine) fail(err error) {
	if err != nil && e.err == nil {
		e.err = err
	}
}

// find looks p up, leaving it arranged in scratch. If p is new, it settles
// what needs no search: that p is illegal, or has a known value.
func (e *engine) find(p Position) memo.Ref {
	e.scratch = append(e.scratch[:0], p...)
	e.game.arrange(e.scratch)
	if e.fail(e.game.checkLength(p)); e.err != nil {
		return 0
	}
	ref, err := e.memo.Find(e.meter, e.scratch)
	if e.fail(err); err != nil || e.memo.Code(ref) != unknown {
		return ref
	}
	legal, err := e.game.legal(e.scratch)
	if e.fail(err); err == nil && !legal {
		e.set(ref, illegal)
	} else if err == nil && e.known != nil {
		v, ok, err := e.known(e.scratch)
		if e.fail(err); ok && err == nil {
			e.store(ref, v)
		}
	}
	return ref
}

// code is the code of an option's part; a negative coordinate is illegal.
func (e *engine) code(p Position) (uint32, memo.Ref) {
	i := e.memo.Index(p)
	if i >= 0 {
		if code := e.memo.Cells.At(i); code >= illegal {
			return code, memo.Ref(i)
		}
	}
	if e.err != nil || slices.ContainsFunc(p, negative) {
		return illegal, 0
	}
	ref := e.find(p)
	if e.err != nil {
		return illegal, 0
	}
	code := e.memo.Code(ref)
	if i >= 0 && code >= illegal {
		e.set(memo.Ref(i), code) // this arrangement need not be sorted again
	}
	return code, ref
}

// await deals with a part that has no value yet.
func (e *engine) await(code uint32, ref memo.Ref) {
	if code == open {
		e.fail(e.cycle(ref))
	} else if e.missing++; e.missing <= e.quota {
		if len(e.stack) == cap(e.stack) {
			e.fail(e.meter.Fits(40 * float64(len(e.stack))))
		}
		e.stack = append(e.stack, frame{ref: ref})
	}
}

func (e *engine) cycle(ref memo.Ref) error {
	var cycle []Position
	for _, f := range e.stack {
		if f.tries > 0 && (f.ref == ref || cycle != nil) {
			cycle = append(cycle, e.game.shown(e.memo.Position(f.ref, nil)))
		}
	}
	return &CycleError{cycle}
}

// To implements [Moves].
func (e *engine) To(p Position) {
	if e.missing >= e.quota {
		return
	}
	switch code, ref := e.code(p); {
	case code >= valued && e.fold == nil:
		e.moved = true
		e.seen.add(code - valued)
	case code >= valued:
		e.values = append(e.values[:0], code-valued)
		e.fail(e.fold.option(e.values))
	case code != illegal:
		e.await(code, ref)
	}
}

// Split implements [Moves].
func (e *engine) Split(parts ...Position) {
	if e.missing >= e.quota {
		return
	}
	e.values = e.values[:0]
	for _, p := range parts {
		if code, _ := e.code(p); code >= valued {
			e.values = append(e.values, code-valued)
		} else if code == illegal {
			return
		}
	}
	switch {
	case e.misere && len(parts) > 1:
		e.fail(errSplits)
	case len(e.values) < len(parts):
		for _, p := range parts {
			if code, ref := e.code(p); code < illegal {
				e.await(code, ref)
			}
		}
	case e.fold != nil:
		e.fail(e.fold.option(e.values))
	default:
		var sum uint32
		for _, v := range e.values {
			sum ^= v
		}
		if e.misere && len(parts) == 0 {
			sum = 1
		}
		e.moved = true
		e.seen.add(sum)
	}
}

// marks is a set of values that can be emptied at no cost.
type marks struct {
	stamps []uint32 // a power of two long, so that it holds any xor of values
	stamp  uint32
}

func (s *marks) reset() {
	if s.stamp++; s.stamp == 0 || s.stamps == nil {
		s.stamps, s.stamp = make([]uint32, max(len(s.stamps), 16)), 1
	}
}

// admit makes room for v and for its xor with any value admitted.
func (s *marks) admit(v uint32) {
	for int(v) >= len(s.stamps) {
		s.stamps = append(s.stamps, make([]uint32, max(len(s.stamps), 16))...)
	}
}

func (s *marks) add(v uint32) { s.stamps[v] = s.stamp }

func (s *marks) mex() uint32 {
	for v, stamp := range s.stamps {
		if stamp != s.stamp {
			return uint32(v)
		}
	}
	return uint32(len(s.stamps))
}
