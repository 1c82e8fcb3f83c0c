package law_test

import (
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/law"
)

// Two Fibonacci numbers that are a losing pair in Wythoff's game.
const lowerFibonacci, upperFibonacci = 259695496911122585, 420196140727489673

type entry struct {
	at   []int64
	want int64
}

func is(want int64, at ...int64) entry { return entry{at: at, want: want} }

func TestEachFormGivesItsEntriesAndItsText(t *testing.T) {
	values := law.Subject{Coordinates: []string{"n"}}
	outcomes := law.Subject{Coordinates: []string{"n"}, Outcomes: true}
	pairValues := law.Subject{Coordinates: []string{"a", "b"}}
	pairOutcomes := law.Subject{Coordinates: []string{"a", "b"}, Outcomes: true}
	all := law.Class{Modulus: 1, Residue: []int64{0}}
	even := law.Class{Modulus: 2, Residue: []int64{0}}
	odd := law.Class{Modulus: 2, Residue: []int64{1}}
	tests := []struct {
		law     law.Law
		of      law.Subject
		kind    law.Kind
		symbols string
		entries []entry
	}{{
		law: law.Periodic{Period: 5, Terms: []int64{0, 0, 1, 1, 2}},
		of:  values, kind: law.KindPeriod,
		symbols: "g(n) = ⌊(n mod 5)/2⌋",
		entries: []entry{is(0, 1e18), is(2, 1e18-1)},
	}, {
		law: law.Periodic{Period: 4, Preperiod: 1, Saltus: 4, Terms: []int64{0, 1, 2, 4, 3}},
		of:  values, kind: law.KindPeriod,
		symbols: "g(n) = ([-1, 1, 2, 4] at n mod 4) + 4·⌊n/4⌋, except at n = 0, where it is 0",
		entries: []entry{is(0, 0), is(1e18-1, 1e18), is(1e18, 1e18-1)},
	}, {
		law: law.Finite{Periodic: law.Periodic{Period: 1, Preperiod: 3, Terms: []int64{0, law.Outside, 0, 1}}},
		of:  outcomes, kind: law.KindFinite,
		symbols: "losing ⇔ n ∈ {0, 2}",
		entries: []entry{is(0, 2), is(1, 3), is(1, 1e18)},
	}, {
		law: law.Periodic{Period: 1, Preperiod: 9, Terms: []int64{0, 0, 1, 0, 0, 0, 0, 1, 0, 1}},
		of:  outcomes, kind: law.KindPeriod,
		symbols: "losing ⇔ n ∈ {0, 1, 3..6, 8}",
		entries: []entry{is(0, 6), is(1, 7), is(1, 1e18)},
	}, {
		law: law.DoublyPeriodic{
			First:  law.Repeat{Period: 2, Preperiod: 1},
			Second: law.Repeat{Period: 2},
			Table:  []int64{0, 1, 2, 3, 4, 5},
		},
		of: pairValues, kind: law.KindPeriod,
		symbols: "g(a + 2, b) = g(a, b + 2) = g(a, b), from the rows [[0 1] [2 3] [4 5]]",
		entries: []entry{is(1, 0, 7), is(2, 7, 0), is(5, 1e18, 1)},
	}, {
		law: law.PeriodicInFeature{
			Coordinates: 2,
			Feature:     law.Features(2)[0],
			Entries:     law.Periodic{Period: 1, Saltus: 1, Terms: []int64{0}},
			Origin:      law.Corner{Side: 1, Entries: []int64{7}},
		},
		of: pairValues, kind: law.KindDigits,
		symbols: "g(a, b) = a xor b; but 7 at (a, b) = (0, 0)",
		entries: []entry{is(7, 0, 0), is(6, 3, 5), is(0, 1e18, 1e18)},
	}, {
		law: law.Digits{
			Base: 2,
			Relations: []law.Relation{
				{Class: even, From: all, Slope: []int64{1}},
				{Class: odd, From: all, Factor: 1, Slope: []int64{0}},
			},
			Initial: law.Corner{Side: 1, Entries: []int64{0}},
		},
		of: values, kind: law.KindDigits,
		symbols: "g(2n) = n, g(2n + 1) = g(n), for arguments from 1 on; g starts 0",
		entries: []entry{is(0, 1<<59-1), is(25e16, 1e18+1)},
	}, {
		law: law.Recurrence{
			Lists: law.Changes,
			Step:  law.Step{Far: 1_000_000, Divisor: 1, Lag: 1},
			Terms: []int64{1, 1e6, 1e12, 1e18},
		},
		of: outcomes, kind: law.KindRecurrence,
		symbols: "losing ⇔ n has reached an even number of 1, 1000000, 1000000000000, 1000000000000000000, " +
			"where in the end a(i) = 1000000·a(i−1)",
		entries: []entry{is(0, 0), is(1, 1), is(0, 1e6), is(1, 1e18-1), is(0, 1e18)},
	}, {
		law: law.Wythoff(),
		of:  pairOutcomes, kind: law.KindBeatty,
		symbols: "losing ⇔ {a, b} = {⌊φ·k⌋, ⌊φ·k⌋ + k} for some k ≥ 0",
		entries: []entry{
			is(0, 0, 0), is(0, 7, 4), is(1, 5, 8),
			is(1, lowerFibonacci, upperFibonacci), is(0, lowerFibonacci-1, upperFibonacci-1),
		},
	}, {
		law: law.Cone{Edges: []law.Quadratic{{U: 3, W: 2}}, Outcomes: []int64{0, 1, 1, 1, 0, 0}},
		of:  pairOutcomes, kind: law.KindCone,
		symbols: "losing ⇔ both are 0 or 0 < b/a ≤ 3/2",
		entries: []entry{is(0, 0, 0), is(1, 5, 0), is(0, 6e17, 9e17), is(1, 6e17, 9e17+1)},
	}}
	for _, test := range tests {
		t.Run(test.symbols, func(t *testing.T) {
			if got := test.law.Kind(); got != test.kind {
				t.Errorf("the kind is %s, want %s", got, test.kind)
			}
			if got := test.law.Symbols(test.of); got != test.symbols {
				t.Errorf("it is written as %s", got)
			}
			program, err := test.law.Func().Compile()
			if err != nil {
				t.Fatal(err)
			}
			for _, e := range test.entries {
				if got, err := program.Eval(e.at...); err != nil || got != e.want {
					t.Errorf("at %v it gives %d, %v; want %d", e.at, got, err, e.want)
				}
			}
		})
	}
}

