package search

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/game/gametest"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/shape"
)

// agree compares an engine with a player, at the positions of a box in random order.
func agree(t *testing.T, name string, e *Engine, box game.Box, want func(game.Position) int64) {
	t.Helper()
	var positions []game.Position
	p := box.Start()
	for more := true; more; more = box.Next(p) {
		positions = append(positions, append(game.Position{}, p...))
	}
	random := rand.New(rand.NewPCG(2, 2))
	for _, i := range random.Perm(len(positions)) {
		got, err := e.Value(positions[i])
		if e.outcomes {
			got = min(got, 1)
		}
		if err != nil || got != want(positions[i]) {
			t.Fatalf("%s at %v: got %d (%v), want %d", name, positions[i], got, err, want(positions[i]))
		}
	}
}

func TestEngineAgreesWithPlayingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 8 {
		for _, s := range gametest.Samples(random) {
			s.Misere = !s.Splits && trial%2 == 1
			if trial%4 >= 2 {
				s.Legal = func(p game.Position) (bool, error) { return p[0]%5 != 3, nil }
			}
			box := gametest.Box(s.Game, 12, false)
			player := gametest.NewPlayer(s.Game)
			values := New(s.Game, testkit.Meter(1))
			if trial >= 4 { // half in the array, and half in the hash table
				values.Reserve(gametest.Box(s.Game, 6, false).Most, 0)
			}
			agree(t, s.Name, values, box, func(p game.Position) int64 { return player.Entry(game.Values, p) })
			if !s.Splits {
				remoteness := NewRemoteness(s.Game, testkit.Meter(1))
				agree(t, s.Name, remoteness, box, func(p game.Position) int64 { return player.Entry(game.Remoteness, p) })
			}
		}
	}
}

// threeWays is one game, whose options are listed singly, as runs, and as many.
// Its runs go below 0, and its values outgrow a byte.
func threeWays() []*game.Game {
	singly := gametest.New(1, func(p game.Position, to game.Moves) {
		for i := range p[0] + 2 {
			to.To(game.Position{p[0] - 1 - i})
			to.Split(game.Position{i + 1}, game.Position{p[0] - 3 - i})
		}
	})
	runs := gametest.New(1, func(p game.Position, to game.Moves) {
		to.Run(p[0], []game.Position{{p[0] - 1}}, []game.Position{{-1}})
		to.Run(p[0]/2, []game.Position{{1}, {p[0] - 3}}, []game.Position{{1}, {-1}})
		to.Run(p[0]+2, []game.Position{{1}, {p[0] - 3}}, []game.Position{{1}, {-1}})
	})
	many := gametest.New(1, func(p game.Position, to game.Moves) {
		var single, small, large []int64
		for i := range p[0] + 2 {
			single = append(single, p[0]-1-i)
			small = append(small, i+1)
			large = append(large, p[0]-3-i)
		}
		to.(*Engine).Many([][][]int64{{single}})
		to.(*Engine).Many([][][]int64{{small}, {large}})
	})
	return []*game.Game{singly, runs, many}
}

func TestRunsAndManyChangeNoValue(t *testing.T) {
	games := threeWays()
	plain := New(games[0], testkit.Meter(1))
	want := func(p game.Position) int64 {
		value, err := plain.Value(p)
		testkit.Must(t, err)
		return value
	}
	for i, g := range games[1:] {
		for _, reserved := range []int64{0, 100, 300} {
			e := New(g, testkit.Meter(1))
			e.Reserve(game.Position{reserved}, 0)
			agree(t, fmt.Sprint("way ", i+1), e, game.HeapsUpTo(300), want)
		}
	}
}

func TestRowsChangeNoValue(t *testing.T) {
	for _, misere := range []bool{false, true} {
		// A heap goes to its half, or to any of the heaps n-1, n-2, … down to n/8.
		g := gametest.New(1, func(p game.Position, to game.Moves) {
			for heap := p[0] / 8; heap < p[0]; heap++ {
				to.To(game.Position{heap})
				to.To(game.Position{p[0] / 2})
			}
		})
		g.Misere = misere
		g.Legal = func(p game.Position) (bool, error) { return p[0]%7 != 5, nil }
		g.Shape = shape.Rows{List: func(p []int64, _, count int, give func(shape.Runs)) bool {
			half := shape.Runs{First: [][]int64{nil}}
			below := shape.Runs{First: [][]int64{nil}, Step: [][]int64{nil}}
			for n := p[0]; n < p[0]+int64(count); n++ {
				half.Count = append(half.Count, min(n, 1))
				half.First[0] = append(half.First[0], n/2)
				below.Count = append(below.Count, n-n/8)
				below.First[0] = append(below.First[0], max(n-1, 0))
				below.Step[0] = append(below.Step[0], -1)
			}
			give(half)
			give(below)
			return true
		}}
		box := game.HeapsUpTo(2*longestRow - 1)
		e := New(g, testkit.Meter(1))
		e.Reserve(box.Most, 0)
		rows := e.Rows(box)
		for _, start := range []int64{0, longestRow} {
			if count, err := rows.Fill(game.Position{start}); count != longestRow || err != nil {
				t.Fatalf("a row has %d positions (%v)", count, err)
			}
		}
		stored, _ := e.Stored(box)
		agree(t, "rows", New(g, testkit.Meter(1)), box, func(p game.Position) int64 {
			value, _ := stored.At(p)
			return value
		})
	}
}

func TestCycleIsFoundAgainAndSpoilsNothingElse(t *testing.T) {
	g := gametest.New(1, func(p game.Position, to game.Moves) {
		to.To(game.Position{p[0] - 1})
		if p[0] == 5 {
			to.To(game.Position{7})
		}
	})
	e := New(g, testkit.Meter(1))
	for range 2 {
		if _, err := e.Value(game.Position{9}); err == nil || err.Error() != "cycle [7 6 5]" {
			t.Errorf("got %v", err)
		}
	}
	if value, err := e.Value(game.Position{3}); value != 1 || err != nil {
		t.Errorf("got %d (%v), want 1", value, err)
	}
}

func TestWhatDoesNotAddUpRefusesASplit(t *testing.T) {
	kayles := gametest.Octal(0, 7, 7)
	kayles.Misere = true
	for _, e := range []*Engine{New(kayles, testkit.Meter(1)), NewRemoteness(kayles, testkit.Meter(1))} {
		if _, err := e.Value(game.Position{5}); !errors.Is(err, ErrSplits) {
			t.Errorf("got %v", err)
		}
	}
}

func TestRestoredAndLentValuesAreUsed(t *testing.T) {
	nim := New(gametest.Interval(1, 0), testkit.Meter(1))
	_, err := nim.Value(game.Position{40})
	testkit.Must(t, err)

	// Taking 1 alone would give 0 and 1 only.
	e := New(gametest.Amounts(1), testkit.Meter(1))
	testkit.Must(t, e.Restore(nim.Saved("values")))
	e.Lend(func(p game.Position) (uint32, bool, error) { return 9, p[0] == 50, nil })
	for heap, want := range map[int64]int64{40: 40, 41: 0, 50: 9, 52: 1} {
		if got, err := e.Value(game.Position{heap}); got != want || err != nil {
			t.Errorf("heap %d: got %d (%v), want %d", heap, got, err, want)
		}
	}
}

func BenchmarkEngine(b *testing.B) {
	for i, name := range []string{"singly", "runs", "many"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				e := New(threeWays()[i], testkit.Meter(1))
				e.Reserve(game.Position{1000}, 0)
				_, err := e.Value(game.Position{1000})
				testkit.Must(b, err)
			}
		})
	}
}
