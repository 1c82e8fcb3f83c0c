// Package cells stores values in as few bytes as the largest of them needs.
//
// An array starts with a byte for each value, and is copied to twice the width
// when one does not fit. A kernel is written once, generic in the width, and
// [Extend] calls it again after each widening.
package cells

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// Cell is a stored value.
type Cell interface{ uint8 | uint16 | uint32 }

// Max is the largest value that a T holds.
func Max[T Cell]() int { return int(^T(0)) }

// Bytes is the width of a T.
func Bytes[T Cell]() int { return bits.Len(uint(Max[T]())) / 8 }

// An Array keeps its values in U32 or U16 if that is not nil, else in U8.
// The zero Array is empty.
type Array struct {
	U8  []uint8
	U16 []uint16
	U32 []uint32
}

// Len is the number of values.
func (a *Array) Len() int { return len(a.U8) + len(a.U16) + len(a.U32) }

// Width is the number of bytes that a value takes.
func (a *Array) Width() int {
	switch {
	case a.U32 != nil:
		return 4
	case a.U16 != nil:
		return 2
	}
	return 1
}

// At is the value at index i.
func (a *Array) At(i int) uint32 {
	switch {
	case i < len(a.U8):
		return uint32(a.U8[i])
	case i < len(a.U16):
		return uint32(a.U16[i])
	}
	return a.U32[i]
}

// Read copies values, from index i on and step apart, less a bias.
func (a *Array) Read(to []int64, i, step int, bias int64) {
	switch a.Width() {
	case 1:
		read(to, a.U8, i, step, bias)
	case 2:
		read(to, a.U16, i, step, bias)
	default:
		read(to, a.U32, i, step, bias)
	}
}

func read[T Cell](to []int64, from []T, i, step int, bias int64) {
	for j := range to {
		to[j] = int64(from[i+j*step]) - bias
	}
}

// Set stores v at index i, widening the array if it must.
func (a *Array) Set(m *meter.Meter, i int, v uint32) error {
	switch {
	case a.U32 != nil:
		a.U32[i] = v
	case a.U16 != nil && v <= math.MaxUint16:
		a.U16[i] = uint16(v)
	case a.U16 == nil && v <= math.MaxUint8:
		a.U8[i] = uint8(v)
	default:
		if err := a.Widen(m); err != nil {
			return err
		}
		return a.Set(m, i, v)
	}
	return nil
}

// Widen doubles the width.
func (a *Array) Widen(m *meter.Meter) error {
	held := a.held()
	if err := m.Hold(2 * int64(a.Len()*a.Width())); err != nil {
		return err
	}
	if a.U16 == nil {
		*a = Array{U16: convert[uint16](a.U8)}
	} else {
		*a = Array{U32: convert[uint32](a.U16)}
	}
	return m.Hold(-held)
}

func convert[To, From Cell](from []From) []To {
	to := make([]To, len(from))
	for i, v := range from {
		if v != 0 { // leaves the pages of an unused tail untouched
			to[i] = To(v)
		}
	}
	return to
}

// Resize sets the length. Values beyond the longest earlier length are 0.
func (a *Array) Resize(m *meter.Meter, n int) (err error) {
	if n > cap(a.U8)+cap(a.U16)+cap(a.U32) {
		if err := m.Fits(float64(n) * float64(a.Width())); err != nil {
			return err
		}
	}
	switch a.Width() {
	case 1:
		a.U8, err = resize(m, a.U8, n)
	case 2:
		a.U16, err = resize(m, a.U16, n)
	default:
		a.U32, err = resize(m, a.U32, n)
	}
	return err
}

// Reserve makes room for n values, so that Resize need not copy the array up to
// that length. It does nothing if that would take most of the memory that is left.
func (a *Array) Reserve(m *meter.Meter, n int) error {
	const share = 4 // of what is left, as the cells may yet widen, and kernels need room too
	if m.Fits(share*float64(n)*float64(a.Width())) != nil {
		return nil
	}
	length := a.Len()
	if err := a.Resize(m, max(n, length)); err != nil {
		return err
	}
	return a.Resize(m, length)
}

func resize[T Cell](m *meter.Meter, g []T, n int) ([]T, error) {
	if n <= cap(g) {
		return g[:n], nil
	}
	longer := make([]T, n)
	// A copy straight after make is compiled to one call, which touches every page of the tail.
	err := m.Hold(int64((n - cap(g)) * Bytes[T]()))
	copy(longer, g)
	return longer, err
}

// held is the memory that the meter counts for the array.
func (a *Array) held() int64 { return int64(cap(a.U8) + 2*cap(a.U16) + 4*cap(a.U32)) }

// Release stops accounting for an array that is about to be dropped.
func (a *Array) Release(m *meter.Meter) {
	_ = m.Hold(-a.held()) // freeing cannot fail
}

// Largest is the largest value, or 0 if there is none.
func Largest[T Cell](g []T) int {
	var top T
	for _, v := range g {
		top = max(top, v)
	}
	return int(top)
}

// Largest is the largest value, or 0 if there is none.
func (a *Array) Largest() int { return max(Largest(a.U8), Largest(a.U16), Largest(a.U32)) }

// Prefix is a view of the first n values.
func (a *Array) Prefix(n int) Array {
	switch a.Width() {
	case 1:
		return Array{U8: a.U8[:n]}
	case 2:
		return Array{U16: a.U16[:n]}
	}
	return Array{U32: a.U32[:n]}
}
