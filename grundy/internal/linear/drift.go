package linear

import (
	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/internal/integer"
)

// longestPeriod bounds the period of a form, which is a product of divisors.
const longestPeriod = 1 << 24

// Drift finds a period over which a form always changes by the same amount, as one
// coordinate grows. There is none if an opaque term reads that coordinate.
func Drift(l *relation.Layer, f relation.Form, coordinate int) (period, drift int64, ok bool) {
	period = 1
	for u, coefficient := range f.Unknowns() {
		termPeriod, termDrift, ok := driftOfUnknown(l, u, coordinate)
		common := LCM(period, termPeriod)
		if !ok || common > longestPeriod {
			return 0, 0, false
		}
		sum := relation.Constant(drift).Times(common/period).Plus(coefficient, relation.Constant(termDrift).Times(common/termPeriod))
		if !sum.IsModest() {
			return 0, 0, false
		}
		period = common
		drift = sum.Constant
	}
	return period, drift, true
}

func driftOfUnknown(l *relation.Layer, u, coordinate int) (period, drift int64, ok bool) {
	switch {
	case u == coordinate:
		return 1, 1, true
	case u < relation.FirstTerm:
		return 1, 0, true
	}
	term := l.Terms[u-relation.FirstTerm]
	if term.Opaque != nil {
		return 1, 0, !term.Reads[coordinate]
	}
	period, drift, ok = Drift(l, term.Dividend, coordinate)
	if !ok {
		return 1, 0, false
	}
	// The dividend must drift by a multiple of the divisor.
	common := integer.GCD(drift, term.Divisor)
	period *= term.Divisor / common
	return min(period, longestPeriod+1), drift / common, true
}

// LCM is the least common multiple of two positive numbers below 2^31.
func LCM(x, y int64) int64 { return x / integer.GCD(x, y) * y }
