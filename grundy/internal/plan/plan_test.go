package plan

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/game/gametest"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/tally"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

const (
	far   = 1_000_000_000_000_000_000
	steps = 1_000_000
)

func newPlanner(t *testing.T, g *game.Game, settings Settings) *Planner {
	if settings.Thresholds == nil {
		settings.Thresholds = func(int64) []game.Threshold { return nil }
	}
	return New(g, meter.New(t.Context(), 1<<28, steps), settings)
}

// afterTakingOne is a game of one heap whose first move must take 1.
func afterTakingOne(later *game.Game) *game.Game {
	g := gametest.New(1, func(p game.Position, to game.Moves) {
		if p[1] != 0 {
			to.To(game.Position{p[0] - 1, 0})
			return
		}
		for _, option := range gametest.NewPlayer(later).Options(p[:1]) {
			to.To(game.Position{option[0][0], 0})
		}
	})
	g.Width = 2
	g.HasFirst = true
	g.Shape = later.Shape
	return g
}

func withoutShape(g *game.Game) *game.Game {
	g.Shape = nil
	return g
}

func TestWhichMethodAnswers(t *testing.T) {
	heaps := func(least, most int64) game.Box {
		return game.Box{Least: game.Position{least}, Most: game.Position{most}, Axes: []int{0}}
	}
	solve := func(p ...int64) Request { return solving(p, game.Outcomes, steps, steps) }
	set := gametest.Amounts(1, 3, 4)
	wythoff := gametest.Rays(gametest.Wythoff())
	square := gametest.Box(wythoff, 50, true)
	for _, c := range []struct {
		game    *game.Game
		request Request
		want    string
	}{
		{gametest.Interval(1, 3), Request{Purpose: Listing, Box: heaps(0, 9)}, "proved: the theorem on taking an interval"},
		{gametest.Interval(1, 3), Request{Purpose: Listing, Box: heaps(0, 9), Content: game.Remoteness}, "computed: memoized"},
		{set, Request{Purpose: Listing, Box: heaps(0, 999)}, "computed: the kernel for sparse"},
		{set, Request{Purpose: Listing, Box: heaps(0, 999), Content: game.Outcomes}, "computed: the sieve for sparse"},
		{set, Request{Purpose: Listing, Box: heaps(far, far+9)}, "proved: period 7 from heap 0"},
		{set, Request{Purpose: Counting, Box: heaps(0, far)}, "proved: period 7 from heap 0"},
		{set, solve(20), "computed: the kernel for sparse"},
		{set, solve(far), "proved: period 7 from heap 0"},
		{wythoff, solve(3, 5), "computed: the kernel for rays"},
		{wythoff, solve(far, far), "proved: Wythoff's theorem"},
		{wythoff, Request{Purpose: Proving, Box: square, Content: game.Outcomes}, "proved: Wythoff's theorem"},
		{wythoff, Request{Purpose: Proving, Box: square}, meter.ErrUnfit.Error()},
		{wythoff, Request{Purpose: Listing, Box: square, Content: game.Outcomes}, "computed: the sieve for 3 rays"},
		{wythoff, solving(game.Position{900, 900}, game.Values, steps, 1000), "beyond a limit: this takes more than"},
		{gametest.LastTake(2, 1), solve(20_000, 0), "computed: the kernel for a limit"},
		{gametest.Amounts(far / 2), solve(far), "computed: memoized search"},
		{afterTakingOne(gametest.Interval(1, 3)), solve(6, 0), "proved: the theorem on taking an interval"},
		{afterTakingOne(set), solve(far, 1), "proved: a theorem on the moves after the first"},
		{withoutShape(gametest.Amounts(1)), solve(20), "computed: memoized search"},
	} {
		source, err := newPlanner(t, c.game, Settings{}).Answer(c.request)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%s: %s", source.Basis, source.Method)
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%v, %+v: got %q, want %q", c.game.Shape, c.request, got, c.want)
		}
	}
}

