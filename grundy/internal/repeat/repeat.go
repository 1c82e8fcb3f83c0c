// Package repeat finds where a sequence starts to repeat itself. It looks at
// the numbers alone: whether the repetition lasts is for its caller to say.
package repeat

import "slices"

// Integer is a term of a sequence.
type Integer interface {
	uint8 | uint16 | uint32 | int64
}

const (
	// firstWindow is how many terms the first candidate must match: enough to rule
	// out most chance matches, and quick to hash.
	firstWindow = 32
	// In a long sequence it must match this fraction of all, which lets a sieve take long strides.
	firstShare = 128
	// hashBase is 2^64 over the golden ratio: odd, and with no pattern in its bits.
	hashBase = 0x9e3779b97f4a7c15
)

// Find returns the least shift under which the last window terms of g are
// found again earlier, and the first index from which g[i+shift] = g[i] holds
// to the end. If there is none, ok is false, and shift and start describe the
// longest shorter repetition that was met, or are 0.
//
// It takes linear time and little memory: a candidate must match more terms than
// the one before, so the window that is hashed doubles from one to the next.
func Find[T Integer](g []T, window int) (shift, start int, ok bool) {
	n := len(g)
	hashed := min(window, max(firstWindow, n/firstShare))
	least := 1
	for {
		next := recurrence(g, hashed, least, n-window)
		if next == 0 {
			return shift, start, false
		}
		shift = next
		start = matchBack(g, shift, n-shift-hashed)
		matched := n - shift - start
		if matched >= window {
			return shift, start, true
		}
		hashed = min(window, 2*matched)
		// Under a shift of at most matched, a longer match would have both periods, and
		// so their gcd (Fine and Wilf's theorem). Then this one would be longer too.
		least = max(shift, matched) + 1
	}
}

// matchBack is the first index from which g[i+shift] = g[i] holds up to start.
func matchBack[T Integer](g []T, shift, start int) int {
	const chunk = 256 // arrays are compared many terms at a time
	for start >= chunk && *(*[chunk]T)(g[start-chunk:]) == *(*[chunk]T)(g[start-chunk+shift:]) {
		start -= chunk
	}
	for start > 0 && g[start-1] == g[start-1+shift] {
		start--
	}
	return start
}

// recurrence is the least shift from least to most at which the last w terms
// occur again, or 0.
func recurrence[T Integer](g []T, w, least, most int) int {
	if w < leastSieved || most-least < leastSieved {
		return roll(g, w, least, most)
	}
	s := newSieve(g, w)
	for least <= most {
		if s.rulesOut(least) {
			least += s.stride
			continue
		}
		last := min(least+w, most) // starting to roll costs as much as w shifts
		if shift := roll(g, w, least, last); shift > 0 {
			return shift
		}
		least = last + 1
	}
	return 0
}

// roll is recurrence by Karp and Rabin's search with a rolling hash
// ("Efficient randomized pattern-matching algorithms", 1987), run backwards.
func roll[T Integer](g []T, w, least, most int) int {
	n := len(g)
	if least > most {
		return 0
	}
	var want, have uint64
	power := uint64(1)
	for i := 1; i <= w; i++ {
		want = want*hashBase + uint64(g[n-i])
		have = have*hashBase + uint64(g[n-least-i])
		power *= hashBase
	}
	for shift := least; ; shift++ {
		if have == want && slices.Equal(g[n-w:], g[n-w-shift:n-shift]) {
			return shift
		}
		if shift == most {
			return 0
		}
		// The terms that enter and leave are joined first, so that each round waits
		// for one product and one sum only.
		have = have*hashBase + (uint64(g[n-w-shift-1]) - power*uint64(g[n-shift-1]))
	}
}
