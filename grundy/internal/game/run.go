package game

import (
	"errors"
	"math"
)

// ErrOverflow says that a run leads beyond 64 bits.
var ErrOverflow = errors.New("overflow: a move leads to a coordinate too large for 64 bits")

// A Run is the options First + i·Step, for i from Start up to but not including
// End. First and Step have a position for each part of an option.
type Run struct {
	Start, End  int64
	First, Step []Position
}

// NewRun is the first count options, less those with a negative coordinate.
// It does not copy first or step.
func NewRun(count int64, first, step []Position) (Run, error) {
	r := Run{End: count, First: first, Step: step}
	overflowsAt := int64(math.MaxInt64)
	for j, part := range first {
		for c, x := range part {
			// Each bound is written so that working it out cannot overflow.
			switch by := step[j][c]; {
			case x < 0 && by <= 0:
				return Run{}, nil
			case by < 0:
				r.End = min(r.End-1, x/-by) + 1
			case x < 0:
				r.Start = max(r.Start, (-x-1)/by+1)
			case by > 0:
				overflowsAt = min(overflowsAt-1, (math.MaxInt64-x)/by) + 1
			}
		}
	}
	if r.Len() > 0 && r.End > overflowsAt {
		return Run{}, ErrOverflow
	}
	return r, nil
}

// Len is the number of options.
func (r Run) Len() int64 {
	if r.End <= r.Start {
		return 0
	}
	return r.End - r.Start
}

// Option writes option i over parts, and returns them.
func (r Run) Option(i int64, parts []Position) []Position {
	parts = Resize(parts, len(r.First))
	for j := range parts {
		parts[j] = append(parts[j][:0], r.First[j]...)
		for c, by := range r.Step[j] {
			parts[j][c] += i * by
		}
	}
	return parts
}

// Resize gives parts a length, keeping the space that each of them has.
func Resize(parts []Position, length int) []Position {
	parts = parts[:cap(parts)]
	for len(parts) < length {
		parts = append(parts, nil)
	}
	return parts[:length]
}
