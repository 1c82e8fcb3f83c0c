package interp_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/interp"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

// These options were worked out from docs/language.md, as no code judges the reference.
func TestOptions(t *testing.T) {
	for _, c := range []struct {
		rule string
		at   []int64
		want string
	}{
		{rule: "take k for k in -1..9", at: []int64{3}, want: "0 1 2"},
		{rule: "move n - 1e18..n + 1 except 1", at: []int64{2}, want: "0 2 3"},
		{rule: "take k * k for k in 1.. if k != 2", at: []int64{9}, want: "0 8"},
		{rule: "take {p - 1 for p in primes}", at: []int64{7}, want: "1 3 5 6"},
		{rule: "take 1; stop if n == 4", at: []int64{4}, want: ""},
		{rule: "let f(x) = x == 0 ? {} : {f(x - 1), 2 * x}; take f(3)", at: []int64{7}, want: "1 3 5"},
		{rule: "split i, n - i for i in 2..4", at: []int64{3}, want: "2+1 3+0"},
		{rule: "split {n / 3 for i in 1..2}, 0", at: []int64{7}, want: "2+2+0"},
		{rule: "octal 0.137", at: []int64{3}, want: "0 1"},
		{rule: "octal 0.C", at: []int64{5}, want: "2+1+1 2+2 3+1"},
		{rule: "octal 0.0(20)", at: []int64{6}, want: "2 4"},
		{rule: "position a, b; take (k, -k) for k in -1..2", at: []int64{1, 1}, want: "(0, 2) (2, 0)"},
		{rule: "position a, b unordered; take (2, 0)", at: []int64{2, 5}, want: "(0, 5) (3, 2)"},
		{rule: "position a, b unordered; take (2, 0); stop if a == 5", at: []int64{2, 5}, want: ""},
		{rule: "state s = 0; take 1; move (0, 1 - s)", at: []int64{4, 1}, want: "(0, 0) (3, 1)"},
		{rule: "first take 3; take 1..last", at: []int64{5, 0, 1}, want: "(2, 3, 0)"},
		{rule: "first take 3; take 1..last", at: []int64{5, 2, 0}, want: "(3, 2, 0) (4, 1, 0)"},
	} {
		options, err := ruletest.List(ruletest.Reference(t, ruletest.MustBuild(t, c.rule)).Moves, c.at...)
		got := strings.Join(options, " ")
		if got != c.want || err != nil {
			t.Errorf("%s at %v gives %s (%v), want %s", c.rule, c.at, got, err, c.want)
		}
	}
}

// refuseRuns fails a test if it is given a run.
type refuseRuns struct {
	ruletest.Options
	t *testing.T
}

func (r refuseRuns) Run(int64, []grundy.Position, []grundy.Position) { r.t.Error("got a run") }
func (r refuseRuns) Many([][][]int64)                                { r.t.Error("got columns") }

func TestOptionsComeOneByOne(t *testing.T) {
	rule := ruletest.MustBuild(t, "take 1..; octal 0.F; move k for k in 0..n if k % 2 == 0; take 99")
	game := ruletest.Reference(t, rule)
	if err := game.Moves(grundy.Position{30}, refuseRuns{Options: ruletest.Options{}, t: t}); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(game.Used(), []bool{true, true, true, false}) {
		t.Errorf("the lines in use are %v", game.Used())
	}
}

func TestFaultsNameTheirPlaceAndPosition(t *testing.T) {
	for text, want := range map[string]string{
		"take 1 / (n - 5)":                  "1:8: division by zero (at n = 5)",
		"take 2 ** (n + 60)":                "1:8: overflow",
		"take pick(n, 1, 2)":                "1:6: pick has no choice number 5",
		"take min(k, 50) for k in 1..":      "1:6: this for would never end",
		"take k*k - 10*k + 30 for k in 1..": "shrinks from 21 to 14",
	} {
		_, err := ruletest.List(ruletest.Reference(t, ruletest.MustBuild(t, text)).Moves, 5)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestTheAccountEndsALongLoop(t *testing.T) {
	refused := errors.New("refused")
	account := &effort.Account{Spend: func(_, _ int64) error { return refused }}
	game, err := interp.New(ruletest.MustBuild(t, "take k for k in 1..1e18 if k < 0"), ir.Binding{}, account)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := ruletest.List(game.Moves, 1); !errors.Is(err, refused) {
		t.Errorf("got %v", err)
	}
}

func TestParametersFollowTheBinding(t *testing.T) {
	rule := ruletest.MustBuild(t, "param m = 1, S = {m, 2 * m}; take S")
	game, err := interp.New(rule, ir.Binding{Params: []*ir.Value{{Number: 3}}}, &effort.Account{})
	if err != nil {
		t.Fatal(err)
	}
	got, err := ruletest.List(game.Moves, 7)
	if !slices.Equal(got, []string{"1", "4"}) || err != nil {
		t.Errorf("got %v (%v)", got, err)
	}
}

func TestLegal(t *testing.T) {
	game := ruletest.Reference(t, ruletest.MustBuild(t, "position a, b unordered; take (1, 0); require a != 3 * b"))
	if legal, err := game.Legal(grundy.Position{1, 2}); !legal || err != nil {
		t.Errorf("(1, 2) is not legal (%v)", err)
	}
	if legal, err := game.Legal(grundy.Position{0, 0}); legal || err != nil {
		t.Errorf("(0, 0) is legal (%v)", err)
	}
	if _, err := game.Legal(grundy.Position{1, 3}); !strings.Contains(fmt.Sprint(err), "order") {
		t.Errorf("got %v for (1, 3)", err)
	}
}
