// Package lasttake is the kernel for games in which the last take limits the
// next. The limit must never fall as the last take grows, or the answer is
// [meter.ErrUnfit].
//
// A position is a heap and a limit, and a higher limit only adds options. So
// one number decides a heap's outcome under every limit: its least winning take,
// which a stack finds in linear time for all heaps (least.go). Likewise a heap's
// value changes seldom with the limit, and is kept as the steps at which it does
// (stairs.go).
//
// A stop or a guard only makes the limit depend on the heap too (relation.go).
package lasttake

import (
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// maxHeaps is the size of the largest table. A limit beyond it allows every take,
// so limits are cut to its square, which does not overflow.
const maxHeaps = 1 << 31

// Limits says what may be taken: any amount from 1 to a limit.
type Limits interface {
	// After is the limit at a heap that a take has left. It never falls as the take grows.
	After(heap, take int64) (int64, error)
	// At is the limit at any position.
	At(p game.Position) (int64, error)
	// IsInside reports whether a heap is in the game.
	IsInside(heap int64) bool
	// IsStopped reports whether a heap of the game has no move under any limit, by a stop.
	IsStopped(heap int64) bool
}

// shapeLimits reads a shape, and checks that its limit never falls as far as it is asked.
type shapeLimits struct {
	shape.LastTake
	known []int64 // for takes from 1 up
}

// NewLimits gives the limits of a shape.
func NewLimits(s shape.LastTake) Limits { return &shapeLimits{LastTake: s} }

func (l *shapeLimits) At(p game.Position) (int64, error) { return game.TakeLimit(l.LastTake, p) }

func (*shapeLimits) IsInside(int64) bool  { return true }
func (*shapeLimits) IsStopped(int64) bool { return false }

func (l *shapeLimits) After(_, take int64) (int64, error) {
	if l.Times > 0 {
		return min(take, maxHeaps) * min(l.Times, maxHeaps), nil
	}
	for int64(len(l.known)) < take {
		n := len(l.known)
		limit, err := l.Limit(int64(n) + 1)
		if err != nil {
			return 0, err
		}
		if n > 0 && limit < l.known[n-1] {
			return 0, meter.ErrUnfit
		}
		l.known = append(l.known, min(limit, maxHeaps*maxHeaps))
	}
	return l.known[take-1], nil
}
