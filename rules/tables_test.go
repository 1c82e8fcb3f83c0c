package rules_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

// Package eval compares options. This compares whole tables, so that the engine's
// side of runs, rows and columns takes part too.
func TestTablesAgreeWithTheReference(t *testing.T) {
	for i, pattern := range ruletest.MovePatterns() {
		t.Run(pattern, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(i), 2))
			to := int64(270) // more than one row of positions
			if regexp.MustCompile("position|first|octal").MatchString(pattern) {
				to = 24
			}
			compared := 0
			for range 16 {
				misere := random.IntN(4) == 0 && !regexp.MustCompile("split|octal").MatchString(pattern)
				if compareTables(t, ruletest.Rule(random, pattern), misere, to) {
					compared++
				}
			}
			if compared < 3 {
				t.Errorf("only %d rules could be compared", compared)
			}
		})
	}
}

// compareTables reports whether the reference has a table to compare with.
func compareTables(t *testing.T, text string, misere bool, to int64) bool {
	rule, err := rules.Load(text)
	if err != nil {
		return false
	}
	fast := must(rule.Game(rules.Settings{Misere: misere}))(t)
	plain := must(rule.Game(rules.Settings{Misere: misere, Reference: true}))(t)
	box := fast.Box(to)
	want, err := grundy.Tabulate(t.Context(), plain.Game, box, grundy.Values, grundy.Options{Reference: true})
	if err != nil {
		return false
	}
	t.Log(text)
	got := must(grundy.Tabulate(t.Context(), fast.Game, box, grundy.Values, grundy.Options{}))(t)
	sameTables(t, got, want)
	return true
}

// What the reference refuses, a table by rows or columns refuses too, at the same position.
func TestTablesKeepFaults(t *testing.T) {
	position := regexp.MustCompile(`\(at .*\)`)
	for _, text := range []string{
		"take 1 + 9 / (n - 20)",
		"take k for k in 1..n if 9 / (k - n/2 - 10)",
		"take 1 + 2**n % 3",
		"take 1; stop if isqrt(20 - n) == 9",
		"take k * (20 - n) for k in 1..",
		"take k * (n < 20 ? k : 30 - k) for k in 1..",
	} {
		_, want := values(t, text, true, 99)
		_, got := values(t, text, false, 99)
		if want == nil || got == nil || position.FindString(got.Error()) != position.FindString(want.Error()) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestLinesThatGiveNoMoveDrawAWarning(t *testing.T) {
	for _, text := range []string{
		"take 1\ntake 50", "take 1, n / 2\nmove 0 if n > 49", "octal 0.7\ntake 50",
		"take 1; state s = 0\ntake 2 if s == 1\nmove (n - 3, 2) if n == 20",
		"position a, b; take (1, 0)\ntake (0, 1) if a + b > 98\ntake (0, 2) if a == 7 and b == 9",
	} {
		for _, reference := range []bool{false, true} {
			g := must(must(rules.Load(text))(t).Game(rules.Settings{Reference: reference}))(t)
			must(grundy.Tabulate(t.Context(), g.Game, g.Box(49), grundy.Values, grundy.Options{}))(t)
			warnings := g.Warnings(g.Box(49))
			if len(warnings) != 1 || !strings.HasPrefix(warnings[0].Error(), "rule:2:1: warning") {
				t.Errorf("%q draws the warnings %v", text, warnings)
			}
		}
	}
}
