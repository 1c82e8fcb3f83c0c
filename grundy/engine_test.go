package grundy_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

func load(t *testing.T, text string) *grundy.Game {
	t.Helper()
	rule, err := rules.Load(text)
	if err != nil {
		t.Fatal(err)
	}
	g, err := rule.Game(rules.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return g.Game
}

func entries(t *testing.T, g *grundy.Game, box grundy.Box, content grundy.Content, opt grundy.Options) (all []int64) {
	t.Helper()
	table, err := grundy.Tabulate(t.Context(), g, box, content, opt)
	if err == nil {
		err = table.Each(func(_ grundy.Position, entry int64) bool { all = append(all, entry); return true })
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestPlayMayBeMillionsOfMovesDeep(t *testing.T) {
	got := entries(t, load(t, "take 1"), grundy.Box{{Name: "n", Min: 2e6, Max: 2e6 + 1}}, grundy.Values, grundy.Options{Reference: true})
	if !slices.Equal(got, []int64{0, 1}) {
		t.Errorf("got %v", got)
	}
}

func TestCycleIsShown(t *testing.T) {
	g := load(t, "move (n + 1) % 3")
	_, err := grundy.Tabulate(t.Context(), g, g.Box(5), grundy.Values, grundy.Options{})
	if _, ok := errors.AsType[*grundy.CycleError](err); !ok || err.Error() != "play can go round in a cycle: 0 → 1 → 2 → 0" {
		t.Errorf("got %v", err)
	}
}

func TestWorkersChangeNoValue(t *testing.T) {
	for text, to := range map[string]int64{"take squares": 30_000, "wythoff": 600, "0.6": 50_000, "0.007": 9000, "0.376": 40_000} {
		g := load(t, text)
		if !slices.Equal(entries(t, g, g.Box(to), grundy.Values, grundy.Options{Workers: 3}), entries(t, g, g.Box(to), grundy.Values, grundy.Options{Workers: 1})) {
			t.Errorf("%s differs", text)
		}
	}
	g := load(t, "take squares")
	if !slices.Equal(entries(t, g, g.Box(5e5), grundy.Outcomes, grundy.Options{Workers: 3}), entries(t, g, g.Box(5e5), grundy.Outcomes, grundy.Options{Workers: 1})) {
		t.Error("the sieve differs")
	}
}

// The periods are from Tomek Czajka's octal-games (MIT).
func TestPublishedPeriods(t *testing.T) {
	for code, want := range map[string][2]int64{"0.45": {20, 498}, "0.156": {349, 3479}, "0.16": {149459, 105351}, "0.56": {144, 326640}, "0.127": {4, 46578}} {
		g := load(t, code)
		p, err := grundy.FindPeriod(t.Context(), g, g.Box(1e7), grundy.Values, grundy.Options{})
		if err != nil || [2]int64{p.Length, p.Preperiod} != want || p.Basis != grundy.Proved || p.CheckedTo > 3*(want[0]+want[1]) {
			t.Errorf("%s: got %+v, %v", code, p, err)
		}
	}
}
