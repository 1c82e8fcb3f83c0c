// Package number holds integers of any size in an int64.
//
// A number from [Least] up is small, and stands for itself. One below that is a
// handle on a big integer that an [Arithmetic] keeps. So claims are exact at
// any size, and still run on the code that lists moves. Equal numbers have equal
// handles.
package number

import (
	"cmp"
	"math"
	"math/big"

	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// Least is the least small number.
	Least = math.MinInt64 + 1<<32
	// MaxBits is the most bits of a number in a claim; docs/limits.md lists it.
	MaxBits = 1 << 20
	// bigOverhead is the bytes of a big integer and its entry in the map, beside the digits.
	bigOverhead = 128
)

// An Arithmetic is a meter together with the big integers of its evaluations.
type Arithmetic struct {
	effort.Meter
	// Exact allows numbers that are not small. Without it they are an overflow.
	Exact bool

	bigs    []*big.Int
	handles map[string]int64
}

// Big is the integer that x stands for. The caller must not change it.
func (a *Arithmetic) Big(x int64) *big.Int {
	if x < Least {
		return a.bigs[x-math.MinInt64]
	}
	return big.NewInt(x)
}

// FromBig is the number that stands for x, which it may keep.
func (a *Arithmetic) FromBig(at syntax.Pos, x *big.Int) int64 {
	switch {
	case x.IsInt64() && x.Int64() >= Least:
		return x.Int64()
	case !a.Exact:
		return a.Overflow(at)
	case x.BitLen() > MaxBits:
		return a.TooManyBits(at)
	}
	key := string(append(x.Bytes(), byte(x.Sign())))
	if handle, ok := a.handles[key]; ok {
		return handle
	}
	if a.handles == nil {
		a.handles = map[string]int64{}
	}
	handle := math.MinInt64 + int64(len(a.bigs))
	a.bigs = append(a.bigs, x)
	a.handles[key] = handle
	a.Hold(int64(2*len(key) + bigOverhead))
	return handle
}

// TooManyBits records that a number passes MaxBits, and returns 0.
func (a *Arithmetic) TooManyBits(at syntax.Pos) int64 {
	return a.Beyond(at, "a number has more than %d bits", MaxBits)
}

// Compare is -1, 0 or 1 as x is below, at or above y.
func (a *Arithmetic) Compare(x, y int64) int {
	if min(x, y) < Least {
		return a.Big(x).Cmp(a.Big(y))
	}
	return cmp.Compare(x, y)
}

// Small is x, or an overflow if x is not small.
func (a *Arithmetic) Small(at syntax.Pos, x int64) int64 {
	if x < Least {
		return a.Overflow(at)
	}
	return x
}

// Bigs is how many big integers are kept.
func (a *Arithmetic) Bigs() int { return len(a.bigs) }

// DropBigs makes every handle void.
func (a *Arithmetic) DropBigs() {
	a.bigs = nil
	a.handles = nil
}
