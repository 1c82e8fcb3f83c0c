package study

import (
	"math/bits"
	"testing"
)

func family(first, last int64, value func(k int64) int64) []Point {
	var points []Point
	for k := first; k <= last; k++ {
		points = append(points, Point{X: k, Value: value(k)})
	}
	return points
}

func TestFindLawInOneParameter(t *testing.T) {
	successor := func(k int64) int64 { return k + 1 }
	oddPart := func(k int64) int64 { return k >> bits.TrailingZeros64(uint64(k)) }
	splitByThree := func(k int64) int64 {
		if k%3 == 0 {
			return k + 1
		}
		return 3
	}
	for want, points := range map[string][]Point{
		"period = k + 1":                        family(3, 10, successor),
		"period = k + 1 if 3 divides k, else 3": family(3, 40, splitByThree),
		"period = [7, 2] at k mod 2":            family(1, 20, func(k int64) int64 { return 7 - k%2*5 }),
		"period(2k) = period(k), period(2k + 1) = 2k + 1, for arguments from 1 on; period starts 0": append(
			family(1, 400, oddPart), Point{}),
	} {
		found := FindLaw(t.Context(), "period", []string{"k"}, points)
		if found == nil || found.Formula != want {
			t.Errorf("got %+v, want %s", found, want)
		}
	}
}

func TestFindLawInTwoParameters(t *testing.T) {
	var points []Point
	for i := range int64(64) {
		points = append(points, Point{X: 1 + i/8, Y: 1 + i%8, Value: 2 + i/8 + i%8})
	}
	found := FindLaw(t.Context(), "period", []string{"l", "r"}, points)
	if found == nil || found.Formula != "period = l + r" || found.Law.Eval(1e9, 5) != 1e9+5 {
		t.Errorf("got %+v", found)
	}
}

func TestFindLawFindsNoneWithoutEvidence(t *testing.T) {
	same := func(k int64) int64 { return k }
	for why, points := range map[string][]Point{
		"five points":          family(1, 5, same),
		"a negative parameter": family(-1, 20, same),
		"a huge parameter":     family(1e9, 1e9+20, same),
		"a late exception":     append(family(1, 20, same), Point{X: 21, Value: 5}),
	} {
		if found := FindLaw(t.Context(), "period", []string{"k"}, points); found != nil {
			t.Errorf("%s: found %s", why, found.Formula)
		}
	}
}
