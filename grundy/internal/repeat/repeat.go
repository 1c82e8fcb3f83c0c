// Package repeat finds where a sequence starts to repeat itself. It looks at
// the numbers alone: whether the repetition lasts is for its caller to say.
package repeat

// Integer is a term of a sequence.
type Integer interface {
	uint8 | uint16 | uint32 | int64
}

// Find returns the least shift under which the last window terms of g are
// found again earlier, and the first index from which g[i+shift] = g[i] holds
// to the end. If there is none, ok is false, and shift and start describe the
// longest shorter repetition that was met, or are 0.
//
// It takes linear time and no memory: a candidate must match more terms than
// the one before, so the window that is hashed doubles from one to the next.
func Find[T Integer](g []T, window int) (shift, start int, ok bool) {
	n := len(g)
	for w := min(window, 32); ; {
		p := recur(g, w, shift+1, n-window)
		if p == 0 {
			return shift, start, false
		}
		shift, start = p, n-p-w
		for start > 0 && g[start-1] == g[start-1+p] {
			start--
		}
		matched := n - p - start
		if matched >= window {
			return shift, start, true
		}
		w = min(window, 2*matched)
	}
}

// recur is the least shift from least to most at which the last w terms occur
// again, or 0. It is Rabin and Karp's search, run backwards.
func recur[T Integer](g []T, w, least, most int) int {
	const base = 0x9e3779b97f4a7c15
	n := len(g)
	if least > most {
		return 0
	}
	var want, have uint64
	power := uint64(1)
	for i := 1; i <= w; i++ {
		want = want*base + uint64(g[n-i])
		have = have*base + uint64(g[n-least-i])
		power *= base
	}
	for p := least; ; p++ {
		if have == want && equal(g[n-w:], g[n-w-p:]) {
			return p
		}
		if p == most {
			return 0
		}
		have = have*base + (uint64(g[n-w-p-1]) - power*uint64(g[n-p-1]))
	}
}

func equal[T Integer](a, b []T) bool {
	for i, v := range a {
		if b[i] != v {
			return false
		}
	}
	return true
}

// An Arithmetic sequence has g[i+Period] = g[i] + Saltus from Start on.
type Arithmetic struct {
	Period, Start int
	Saltus        int64
}

// Observe finds the least period, with or without a saltus, for which there
// is ample evidence: it holds over the last three quarters of g, which are at
// least 4 periods and 24 terms.
func Observe[T Integer](g []T) (found Arithmetic, ok bool) {
	if len(g) < 32 {
		return found, false
	}
	steps := make([]T, len(g)-1) // wrapping keeps equal steps equal
	for i := range steps {
		steps[i] = g[i+1] - g[i]
	}
	p, _, ok := Find(steps, len(steps)/2)
	if !ok {
		return found, false
	}
	start := len(g) - 1 - p
	saltus := int64(g[start+p]) - int64(g[start])
	for start > 0 && int64(g[start-1+p])-int64(g[start-1]) == saltus {
		start--
	}
	ample := start <= len(g)/4 && 4*p <= len(g)-start && saltus >= 0
	return Arithmetic{p, start, saltus}, ample
}