func TestEveryPurposeAgreesWithPlayingOut(t *testing.T) {
	const side = 12
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 12 {
		for _, s := range gametest.Samples(random) {
			g := s.Game
			if trial%3 == 2 && g.Width == 1 && !s.Splits {
				g = afterTakingOne(g)
			}
			g.Misere = trial%2 == 1
			box := gametest.Box(g, side, false)
			if g.HasFirst {
				box.Most[1] = 1
			}
			name := fmt.Sprintf("%s, misère %t, first %t", s.Name, g.Misere, g.HasFirst)
			for _, content := range []game.Content{game.Values, game.Outcomes, game.Remoteness} {
				checkEntries(t, name, g, box, content)
			}
			checkCount(t, name, g, box)
		}
	}
}

// checkEntries lists a box, and solves each of its positions.
func checkEntries(t *testing.T, name string, g *game.Game, box game.Box, content game.Content) {
	player := gametest.NewPlayer(g)
	solver := newPlanner(t, g, Settings{})
	listed, err := newPlanner(t, g, Settings{}).Answer(Request{Purpose: Listing, Box: box, Content: content})
	testkit.Must(t, err)
	testkit.Must(t, listed.Each(box, content, func(p game.Position, entry int64) bool {
		source, err := solver.Certain(slices.Clone(p), content, steps)
		testkit.Must(t, err)
		solved, err := source.At(p)
		if source.Content == game.Outcomes {
			solved = min(solved, 1)
		}
		if entry != player.Entry(content, p) || solved != player.Entry(source.Content, p) || err != nil {
			t.Fatalf("%s, content %d: %v is listed as %d and solved as %d (%v)", name, content, p, entry, solved, err)
		}
		return true
	}))
}

// checkCount counts the pairs of some small positions.
func checkCount(t *testing.T, name string, g *game.Game, box game.Box) {
	pool := Pool{Box: game.Box{Least: box.Least, Most: slices.Clone(box.Most), Axes: box.Axes}}
	for c, most := range box.Most {
		pool.Box.Most[c] = min(most, int64(6/g.Width))
	}
	player := gametest.NewPlayer(g)
	var want int64
	testkit.Must(t, pool.each(func(p game.Position) error {
		return pool.each(func(q game.Position) error {
			isInside := player.Entry(game.Values, p) != game.Outside && player.Entry(game.Values, q) != game.Outside
			if isInside && player.Value(p, q) == 0 {
				want++
			}
			return nil
		})
	}))
	planner := newPlanner(t, g, Settings{})
	got, err := planner.Count(pool, tally.Counter{Meter: planner.meter, Parts: 2}, Formulas{})
	if err != nil || got.Losing.Int64() != want {
		t.Fatalf("%s: got %+v (%v), want %d losing pairs", name, got, err, want)
	}
}

func TestFormulasAnswerOnlyWhatIsOutOfQuickReach(t *testing.T) {
	parity := game.Claim{Grundy: func(p game.Position) (int64, error) { return p[0] % 2, nil }}
	refutation := errors.New("refuted")
	guess := func() (game.Claim, int64, error) { return parity, 99, nil }
	claimed := func(refuted error) Settings {
		return Settings{Claim: parity, TryClaim: func() (Trial, error) { return Trial{CheckedTo: 99, Refuted: refuted}, nil }}
	}
	for name, c := range map[string]struct {
		settings Settings
		heap     int64
		guess    Guesser
		want     string
	}{
		"near":             {settings: claimed(nil), heap: 9, guess: guess, want: "computed"},
		"claim":            {settings: claimed(nil), heap: far, guess: guess, want: "claimed"},
		"guess":            {heap: far, guess: guess, want: "observed"},
		"guess, not claim": {settings: claimed(refutation), heap: far, guess: guess, want: "observed"},
		"refuted":          {settings: claimed(refutation), heap: far, want: "refuted"},
		"nothing":          {heap: far, want: "beyond a limit: no theorem reaches"},
	} {
		planner := newPlanner(t, withoutShape(gametest.Amounts(1)), c.settings)
		source, err := planner.Solve(Question{Position: game.Position{c.heap}, Effort: steps, Guess: c.guess})
		got := fmt.Sprint(err)
		if err == nil {
			got = string(source.Basis)
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
