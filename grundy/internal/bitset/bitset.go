// Package bitset holds sets of small non-negative integers, a bit for each.
//
// Member i is bit i&63 of word i>>6. Those are i mod 64 and i/64, without the
// correction for a negative i that % and / would cost in an inner loop.
package bitset

import (
	"math"
	"math/bits"
)

// A Set has room for a fixed number of members.
type Set []uint64

// New returns an empty set for members below n, with a spare word for Window.
func New(n int) Set { return make(Set, n/64+2) }

// Add puts i in the set.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Remove takes i out of the set.
func (s Set) Remove(i int) { s[i>>6] &^= 1 << (i & 63) }

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Window has bit j set if i+j is in the set. It allows i down to -63.
func (s Set) Window(i int) uint64 {
	if i < 0 {
		return s[0] << (-i & 63)
	}
	w, shift := i>>6, uint(i&63)
	// The second word is shifted by 64-shift in two steps, each below 64, which
	// spares the test for a long shift.
	return s[w]>>shift | s[w+1]<<1<<(63-shift)
}

// Next is the least member from i up to but not including end, or else end.
func (s Set) Next(i, end int) int {
	for ; i < end; i = i&^63 + 64 { // to the start of the next word
		if w := s[i>>6] >> (i & 63); w != 0 {
			return min(i+bits.TrailingZeros64(w), end)
		}
	}
	return end
}

// Mex is the least non-member.
func (s Set) Mex() int {
	for i, w := range s {
		if w != math.MaxUint64 {
			return i<<6 + bits.TrailingZeros64(^w)
		}
	}
	return len(s) << 6
}

// With returns the set with i added, lengthened if it has no room.
func (s Set) With(i int) Set {
	for len(s) <= i>>6 {
		s = append(s, 0)
	}
	s.Add(i)
	return s
}

// Union returns the set with the members of t added, lengthened likewise.
func (s Set) Union(t Set) Set {
	for len(s) < len(t) {
		s = append(s, 0)
	}
	for i, w := range t {
		s[i] |= w
	}
	return s
}
