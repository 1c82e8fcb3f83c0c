package guess

import (
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/numeration"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

func tableOf(side int64, has func(x, y int64) bool) *Table {
	t := &Table{Width: 2, Most: []int64{side - 1, side - 1}, Side: side}
	for i := range side * side {
		if has(i/side, i%side) {
			t.Tuples = append(t.Tuples, i/side, i%side)
		}
	}
	return t
}

func TestAnAutomaticSetIsFoundAgain(t *testing.T) {
	for _, system := range []numeration.System{numeration.Base(2), numeration.Base(3), numeration.Rising(1, 1)} {
		a := &automaton.Algebra{System: system, Meter: testkit.Meter(1), MostCells: 1 << 20}
		got, _ := tableOf(500, func(x, y int64) bool { return y >= 2*x+1 }).Guess(a, []int{0, 1}, 100)
		if want := a.Linear([]int{0, 1}, []int64{-2, 1}, -1, false); got == nil || !got.Equal(want) {
			t.Errorf("in %s got %+v, want %+v", system.Name(), got, want)
		}
	}
}

func TestWhatTheRestOfTheTableBeliesIsNoGuess(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	a := &automaton.Algebra{System: numeration.Base(2), Meter: testkit.Meter(1), MostCells: 1 << 20}
	for name, has := range map[string]func(x, y int64) bool{
		"noise":           func(int64, int64) bool { return random.IntN(2) == 0 },
		"one tuple more":  func(x, y int64) bool { return x == y || x == 90 && y == 7 },
		"one tuple fewer": func(x, y int64) bool { return x == y && x != 90 },
	} {
		if got, _ := tableOf(100, has).Guess(a, []int{0, 1}, 100); got != nil {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
