package answer

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/fixture"
)

// check compares both forms of an answer. An empty wantJSON is not compared.
func check(t *testing.T, a Answer, wantText, wantJSON string) {
	t.Helper()
	if got := a.Text(); got != wantText {
		t.Errorf("got\n%swant\n%s", got, wantText)
	}
	var got strings.Builder
	if err := a.WriteJSON(&got); err != nil {
		t.Fatal(err)
	}
	if wantJSON != "" && got.String() != wantJSON+"\n" {
		t.Errorf("got  %swant %s", got.String(), wantJSON)
	}
}

func TestPeriod(t *testing.T) {
	values := fixture.Table(t, fixture.Subtraction, 20, grundy.Values)
	outcomes := fixture.Table(t, fixture.Subtraction, 20, grundy.Outcomes)
	check(t, Period{Length: 7, Basis: grundy.Proved, Theorem: "a < b", Table: values, CheckedTo: 20},
		"Period 7, preperiod 0, saltus 0: g(n + 7) = g(n) for n ≥ 0.\n"+
			"Proved: a < b. Checked to n = 20.\nFrom n = 0: 0 1 0 1 2 3 2\n",
		`{"period":7,"preperiod":0,"saltus":0,"basis":"proved","checked_to":20,"theorem":"a < b"}`)
	check(t, Period{Length: 3, Preperiod: 2, Saltus: 1, Basis: grundy.Observed, CheckedTo: 99},
		"Period 3, preperiod 2, saltus 1: g(n + 3) = g(n) + 1 for n ≥ 2.\n"+
			"Observed up to n = 99. This is not a proof: the pattern may break later.\n", "")
	check(t, Period{Table: outcomes, CheckedTo: 20}, "No period found in the outcomes up to n = 20.\n",
		`{"period":null,"preperiod":null,"saltus":null,"basis":null,"checked_to":20}`)
	fixture.Contains(t, Period{Length: 7, Table: outcomes, CheckedTo: 20}.Text(), "outcome(n + 7)", "P N P N N N N")
	evens := fixture.Table(t, "take 2; require n % 2 == 0", 20, grundy.Outcomes)
	fixture.Contains(t, Period{Length: 4, Table: evens, CheckedTo: 20}.Text(), "P · N ·")
}

func TestVerdict(t *testing.T) {
	claiming := &grundy.Game{Claim: grundy.Claim{Losing: func(grundy.Position) (bool, error) { return true, nil }}}
	held := grundy.Verdict{Positions: 10, Boxes: []grundy.Box{{{Name: "n\x1b", Max: 9}}}}
	check(t, Verdict{Verdict: held, Game: claiming},
		"The claim holds at all 10 positions of n\ufffd = 0..9.\nThat is evidence, not a proof.\n",
		`{"ok":true,"positions":10,"counterexample":null,"basis":"observed"}`)
	proved := held
	proved.Theorem = "an automaton"
	check(t, Verdict{Verdict: proved, Game: claiming},
		"The claim holds at all 10 positions of n\ufffd = 0..9.\nIt is proved for all positions, by an automaton.\n",
		`{"ok":true,"positions":10,"counterexample":null,"basis":"proved"}`)
	check(t, Verdict{Verdict: held, Game: &grundy.Game{}},
		"The rule is valid for n\ufffd = 0..9. It has no claim to check.\n", "")
	failed := grundy.Verdict{Positions: 2, Boxes: held.Boxes,
		Counterexample: grundy.Position{1}, Claimed: "0", Actual: "1"}
	check(t, Verdict{Verdict: failed, Game: claiming},
		"The claim is false. At n\ufffd = 1 it gives 0, and the moves give 1.\n"+
			"It held at the 1 position before that.\n",
		`{"ok":false,"positions":2,"counterexample":[1],"basis":"computed"}`)
}

func TestTally(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(1), 64)
	tally := grundy.Tally{Positions: big.NewInt(5), Losing: big.NewInt(2), Winning: big.NewInt(3),
		Basis: grundy.Computed}
	check(t, Tally{Tally: tally}, "positions  5\nlosing     2\nwinning    3\nbasis      computed\n",
		`{"positions":5,"losing":2,"winning":3,"basis":"computed"}`)
	check(t, Tally{Tally: tally, Sum: huge},
		"positions  5\nlosing     2\nwinning    3\nsum        18446744073709551616\nbasis      computed\n",
		`{"positions":5,"losing":2,"winning":3,"sum":18446744073709551616,"basis":"computed"}`)
}

