package exact_test

import (
	"math"
	"testing"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/exact"
)

func TestSlopeNamesSimpleNumbers(t *testing.T) {
	for want, x := range map[string]float64{
		"3/2": 1.5, "1/7": 1.0 / 7, "40": 40, "φ": math.Phi, "1/φ": 1 / math.Phi,
		"1+√2": 1 + math.Sqrt2, "(3+√13)/2": (3 + math.Sqrt(13)) / 2,
	} {
		if got, ok := exact.Slope(x-1e-5, x+1e-5); !ok || got.String() != want {
			t.Errorf("%g is named %v, %t; want %s", x, got, ok, want)
		}
	}
}

func TestSlopeNamesNothingElse(t *testing.T) {
	for why, interval := range map[string][2]float64{
		"π":              {math.Pi - 1e-8, math.Pi + 1e-8},
		"just beside φ":  {math.Phi + 1e-7, math.Phi + 2e-7},
		"too wide":       {0.51, 0.9},
		"one of many":    {162.1, 163},
		"negative":       {-1.6, -1.4},
		"nearly an axis": {1999.9, 2000.1},
		"not a number":   {math.NaN(), 1},
	} {
		if got, ok := exact.Slope(interval[0], interval[1]); ok {
			t.Errorf("%s: named %v", why, got)
		}
	}
}

func TestOffsetIncludesItsLowerEndOnly(t *testing.T) {
	phi := law.Wythoff().Slope
	for _, test := range []struct {
		lo, hi float64
		want   string // empty for none
	}{
		{lo: 0, hi: 0.001, want: "0"},
		{lo: 0.617, hi: 0.619, want: "1/φ"},
		{lo: 0.249, hi: 0.251, want: "1/4"},
		{lo: -0.001, hi: 0},
		{lo: 0.6, hi: 0.4},
	} {
		var got string
		if offset, ok := exact.Offset(phi, test.lo, test.hi); ok {
			got = offset.Reduced().String()
		}
		if got != test.want {
			t.Errorf("from %g to %g: got %q, want %q", test.lo, test.hi, got, test.want)
		}
	}
}
