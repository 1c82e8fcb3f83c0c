// Package lasttake is the kernel for games in which the last take limits the
// next. The limit must never fall as the last take grows, or the answer is
// [meter.ErrUnfit].
//
// A position is a heap and a limit, and a higher limit only adds options. So
// one number decides a heap's outcome under every limit: its least winning take,
// which a stack finds in linear time for all heaps (least.go). Likewise a heap's
// value only climbs with the limit, and is kept as the steps at which it does
// (stairs.go).
package lasttake

import (
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// maxHeaps is the size of the largest table. A limit beyond it allows every take,
// so limits are cut to its square, which does not overflow.
const maxHeaps = 1 << 31

// limits gives the limit after each take, and checks that it never falls.
type limits struct {
	shape.LastTake
	known []int64 // for takes from 1 up
}

func (l *limits) after(take int64) (int64, error) {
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
