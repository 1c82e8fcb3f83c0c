package theorem

import (
	"testing"

	"github.com/sprague/sprague/grundy/internal/cells"
)

// Package rules holds the periods of random variants against the reference.

func TestAWindowProvesNothingBeforeTheRulesRepeat(t *testing.T) {
	const layers = 2
	entries := func(heaps int) *cells.Array {
		a := &cells.Array{}
		for heap := range heaps {
			a.U8 = append(a.U8, uint8(heap%3), 1)
		}
		return a
	}
	b := Bound{Parts: 1, Take: 2, From: 100, Modulus: 4, Layers: layers}
	if p, proved := b.Test(entries(111)); proved {
		t.Errorf("%+v is proved before a whole period lies beyond the horizon", p)
	}
	p, proved := b.Test(entries(112))
	if !proved || p.Length != 12 {
		t.Errorf("got %+v, %t", p, proved)
	}
}

func TestTheLeastPeriodMayStartSooner(t *testing.T) {
	entries := &cells.Array{U8: []uint8{7, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1}}
	if got := Least(entries, Period{Length: 12, Preperiod: 4}); got.Length != 2 || got.Preperiod != 1 {
		t.Errorf("got %+v", got)
	}
}
