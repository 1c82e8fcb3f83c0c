package grundy

import (
	"errors"
	"math"

	"github.com/sprague/sprague/grundy/internal/cells"
)

var errOverflow = errors.New("overflow: a move leads to a coordinate too large for 64 bits")

// A run is the options first + i·step, for i from lo up to but not including hi.
type run struct {
	lo, hi      int64
	first, step []Position
}

// newRun leaves out the options that have a negative coordinate.
func newRun(count int64, first, step []Position) (run, error) {
	r := run{0, count, first, step}
	overflows := int64(math.MaxInt64) // the first i at which a coordinate does
	for j, part := range first {
		for c, x := range part {
			switch s := step[j][c]; {
			case x < 0 && s <= 0:
				return run{}, nil
			case s < 0:
				r.hi = min(r.hi-1, x/-s) + 1
			case x < 0:
				r.lo = max(r.lo, (-x-1)/s+1)
			case s > 0:
				overflows = min(overflows-1, (math.MaxInt64-x)/s) + 1
			}
		}
	}
	if r.lo < r.hi && r.hi > overflows {
		return run{}, errOverflow
	}
	return r, nil
}

// sized gives parts a length, keeping the space that they have.
func sized(parts []Position, n int) []Position {
	for parts = parts[:cap(parts)]; len(parts) < n; {
		parts = append(parts, nil)
	}
	return parts[:n]
}

// at writes option i over parts.
func (r run) at(i int64, parts []Position) []Position {
	parts = sized(parts, len(r.first))
	for j := range parts {
		parts[j] = append(parts[j][:0], r.first[j]...)
		for c, s := range r.step[j] {
			parts[j][c] += i * s
		}
	}
	return parts
}

// Run implements [Moves]. Where the options lie in the memo's box, their
// values are a strided scan of it.
func (e *engine) Run(count int64, first, step []Position) {
	if count <= 0 || e.err != nil || e.missing >= e.quota {
		return
	}
	var done int64
	if e.fold == nil && count < 1<<31 && (!e.misere || len(first) == 1) {
		if done = int64(e.scan(int(count), first, step)); done == count {
			return
		}
	}
	r, err := newRun(count, first, step)
	e.fail(err)
	for i := max(r.lo, done); i < r.hi && e.err == nil && e.missing < e.quota; i++ {
		if e.parts = r.at(i, e.parts); len(first) == 1 {
			e.To(e.parts[0])
		} else {
			e.Split(e.parts...)
		}
		e.fail(e.meter.Step(4))
	}
}

// A stride is a walk through the memo's cells.
type stride struct{ at, by int }

// scan marks the values of a run's options until one has none, and returns
// how many it marked. It handles runs in which at most two parts move.
func (e *engine) scan(count int, first, step []Position) (done int) {
	var moving [2]stride
	var fixed uint32
	n := 0
	for j, part := range first {
		if len(part) != len(e.memo.Size) {
			return 0
		}
		var s stride
		for c, size := range e.memo.Size {
			x, by := part[c], step[j][c]
			if uint64(x) >= uint64(size) || by != int64(int32(by)) || uint64(x+by*int64(count-1)) >= uint64(size) {
				return 0
			}
			s = stride{s.at*int(size) + int(x), s.by*int(size) + int(by)}
		}
		if s.by != 0 || n == 0 && j == len(first)-1 {
			if n == len(moving) {
				return 0
			}
			moving[n] = s
			n++
		} else if code := e.memo.Cells.At(s.at); code >= valued {
			fixed ^= code - valued
		} else {
			return 0
		}
	}
	switch a := &e.memo.Cells; {
	case n == 0:
		return 0
	case a.U8 != nil:
		done = scan(a.U8, &e.seen, moving[:n], fixed, count)
	case a.U16 != nil:
		done = scan(a.U16, &e.seen, moving[:n], fixed, count)
	default:
		done = scan(a.U32, &e.seen, moving[:n], fixed, count)
	}
	e.moved = e.moved || done > 0
	e.fail(e.meter.Step(int64(done/3 + 2)))
	return done
}

// scan relies on codes below valued wrapping round to values that have no mark.
func scan[T cells.Cell](codes []T, seen *marks, moving []stride, fixed uint32, count int) int {
	stamps, stamp, a := seen.stamps, seen.stamp, moving[0]
	if len(moving) == 1 {
		for i := range count {
			v := uint(uint32(codes[a.at]) - valued ^ fixed)
			if v >= uint(len(stamps)) {
				return i
			}
			stamps[v] = stamp
			a.at += a.by
		}
		return count
	}
	b := moving[1]
	for i := range count {
		u, v := uint32(codes[a.at])-valued, uint32(codes[b.at])-valued
		if uint(u|v) >= uint(len(stamps)) {
			return i
		}
		stamps[u^v^fixed] = stamp
		a.at, b.at = a.at+a.by, b.at+b.by
	}
	return count
}
