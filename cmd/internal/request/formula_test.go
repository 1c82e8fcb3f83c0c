package request

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
)

// fewSteps keeps these tests quick, and puts a heap of some millions out of reach.
const fewSteps = 2_000_000

// unproved has a true claim, and a move that is not linear.
const unproved = "take 1, 2, 1e9 + 1, 1 + isqrt(n) % 2; claim grundy(n) = n % 3"

func TestAFormulaDoesNotAnswerWhereItWasNeverTested(t *testing.T) {
	const lateGap = "take k for k in 1..n if n != 1e12 or k > 1"
	const xor = "position a, b; take (k, 0), (0, k) for k in 1..200; claim grundy(a, b) = a xor b"
	for _, c := range []struct {
		rule, sum string
		guess     bool
		want      string
	}{
		{rule: "take 1, 2, 300000; claim grundy(n) = n % 3", sum: "300000", want: "computed 3"},
		{rule: "take 1, 2, 3e9; claim grundy(n) = n % 3", sum: "1e18", want: "and the same to the option"},
		{rule: "take 1, 2; stop if n == 1e9; claim grundy(n) = n % 3", sum: "1e18", want: "at 1000000000 it gives value 1"},
		{rule: "take 1, 2, 1e9 + 1; claim grundy(n) = n % 3", sum: "1e18", want: "proved 1 ."},
		{rule: unproved, sum: "1e18", want: "claimed 1 the constant 1000000001"},
		{rule: unproved, sum: "1e8", want: "claimed 1 "},
		// The first heap passes its test, but is not answered by a claim that the second refutes.
		{rule: "take 1, 2, 3e9; claim grundy(n) = n % 3", sum: "1e9 3e9", want: "the rule's claim is false"},
		{rule: xor, sum: "2020000 1010000", want: "the rule's claim is false"},
		{rule: "take 1, 2, 3e9", sum: "3e9", guess: true, want: "never met the constant 3000000000"},
		{rule: "take 1, 2, 3e9", sum: "1e9", guess: true, want: "observed 1 ."},
		{rule: "take 1..n/2000000", sum: "1e9", guess: true, want: "never met the constant 2000000"},
		{rule: "take 1, 2; take 3 if bitlen(n) > 40", sum: "1e18", guess: true, want: "never met the"},
		{rule: lateGap, sum: "1e18", guess: true, want: "never met the constant 1000000000000"},
		{rule: lateGap, sum: "1e18", want: "proved "},
		{rule: "take 1..n/2", sum: "1e18", guess: true, want: "observed 500000000000000000 ."},
	} {
		solution, err := solve(t, Request{Steps: fewSteps}, c.rule, SolveQuestion{Guess: c.guess}, c.sum)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%s %d %s.", solution.Answer.Basis, solution.Answer.Grundy, solution.Answer.Untested)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s at %s: got %q, want %q", c.rule, c.sum, got, c.want)
		}
	}
}

// A true claim must pass every test at a position, or the tests would cost users answers.
func TestTrueClaimsPassTheirTests(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	entries, err := Catalog()
	if err != nil {
		t.Fatal(err)
	}
	tested := 0
	for _, entry := range entries {
		g := entry.Game
		if !hasClaim(g) || g.AnyLength || g.Legal != nil {
			continue
		}
		g.Whole = nil // or else a proved law would answer
		solver := grundy.NewSolver(grundy.Options{Steps: fewSteps})
		for range 12 {
			heaps := make([]int64, g.Heaps())
			for c := range heaps {
				heaps[c] = 1 + random.Int64N(1<<(20+random.IntN(40)))
			}
			s, err := solver.Solve(t.Context(), []grundy.Part{{Game: g, Position: g.Position(heaps...)}}, grundy.Question{})
			if err != nil || s.Untested != "" {
				t.Fatalf("%s at %v: got %+v (%v)", entry.Name, heaps, s, err)
			}
			if s.Basis == grundy.Claimed {
				tested++
			}
		}
	}
	if tested < 50 {
		t.Errorf("only %d positions were answered by a claim", tested)
	}
}

func TestWhatATableNeverMetDrawsAWarning(t *testing.T) {
	const rule = "take 1, 2, 3e9; claim grundy(n) = n % 3"
	const unmet = "the constant 3000000000"
	r, notices := listening(Request{To: new(int64(3000)), Steps: fewSteps})
	found, err := r.Analyze(t.Context(), mustGame(t, r, rule), AnalysisQuestion{})
	if err != nil || !strings.Contains(found.Grundy.Text, unmet) {
		t.Fatalf("got %+v (%v)", found, err)
	}
	wantNotice(t, *notices, Warning, unmet)

	*notices = nil
	if _, err := r.Check(t.Context(), mustGame(t, r, rule)); err != nil {
		t.Fatal(err)
	}
	wantNotice(t, *notices, Warning, unmet)

	*notices = nil
	if _, err := solve(t, r, unproved, SolveQuestion{}, "1e18"); err != nil {
		t.Fatal(err)
	}
	wantNotice(t, *notices, Warning, "the constant 1000000001")
}

func TestAnalyzeNeverGuessesWhereAPeriodIsProved(t *testing.T) {
	for _, c := range []struct {
		rule        string
		heap, value int64
	}{
		{rule: "take 1..1000", heap: 1002, value: 1},
		{rule: "take 3..1e9", heap: 1e9 + 3 + 7, value: 2},
		{rule: "take 1, 2, 999", heap: 999, value: 3},
	} {
		r := Request{To: new(int64(900))}
		found, err := r.Analyze(t.Context(), mustGame(t, r, c.rule), AnalysisQuestion{})
		if err != nil || found.Grundy.Basis != grundy.Proved || found.Losing.Basis != grundy.Proved {
			t.Fatalf("%s: got %+v (%v)", c.rule, found, err)
		}
		if got := found.Grundy.Law.Eval(c.heap); got != c.value || found.Losing.Law.Eval(c.heap) == 0 {
			t.Errorf("%s: heap %d gets %d, want %d", c.rule, c.heap, got, c.value)
		}
	}
}

func TestAdviceIsGivenOnlyWhereItCanHelp(t *testing.T) {
	for _, c := range []struct{ rule, sum, has, lacks string }{
		{rule: "take squares", sum: "1e18", has: "--guess", lacks: "--memory"},
		{rule: "take squares", sum: "1e7", has: "--steps raises"},
		{rule: "take squares", sum: "9e18", has: "A claim", lacks: "--guess"},
		{rule: "take squares, 5e9", sum: "1e18", has: "A claim", lacks: "--guess"},
		{rule: "position a, b, c; take (1.., 0, 0), (0, squares, 1)", sum: "1e9 1e9 1e9", has: "--guess"},
		{rule: "move n + 1", sum: "5", has: "play may never end: the search only climbs", lacks: "--guess"},
		{rule: "take 1, digitsum(n)", sum: "1e18", has: "too long for any search", lacks: "--steps"},
	} {
		_, err := solve(t, Request{Steps: fewSteps}, c.rule, SolveQuestion{}, c.sum)
		if err == nil {
			t.Fatalf("%s at %s was answered", c.rule, c.sum)
		}
		if got := Explain(err); !strings.Contains(got, c.has) || c.lacks != "" && strings.Contains(got, c.lacks) {
			t.Errorf("%s at %s: got %q", c.rule, c.sum, got)
		}
	}
}
