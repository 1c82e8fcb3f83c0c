package study

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/rules"
)

func load(text string) (*grundy.Game, error) {
	rule, err := rules.Load(text)
	if err != nil {
		return nil, err
	}
	g, err := rule.Game(rules.Settings{})
	if err != nil {
		return nil, err
	}
	return g.Game, nil
}

func mustLoad(t *testing.T, text string) *grundy.Game {
	t.Helper()
	g, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func analyze(t *testing.T, text string, to int64) *Analysis {
	t.Helper()
	g := mustLoad(t, text)
	a, err := Analyze(t.Context(), g, g.Box(to), grundy.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// The catalog's claims are the published laws, and Analyze does not read them.
func TestLawsAgreeWithThePublishedOnesFarBeyondTheTable(t *testing.T) {
	const lower, upper = 259695496911122585, 420196140727489673 // Fibonacci numbers
	const rootOfTwo = 282842712474619009                        // ⌊√2 · 2e17⌋
	for _, test := range []struct {
		game    string
		to      int64
		kind    string
		formula string
	}{
		{game: "lasker", to: 500, kind: "period",
			formula: "g(n) = ([-1, 1, 2, 4] at n mod 4) + 4·⌊n/4⌋, except at n = 0, where it is 0"},
		{game: "at-most-half", to: 2000, kind: "digits",
			formula: "g(2n) = n, g(2n + 1) = g(n), for arguments from 1 on; g starts 0"},
		{game: "ruler", to: 200, kind: "digits", formula: "g(n) = n & −n"},
		{game: "fibonacci-nim", to: 5000, kind: "recurrence",
			formula: "losing ⇔ n is one of 0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, …, " +
				"where in the end a(i) = a(i−1) + a(i−2)"},
		{game: "kiki", to: 60, kind: "formula",
			formula: "g(rows, cols) = (2 − (min(rows, cols) mod 2)) xor (max(rows, cols) mod 2)"},
		{game: "wythoff", to: 200, kind: "beatty", formula: "losing ⇔ {a, b} = {⌊φ·k⌋, ⌊φ·k⌋ + k} for some k ≥ 0"},
		{game: "fraenkel-wythoff", to: 200, kind: "beatty",
			formula: "losing ⇔ {a, b} = {⌊√2·k⌋, ⌊√2·k⌋ + 2k} for some k ≥ 0"},
		{game: "euclid", to: 100, kind: "cone", formula: "losing ⇔ a = 0 or b = 0 or 1 < b/a < φ or 1/φ < b/a < 1"},
	} {
		t.Run(test.game, func(t *testing.T) {
			a := analyze(t, test.game, test.to)
			if got := a.Findings[0]; got.Kind != test.kind || got.Formula != test.formula {
				t.Fatalf("found %s: %s", got.Kind, got.Formula)
			}
			random := rand.New(rand.NewPCG(2, 2))
			far := [][]int64{{lower, upper}, {lower - 1, upper - 1}, {rootOfTwo, rootOfTwo + 4e17}}
			for range 200 {
				far = append(far, []int64{1 + random.Int64N(formula.Reach), 1 + random.Int64N(formula.Reach)})
			}
			g, found := a.Table.Game, a.Claim()
			for _, heaps := range far {
				p := g.Position(heaps[:g.Heaps()]...)
				got := entry(t, found, p)
				if g.Claim.Grundy == nil {
					got = min(got, 1)
				}
				if want := entry(t, g.Claim, p); got != want || !found.Covers(p) {
					t.Fatalf("at %v the law gives %d, want %d", p, got, want)
				}
			}
		})
	}
}

// entry is the value by a claim, or else its outcome.
func entry(t *testing.T, claim grundy.Claim, p grundy.Position) int64 {
	t.Helper()
	if claim.Grundy != nil {
		value, err := claim.Grundy(p)
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	losing, err := claim.Losing(p)
	if err != nil {
		t.Fatal(err)
	}
	if losing {
		return 0
	}
	return 1
}

func TestAProvedPeriodKeepsItsStructure(t *testing.T) {
	a := analyze(t, "kayles", 1000)
	period, ok := a.Grundy.typed.(law.Periodic)
	if !ok || a.Grundy.Basis != grundy.Proved || period.Period != 12 || period.Preperiod != 71 {
		t.Fatalf("found %+v", a.Grundy)
	}
	// These are Guy and Smith's exceptions, with heap 0.
	want := []int64{0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70}
	if got := period.Exceptions(); !slices.Equal(got, want) {
		t.Errorf("the exceptions are %v, want %v", got, want)
	}
	if a.Period.Length != 12 || a.Losing.Formula != "losing ⇔ n = 0" {
		t.Errorf("the period is %d, and the outcomes are %s", a.Period.Length, a.Losing.Formula)
	}
}

func TestGamesWithNoKnownLawGetNone(t *testing.T) {
	for game, to := range map[string]int64{
		"subtract-a-square": 30_000,
		"prime-take":        30_000,
		"take factorials":   30_000,
		"maharaja-nim":      400,
		"position a, b, c; take (1, 0, 0); take (0, k * k, 1) for k in 1..": 7,
	} {
		a := analyze(t, game, to)
		saysSo := slices.ContainsFunc(a.Findings, func(f Finding) bool { return f.Kind == "none" })
		if a.Losing != nil || a.Grundy != nil || !saysSo {
			t.Errorf("%s: found %+v", game, a.Findings[0])
		}
	}
}

func TestFacts(t *testing.T) {
	got := map[string]string{}
	for _, f := range analyze(t, "take 1, 3, 4", 9).Findings { // the values are 0 1 0 1 2 3 2 0 1 0
		got[f.Kind] = f.Text
	}
	for kind, want := range map[string]string{
		"largest": "is 3, first at 5.",
		"first":   "0 at 0, 1 at 1, 2 at 4, 3 at 5.",
		"counts":  "0 (4×), 1 (3×), 2 (2×), 3 (1×).",
		"density": "4 of 10, a density of 0.4. The widest gap is 5, from 2 to 7, and the last is at 9.",
	} {
		if !strings.HasSuffix(got[kind], want) {
			t.Errorf("%s: got %q, want it to end in %q", kind, got[kind], want)
		}
	}
}

func TestTermsAreOfferedOnlyIfTheySaySomething(t *testing.T) {
	for game, want := range map[string]string{
		"take 1, 3, 4": "",
		"nim":          "",
		"kayles":       "the values are 0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6,",
		"take squares": "; the losing positions are 0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34,",
	} {
		findings := analyze(t, game, 300).Findings
		last := findings[len(findings)-1]
		if (last.Kind == "terms") != (want != "") || !strings.Contains(last.Text, want) {
			t.Errorf("%s: the last finding is %q", game, last.Text)
		}
	}
}

func TestAClaimCoversOnlyItsFixedCoordinatesAndItsReach(t *testing.T) {
	g := mustLoad(t, "position a, b; take (1.., 0), (0, 1..)")
	a, err := Analyze(t.Context(), g, grundy.Box{{Name: "a", Min: 5, Max: 5}, {Name: "b", Max: 999}}, grundy.Options{})
	if err != nil {
		t.Fatal(err)
	}
	claim := a.Claim()
	if got := entry(t, claim, grundy.Position{5, 1e18 + 1}); got != 1e18+4 {
		t.Errorf("the value is %d", got)
	}
	if !claim.Covers(grundy.Position{5, 1e18 + 1}) {
		t.Error("the claim stops short of 10^18 + 1")
	}
	for _, p := range []grundy.Position{{4, 7}, {5, 2e18}, {5}} {
		if claim.Covers(p) {
			t.Errorf("the claim covers %v", p)
		}
	}
}

func TestAClaimReturnsTheErrorOfAMalformedLaw(t *testing.T) {
	a := analyze(t, "nim", 200)
	a.Grundy = nil
	a.Losing.Law = formula.Func{{Then: &formula.Expr{Op: "unheard of"}}}
	if losing, err := a.Claim().Losing(grundy.Position{3}); losing || err == nil {
		t.Errorf("got %t, %v", losing, err)
	}
}

func TestAnalyzeRefusesOnePositionAndAHugeBox(t *testing.T) {
	g := mustLoad(t, "wythoff")
	if _, err := Analyze(t.Context(), g, g.Box(0), grundy.Options{}); err == nil {
		t.Error("one position was analyzed")
	}
	_, err := Analyze(t.Context(), g, g.Box(1e9), grundy.Options{})
	if limit, ok := errors.AsType[*grundy.LimitError](err); !ok || limit.Limit != "memory" {
		t.Errorf("got %v, want the limit of memory", err)
	}
}