func TestFindings(t *testing.T) {
	analysis := &study.Analysis{
		Table: fixture.Table(t, fixture.Subtraction, 9, grundy.Values),
		Findings: []study.Finding{
			{Kind: "largest", Text: "The largest value is 3.", Basis: grundy.Computed, CheckedTo: 9},
			{Kind: "period", Text: "It repeats\x1b.", Formula: "g(n) = n", Basis: grundy.Observed, CheckedTo: 9},
		},
	}
	check(t, Findings{Analysis: analysis, Width: 20},
		"It repeats\ufffd.\n  g(n) = n\n  Observed up to 9; not proved.\n\n"+
			"For n = 0..9:\n  The largest value\n    is 3.\n",
		`{"findings":[{"kind":"largest","text":"The largest value is 3.","basis":"computed","checked_to":9},`+
			`{"kind":"period","text":"It repeats\u001b.","formula":"g(n) = n","basis":"observed","checked_to":9}]}`)
}

func TestCatalog(t *testing.T) {
	game := &grundy.Game{Name: "Nim", About: "Take any\nLaw: a|b\nnumber.\nProblems: <one>."}
	catalog := Catalog{Entries: []CatalogEntry{NewCatalogEntry("n`m", game)}, Width: nameColumn + 10}
	check(t, catalog, "n`m               Take any\n                  number.\n",
		"[{\"name\":\"n`m\","+`"title":"Nim","about":"Take any number.","law":"a|b","problems":"<one>"}]`)
	fixture.Contains(t, catalog.Markdown(), "| `nm` | Take any number. | a\\|b | &lt;one\\> |\n")
}

func TestSolution(t *testing.T) {
	game := &grundy.Game{Coordinates: []grundy.Coordinate{{Name: "n"}}}
	parts := []grundy.Part{{Game: game, Position: grundy.Position{8}}, {Game: game, Position: grundy.Position{4}}}
	result := &grundy.Solution{
		Value:    grundy.Value{Grundy: 3, Basis: grundy.Claimed, CheckedTo: 99},
		Question: grundy.Question{MaxMoves: 3},
		Parts: []grundy.Value{{Grundy: 1, Basis: grundy.Proved, Method: "period 7"},
			{Grundy: 2, Basis: grundy.Computed}},
		Moves: []grundy.Move{
			{Part: 0, From: grundy.Position{8}, To: []grundy.Position{{4}}},
			{Part: 1, From: grundy.Position{4}, To: []grundy.Position{{2}, {1}}},
		},
		Remoteness: 5,
	}
	check(t, Solution{Parts: parts, Result: result}, `The player to move wins (N).

  heap 1  8: value 1 (proved by period 7)
  heap 2  4: value 2 (computed)
  1 xor 2 = 3 (claimed, checked to 99)

With best play the game lasts 5 moves.

Winning moves:
  take 4 from heap 1: 8 → 4
  split heap 2: 4 → 2 + 1
  There may be more.
`, `{"outcome":"N","grundy":3,"basis":"claimed","moves":[{"part":1,"from":[8],"to":[[4]]},`+
		`{"part":2,"from":[4],"to":[[2],[1]]}],"moves_complete":false,"remoteness":5,"checked_to":99}`)
	check(t, Solution{Parts: parts, Result: result, OneLine: true},
		"N  value 3 (claimed, checked to 99); remoteness 5; "+
			"take 4 from heap 1: 8 → 4; split heap 2: 4 → 2 + 1; …\n", "")

	unknown := grundy.Value{Grundy: grundy.Unknown, Basis: grundy.Computed}
	result = &grundy.Solution{Value: unknown, Parts: []grundy.Value{unknown}, Remoteness: grundy.Unknown}
	check(t, Solution{Parts: parts[:1], Result: result},
		"The player to move wins (N).\n\n  heap 1  8: a win, of unknown value (computed)\n",
		`{"outcome":"N","grundy":null,"basis":"computed","moves":null,"moves_complete":false}`)
}

func TestLongSumIsCut(t *testing.T) {
	const count = mostShownParts + 3
	part := grundy.Part{Game: &grundy.Game{AnyLength: true}, Position: grundy.Position{1}}
	result := &grundy.Solution{Value: grundy.Value{Losing: true}, Parts: make([]grundy.Value, count)}
	text := Solution{Parts: slices.Repeat([]grundy.Part{part}, count), Result: result}.Text()
	fixture.Contains(t, text, "loses (P)", "part 50 ", "and 3 more parts", "0 xor … = 0")
}
