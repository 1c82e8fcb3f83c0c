package grundy_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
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

// A game, a solver and a table outlive the computations that use them in between.
func TestComputationsLeaveNoTrace(t *testing.T) {
	g, solver := load(t, "position a, b unordered; take (k*b, 0) for k in 1..a; claim losing(a, b) = a == 0"), &grundy.Solver{}
	solve := func(a int64) {
		t.Helper()
		if _, err := solver.Solve(t.Context(), []grundy.Part{{Game: g, Position: grundy.Position{a, 99}}}, grundy.Question{}); err != nil {
			t.Fatal(err)
		}
	}
	solve(5)
	ctx, cancel := context.WithCancel(t.Context())
	table, err := grundy.Tabulate(ctx, g, g.Box(60), grundy.Values, grundy.Options{})
	cancel()
	if err != nil {
		t.Fatal(err)
	}
	_, failed := g.Claim.Losing(grundy.Position{1, 2})
	if err := errors.Join(failed, table.Each(func(grundy.Position, int64) bool { return true })); err != nil {
		t.Error(err)
	}
	solve(3000)
}

func TestBadGamesAreRefused(t *testing.T) {
	n, moves := grundy.Coordinate{Name: "n"}, func(grundy.Position, grundy.Moves) error { return nil }
	for want, g := range map[string]grundy.Game{
		"two coordinates":  {Coordinates: []grundy.Coordinate{n, n}},
		"out of order":     {Coordinates: []grundy.Coordinate{n, {Name: "s", Role: grundy.State}, {Name: "m"}}},
		"Start must be 1":  {Coordinates: []grundy.Coordinate{n, {Name: "f", Role: grundy.First}}},
		"no pointer":       {Coordinates: []grundy.Coordinate{n}, Shape: &shape.Interval{Least: 1}},
		"breaks the terms": {Coordinates: []grundy.Coordinate{n}, Shape: shape.Endless{UpTo: func(int64) ([]int64, error) { return []int64{2, 1}, nil }}},
	} {
		g.Moves = moves
		if _, err := grundy.Tabulate(t.Context(), &g, grundy.Box{{Name: "n", Max: 5}}, grundy.Values, grundy.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