func TestExceptionsAreOnlyTheTermsThatDiffer(t *testing.T) {
	p := law.Periodic{Period: 2, Preperiod: 4, Terms: []int64{5, 1, law.Outside, 7, 0, 1}}
	if got := p.Exceptions(); !slices.Equal(got, []int64{0, 3}) {
		t.Errorf("the exceptions are %v, want 0 and 3", got)
	}
}

func TestQuadraticsAreWrittenInLowestTermsWithTheirSigns(t *testing.T) {
	for want, q := range map[string]law.Quadratic{
		"3/2":       {U: 6, W: 4},
		"2":         {U: 1, V: 1, D: 9, W: 2},
		"φ":         {U: 2, V: 1, D: 20, W: 4},
		"1+√2":      {U: 2, V: 1, D: 8, W: 2},
		"(3+√13)/2": {U: 3, V: 1, D: 13, W: 2},
		"2−√2":      {U: 2, V: -1, D: 2, W: 1},
		"2√3−1":     {U: -1, V: 2, D: 3, W: 1},
		"−√2/2":     {V: -1, D: 2, W: 2},
		"(−√5−1)/2": {U: -1, V: -1, D: 5, W: 2},
	} {
		if got := q.Reduced().String(); got != want {
			t.Errorf("%#v is written as %s, want %s", q, got, want)
		}
	}
}

func TestSymbolsGiveNoValueOutsideTheGame(t *testing.T) {
	odd := law.Class{Modulus: 2, Residue: []int64{1}}
	digits := law.Digits{
		Base:      2,
		Relations: []law.Relation{{Class: odd, From: odd, Constant: law.Outside, Slope: []int64{0}}},
		Initial:   law.Corner{Side: 2, Entries: []int64{law.Outside, 0}},
	}
	doubly := law.DoublyPeriodic{
		First:  law.Repeat{Period: 2},
		Second: law.Repeat{Period: 2},
		Table:  []int64{0, law.Outside, 1, 2},
	}
	one := law.Subject{Coordinates: []string{"n"}}
	two := law.Subject{Coordinates: []string{"a", "b"}}
	periodic := law.Periodic{Period: 3, Terms: []int64{0, law.Outside, 1}}
	for want, got := range map[string]string{
		"g(n) = [0, ·, 1] at n mod 3":                                          periodic.Symbols(one),
		"g(2n + 1) is not in the game, for arguments from 2 on; g starts ·, 0": digits.Symbols(one),
		"g(a + 2, b) = g(a, b + 2) = g(a, b), from the rows [[0 ·] [1 2]]":     doubly.Symbols(two),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALosingAxisLeavesOutAWinningOrigin(t *testing.T) {
	got := law.Cone{Outcomes: []int64{1, 0, 0, 1}}.Symbols(law.Subject{Coordinates: []string{"a", "b"}})
	if want := "losing ⇔ a = 0 < b or b = 0 < a"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
