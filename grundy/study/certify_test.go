package study

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
)

const (
	wythoffMoves = "position a, b; take (k, k), (k, 0), (0, k) for k in 1.."
	largerHeap   = "position a, b; take (k, k) for k in 1..; " +
		"take (k, 0) for k in 1.. if a >= b; take (0, k) for k in 1.. if b >= a"
)

// checkProvedLaws compares each proved law of an analysis with the reference engine.
func checkProvedLaws(t *testing.T, a *Analysis, box grundy.Box) (proved int) {
	t.Helper()
	table, err := grundy.Tabulate(t.Context(), a.Table.Game, box, grundy.Values, grundy.Options{Reference: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, found := range []*Finding{a.Grundy, a.Losing} {
		if found == nil || found.Basis != grundy.Proved {
			continue
		}
		proved++
		entry := reading{free: table.Box.Free()}.apply(found.Law)
		err := table.Each(func(p grundy.Position, value int64) bool {
			if found != a.Grundy {
				value = min(value, 1)
			}
			got, err := entry(p)
			if got != value || err != nil {
				t.Errorf("%s At %v it gives %d, %v; want %d", found.Text, p, got, err, value)
			}
			return !t.Failed()
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return proved
}

func TestTheLawThatIsPrintedIsProved(t *testing.T) {
	for _, test := range []struct {
		game           string
		to             int64
		values, losing string // the kinds
	}{
		{game: largerHeap, to: 150, losing: "beatty"},
		{game: wythoffMoves + "; stop if a + b <= 1", to: 150, losing: "beatty"},
		{game: "fraenkel-wythoff", to: 150, losing: "beatty"},
		{game: wythoffMoves + "; stop if a + b <= 2", to: 100, losing: "automaton"},
		{game: "fibonacci-nim", to: 1000, losing: "recurrence"},
		{game: "move n - 1, n / 2 if n > 0", to: 2000, values: "digits", losing: "digits"},
		{game: "kiki", to: 60, values: "formula", losing: "digits"},
		{game: "position a, b; take (1, 0), (0, 2)", to: 60, values: "period", losing: "period"},
		{game: "position a, b, c; take (1.., 0, 0), (0, 1, 1)", to: 9, values: "formula", losing: "formula"},
		{game: "position a, b, c; take (1.., 0, 0), (0, 1, 1)", to: 2, values: "automaton", losing: "automaton"},
	} {
		t.Run(test.game, func(t *testing.T) {
			a := analyze(t, test.game, test.to)
			provedKind := func(found *Finding) string {
				if found == nil || found.Basis != grundy.Proved || !strings.Contains(found.Text, " Proof: ") {
					return ""
				}
				return found.Kind
			}
			if provedKind(a.Grundy) != test.values || provedKind(a.Losing) != test.losing {
				t.Errorf("found %+v and %+v", a.Grundy, a.Losing)
			}
			for _, line := range a.Lines {
				if line.Proved != (test.losing == "beatty") {
					t.Errorf("found the line %+v", line)
				}
			}
			checkProvedLaws(t, a, a.Table.Game.Box(min(test.to, 100)))
		})
	}
}

func TestALawThatFailsFarOutIsRefuted(t *testing.T) {
	for game, at := range map[string]string{
		"take 1, 2; take 3 if n == 3e12":                                  "n = 3000000000000.",
		"position a, b; take (1.., 0), (0, 1..); stop if a == 1e9":        "a = 1000000000, b = 0.",
		wythoffMoves + "; stop if a == 1000000 and b == 0":                "a = 1000000, b = 0.",
		"take 1..n / 2; stop if n == 1000":                                "",
		"take 1, 2; take 3 if n == 3e12 and gcd(n, 6 * (n % 7) + 6) == 6": "",
	} {
		found := analyze(t, game, 150).Losing
		if found == nil {
			t.Fatalf("%s: no law was found", game)
		}
		if found.Basis != grundy.Observed && found.Kind != "automaton" || !strings.HasSuffix(found.Text, at) {
			t.Errorf("%s: found %s, %s", game, found.Text, found.Basis)
		}
	}
}

func TestALawOfASliceIsProvedForThatSlice(t *testing.T) {
	for _, game := range []string{"wythoff", "position a, b; take (1.., 0), (0, 1..)"} {
		box := grundy.Box{{Name: "a", Min: 4, Max: 4}, {Name: "b", Max: 30}}
		a, err := Analyze(t.Context(), mustLoad(t, game), box, grundy.Options{})
		if err != nil {
			t.Fatal(err)
		}
		box[1].Max = 300
		if checkProvedLaws(t, a, box) == 0 {
			t.Errorf("%s: nothing was proved", game)
		}
	}
}

func TestTheSaltusOfARowIsProvedWhereTheGameHasNoAutomaton(t *testing.T) {
	box := grundy.Box{{Name: "a", Min: 4, Max: 4}, {Name: "b", Max: 3000}}
	a, err := Analyze(t.Context(), mustLoad(t, "wythoff"), box, grundy.Options{})
	if err != nil || a.Grundy == nil || a.Grundy.Basis != grundy.Proved {
		t.Fatalf("got %+v (%v)", a, err)
	}
	box[1].Max = 9000
	checkProvedLaws(t, a, box)

	// A lower row changes beyond the table, and so then does this one.
	box[1].Max = 3000
	a, err = Analyze(t.Context(), mustLoad(t, wythoffMoves+"; stop if a == 1 and b == 1e6"), box, grundy.Options{})
	if err != nil || a.Grundy == nil || a.Grundy.Basis != grundy.Observed {
		t.Errorf("got %+v (%v)", a, err)
	}
}

// The tables end before the guards do, so that they suggest false laws.
func TestProvedLawsOfRandomRulesHoldBeyondTheTable(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	proved := 0
	for range 20 {
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		game := pick("take 1, 2", "take 1..", "move n - 1, n / 2 if n > 0", "take 1..n / 2", "take 1; first take 2") +
			pick("", "; misere", "; require n % 5 != 4") +
			fmt.Sprintf(pick("; take 3 if n == %d", "; stop if n == %d", "; take 4 if n > %d"), 200+random.IntN(200))
		t.Run(game, func(t *testing.T) {
			a := analyze(t, game, 150)
			proved += checkProvedLaws(t, a, a.Table.Game.Box(2000))
		})
	}
	if proved == 0 {
		t.Error("nothing was proved")
	}
}

func TestTheReferenceEngineProvesNoLaw(t *testing.T) {
	g := mustLoad(t, largerHeap)
	a, err := Analyze(t.Context(), g, g.Box(150), grundy.Options{Reference: true})
	if err != nil || a.Losing == nil {
		t.Fatal(a, err)
	}
	if slices.ContainsFunc(a.Findings, func(f Finding) bool { return f.Basis == grundy.Proved }) {
		t.Errorf("found %+v", a.Findings)
	}
}
