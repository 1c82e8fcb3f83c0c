package ruletest_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

func TestOptionsSpellsOutRunsAndDropsWhatIsOutside(t *testing.T) {
	options := ruletest.Options{}
	options.Run(3, []grundy.Position{{1}, {5}}, []grundy.Position{{-1}, {1}})
	options.Many([][][]int64{{{7, -1}, {8, 2}}})
	got := strings.Join(options.Sorted(), " ")
	if got != "(7, 8) 0+6 1+5" {
		t.Errorf("got %s", got)
	}
}

func TestChooseReachesEveryChoice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	seen := map[string]bool{}
	for range 100 {
		seen[ruletest.Choose(random, "x«¦a¦«1-2»»")] = true
	}
	got := strings.Join(slices.Sorted(maps.Keys(seen)), " ")
	if got != "x x1 x2 xa" {
		t.Errorf("got %s", got)
	}
}
