package grundy_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// A provableCase has something that the words of its certificate must say.
type provableCase struct {
	name, rule string
	value      int64
	says       string
}

func provable() []provableCase {
	const wythoff = "position a, b; take (k, 0), (0, k), (k, k) for k in 1.."
	const larger = "position a, b; take (k, k) for k in 1..; " +
		"take (k, 0) for k in 1.. if a >= b; take (0, k) for k in 1.. if b >= a"
	return []provableCase{
		{"wythoff", wythoff, 0, "the weights 1, 2, 3, 5, 8, 13, …, where U(i+2) = U(i+1) + U(i)."},
		{"misere", wythoff + "; play misere", 0, "Under misère play, the player to move from (a, b) loses"},
		{"stop", wythoff + "; stop if a + b <= 2", 0, "the rank of a position be a + b."},
		{"fraenkel", "fraenkel-wythoff", 0, "U(i+2) = 2·U(i+1) + U(i)"},
		{"lasker", "lasker", grundy.Unknown, "n has the Grundy value g exactly if the automaton accepts (n, g)."},
		{"value of a split", "lasker", 3, "a law of all values"},
		{"powers", "take powers(2)", grundy.Unknown, "in base 2."},
		{"first and last", "fibonacci-nim", 0, "while it is 1, last is 0."},
		{"state", "state s = 1; take (1, 0), (2, 0); move (n, 0) if s == 1", grundy.Unknown,
			"with s ≤ 1. Play opens with s = 1."},
		{"value 1", larger, 1, "(a, b) has the Grundy value 1"},
		{"misere values", "take 1, 3, 4; play misere", grundy.Unknown, "counts as having one option"},
		{"doubt", "take 1; take 3 if n in primes", grundy.Unknown, "not linear, at rule:1:"},
		{"unordered", "position c, b, a unordered; take (k, 0, 0) for k in 1..", grundy.Unknown, "in any order"},
		{"require", "position a, b; require a <= b; take (k, 0), (0, k) for k in 1..", 0, "that the rule allows"},
		{"names", "position E, g, k; take (j, 0, 0), (0, j, 0), (0, 0, j) for j in 1..", grundy.Unknown,
			"(E, g, k, gg)"},
		{"empty", "take 1", 2, "Grundy value 2"},
		{"rising", "move n + 1 if n < 9", grundy.Unknown, "be −n + 8."},
		{"quotient", "at-most-half", 0, "A position is a natural number n."},
	}
}

func certify(t *testing.T, rule string, value int64) *grundy.Certificate {
	t.Helper()
	g := must(must(rules.LoadText(rule))(t).Game(rules.Settings{}))(t)
	return must(grundy.Certify(t.Context(), g.Game, value, grundy.Options{}))(t)
}

func TestCertificateWords(t *testing.T) {
	for _, p := range provable() {
		c := certify(t, p.rule, p.value)
		if words := c.Theorem + " " + c.Digits + " " + c.Proof; !strings.Contains(words, p.says) {
			t.Errorf("%s: %q is not in: %s", p.name, p.says, words)
		}
	}
}

func TestCertificateExamples(t *testing.T) {
	for _, p := range provable() {
		c := certify(t, p.rule, p.value)
		width := len(c.Game.Coordinates)
		solver := grundy.NewSolver(grundy.Options{Reference: true})
		for _, example := range c.Examples {
			want := c.Value
			if want == grundy.Unknown {
				want = example[width]
			}
			if slices.Max(example) > 100 {
				continue
			}
			part := grundy.Part{Game: c.Game, Position: example[:width]}
			solution := must(solver.Solve(t.Context(), []grundy.Part{part}, grundy.Question{}))(t)
			if got := solution.Parts[0].Grundy; got != want {
				t.Errorf("%s: %v has the value %d", p.name, example, got)
			}
		}
	}
}
