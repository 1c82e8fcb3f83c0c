package rules_test

import (
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

func TestCatalogHasNoThresholds(t *testing.T) {
	for _, name := range rules.Catalog() {
		game := must(must(rules.Lookup(name))(t).Game(rules.Settings{}))(t)
		sizes := []int64{1 << 20, 1 << 16}
		if game.Heaps() > 1 {
			sizes = []int64{1023, 100}
		}
		for _, tested := range sizes {
			for _, c := range game.Coordinates {
				if c.Range != nil { // a table goes that far
					tested = max(tested, c.Range.Max)
				}
			}
			if found := game.Thresholds(tested); found != nil {
				t.Errorf("%s beyond %d: got %v, want none", name, tested, found)
			}
		}
	}
}

func TestThresholdsFollowTheSettings(t *testing.T) {
	rule := must(rules.Parse("rule", []byte("param m = 3, S = primes; take 1..m, S")))(t)
	want := []grundy.Threshold{
		{From: 5e6, What: "the parameter m = 5000000"},
		{From: 7e6, What: "the member 7000000 of the parameter S"},
	}
	for _, reference := range []bool{false, true} {
		settings := rules.Settings{Params: map[string]string{"m": "5e6", "S": "2,7e6"}, Reference: reference}
		game := must(rule.Game(settings))(t)
		if found := game.Thresholds(1 << 20); !slices.Equal(found, want) {
			t.Errorf("reference %t: got %v, want %v", reference, found, want)
		}
	}
}

func TestThresholdsLeaveNoTrace(t *testing.T) {
	rule := must(rules.Parse("rule", []byte("take 1; take 2 if bitlen(n) > 40")))(t)
	game := must(rule.Game(rules.Settings{Reference: true}))(t)
	game.Meter(func(_, _ int64) error {
		t.Error("the computation was charged")
		return nil
	})
	if found := game.Thresholds(100); len(found) != 1 {
		t.Errorf("got %v, want the guard", found)
	}
	if idle := game.Warnings(grundy.Box{{Name: "n", Max: 100}}); len(idle) != 2 {
		t.Errorf("got the warnings %v, want one for each line, as no move was listed", idle)
	}
}
