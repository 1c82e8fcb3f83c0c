package grundy_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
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

func TestCancelledRunResumes(t *testing.T) {
	for text, to := range map[string]int64{
		"0.6": 30_000, "0.3F": 900, "take squares": 50_000, "take primes": 50_000, "take 1..n/2": 99_999,
		"mark": 200_000, "euclid": 300, "position a, b; take (2, -1), (0, 1)": 200,
	} {
		g, calls := load(t, text), 0
		ctx, cancel := context.WithCancel(t.Context())
		opt := grundy.Options{Checkpoint: filepath.Join(t.TempDir(), "run"), Progress: func(int64, int64) {
			if calls++; calls == 2 {
				cancel()
			}
		}}
		if _, err := grundy.Tabulate(ctx, g, g.Box(to), grundy.Values, opt); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v, want it cancelled", text, err)
		}
		cancel()
		if box := g.Box(to + to/8); !slices.Equal(entries(t, g, box, grundy.Values, opt), entries(t, g, box, grundy.Values, grundy.Options{})) {
			t.Errorf("%s resumes to other values", text)
		}
	}
}

// The files in testdata were saved by release 1.0.0, and must always open.
func TestReleasedCheckpointsOpen(t *testing.T) {
	for file, text := range map[string]string{"v1-kernel.ckpt": "kayles", "v1-search.ckpt": "multiplication"} {
		data, err := os.ReadFile(filepath.Join("testdata", file))
		g, opt := load(t, text), grundy.Options{Checkpoint: filepath.Join(t.TempDir(), file)}
		if err = errors.Join(err, os.WriteFile(opt.Checkpoint, data, 0o644)); err != nil {
			t.Fatal(err)
		}
		want := entries(t, g, g.Box(5), grundy.Values, grundy.Options{})
		g.Moves = func(grundy.Position, grundy.Moves) error { return errors.New("this was saved already") }
		if got := entries(t, g, g.Box(5), grundy.Values, opt); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", file, got, want)
		}
	}
}
