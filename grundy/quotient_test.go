package grundy_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

func misereCode(t *testing.T, text string, reference bool) *grundy.Game {
	t.Helper()
	rule, err := rules.Parse("rule", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	g, err := rule.Game(rules.Settings{Misere: true, Reference: reference})
	if err != nil {
		t.Fatal(err)
	}
	return g.Game
}

// randomCodeText is an octal code, with perhaps a line that takes it out of the plain shape.
func randomCodeText(random *rand.Rand) string {
	lines := []string{"", "", "; stop if n % 5 == 3", "; require n % 7 != 4", "; take 5 if n > 6"}
	return fmt.Sprintf("octal 0.%d%d%d%s", random.IntN(8), 4+random.IntN(4), random.IntN(8), lines[random.IntN(len(lines))])
}

// Few steps leave the search short, so that the quotient answers what the reference engine searches whole.
func TestQuotientAnswersAgreeWithTheReference(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 8))
	byQuotient := 0
	for range 90 {
		text := randomCodeText(random)
		g, plain := misereCode(t, text, false), misereCode(t, text, true)
		solver, reference := grundy.NewSolver(grundy.Options{Steps: 3e5}), grundy.NewSolver(grundy.Options{Reference: true})
		for range 4 {
			sum := []int64{7 * random.Int64N(3), 1 + 7*random.Int64N(2), 5 + random.Int64N(6), 5 + random.Int64N(6)}
			got, err := solver.Solve(t.Context(), partsOf(g, sum), grundy.Question{MaxMoves: 99})
			if err != nil { // the quotient is too large for so few steps
				continue
			}
			want, err := reference.Solve(t.Context(), partsOf(plain, sum), grundy.Question{MaxMoves: 99})
			if err != nil {
				t.Fatal(err)
			}
			if got.Method == "the misère quotient" {
				byQuotient++
			}
			isOtherValue := got.Grundy != grundy.Unknown && got.Grundy != want.Grundy
			if got.Losing != want.Losing || isOtherValue || got.Complete && !reflect.DeepEqual(got.Moves, want.Moves) {
				t.Fatalf("%s, %v: got %+v, want %+v", text, sum, got, want)
			}
		}
	}
	if byQuotient < 20 {
		t.Errorf("only %d sums were solved by a quotient", byQuotient)
	}
}

func TestQuotientCountsAgreeWithTheReference(t *testing.T) {
	for i, text := range []string{"octal 0.77", "octal 0.123", "octal 0.34; require n != 7", "octal 0.75"} {
		sums := grundy.Sums{Parts: 4, Unordered: i%2 == 0}
		g, plain := misereCode(t, text, false), misereCode(t, text, true)
		got, err := grundy.Count(t.Context(), g, g.Box(10), sums, grundy.Options{Steps: 1e5})
		if err != nil {
			t.Fatal(err)
		}
		want, err := grundy.Count(t.Context(), plain, g.Box(10), sums, grundy.Options{Reference: true})
		if err != nil || got.Losing.Cmp(want.Losing) != 0 || got.Positions.Cmp(want.Positions) != 0 {
			t.Errorf("%s: got %+v, want %+v, %v", text, got, want, err)
		}
	}
}

func TestPeriodsOfGuardedCodesGoOn(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 9))
	proved := 0
	for range 120 {
		text := randomCodeText(random)
		q, err := grundy.FindQuotient(t.Context(), misereCode(t, text, false), 100, grundy.Options{Effort: 2e6})
		if err != nil {
			t.Fatal(err)
		}
		if q.Period == 0 {
			continue
		}
		proved++
		plain := misereCode(t, text, true)
		far, err := grundy.FindQuotient(t.Context(), plain, 3*q.CheckedTo, grundy.Options{Reference: true})
		if err != nil || len(far.Classes) != len(q.Classes) {
			t.Fatalf("%s: order %d, and later %d, %v", text, len(q.Classes), len(far.Classes), err)
		}
		for heap := q.Preperiod; heap+q.Period <= far.CheckedTo; heap++ {
			if !reflect.DeepEqual(far.Heaps[heap], far.Heaps[heap+q.Period]) {
				t.Fatalf("%s: period %d from %d fails at %d", text, q.Period, q.Preperiod, heap)
			}
		}
	}
	if proved < 5 {
		t.Errorf("only %d periods were proved", proved)
	}
}

// Each exponent is by definition a misère value beside so many Nim heaps of 2.
func TestGeneraAgreeWithTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 10))
	nim := misereCode(t, "take 1..", true)
	for trial := range 30 {
		text := randomCodeText(random)
		g, plain := misereCode(t, text, trial%3 == 0), misereCode(t, text, true)
		genera, err := grundy.TabulateGenus(t.Context(), g, g.Box(13), grundy.Options{Reference: trial%3 == 0, Steps: 1e8})
		if err != nil {
			t.Fatal(err)
		}
		solver := grundy.NewSolver(grundy.Options{Reference: true})
		for _, heap := range []int64{5, 9, 12, 13} {
			genus, err := genera.At(grundy.Position{heap})
			if err != nil {
				t.Fatal(err)
			}
			exponents := append(genus.Exponents, genus.Exponents[len(genus.Exponents)-2:]...)
			sum := partsOf(plain, []int64{heap})
			for twos, exponent := range exponents {
				if s, err := solver.Solve(t.Context(), sum, grundy.Question{}); err != nil || s.Grundy != exponent {
					t.Fatalf("%s: heap %d is %v, but beside %d heaps of 2 it is %+v, %v", text, heap, genus, twos, s, err)
				}
				sum = append(sum, grundy.Part{Game: nim, Position: grundy.Position{2}})
			}
		}
	}
}

func TestPartialTableHasTheOutcomes(t *testing.T) {
	g := misereCode(t, "octal 0.77", false)
	table := tableOf(t, g, g.Box(200), grundy.Values, grundy.Options{Partial: true, Steps: 3e7})
	var losses []int64
	gaps := 0
	err := table.Each(func(p grundy.Position, entry int64) bool {
		if entry < 0 {
			gaps++
		}
		if table.Outcome(entry) != grundy.Win {
			losses = append(losses, p[0])
		}
		return true
	})
	if got := fmt.Sprint(losses); err != nil || got != "[1 4 9 12 20]" || gaps == 0 || !table.Mixed {
		t.Errorf("got %s with %d gaps, %v", got, gaps, err)
	}
}
