package moves

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/game/gametest"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/internal/theorem"
)

// splitting leaves any two heaps that add up to one less, as a single run.
func splitting() *game.Game {
	return gametest.New(1, func(p game.Position, to game.Moves) {
		to.Run(p[0], []game.Position{{0}, {p[0] - 1}}, []game.Position{{1}, {-1}})
	})
}

func TestPickerKeepsTheLargestMovesOnce(t *testing.T) {
	picker := NewPicker(splitting(), 3)
	for i := range int64(100) {
		picker.Add(game.Position{i % 7}, game.Position{9 - i%7})
	}
	if moves, all := picker.Moves(); fmt.Sprint(moves) != "[[9 0] [8 1] [7 2]]" || all {
		t.Errorf("got %v, all %t", moves, all)
	}
}

func TestEndsOfARunHoldItsLargestWinningMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	found := 0
	for range 300 {
		period := theorem.Period{Length: 1 + random.Int64N(6), Preperiod: random.Int64N(6)}
		values := make([]int64, period.Preperiod+period.Length)
		for i := range values {
			values[i] = random.Int64N(4)
		}
		valueOf := func(p game.Position) int64 {
			return values[min(p[0], period.Preperiod+(p[0]+period.Length*6-period.Preperiod)%period.Length)]
		}
		wins := func(parts []game.Position) (bool, error) { return valueOf(parts[0]) == valueOf(parts[1]), nil }
		p := game.Position{100 + random.Int64N(100)}
		var answers []string
		for _, judge := range []Judge{{Wins: wins}, {Wins: wins, Period: &period}} {
			picker := NewPicker(splitting(), 4)
			testkit.Must(t, (&Finder{Meter: testkit.Meter(1)}).Find(p, judge, picker))
			moves, all := picker.Moves()
			found += len(moves)
			answers = append(answers, fmt.Sprint(moves, all))
		}
		if answers[0] != answers[1] {
			t.Fatalf("%v with %+v at %v: the ends give %s, want %s", values, period, p, answers[1], answers[0])
		}
	}
	if found == 0 {
		t.Error("no move won")
	}
}

func TestAllowanceIsSharedByTheParts(t *testing.T) {
	finder := &Finder{Meter: testkit.Meter(1), Allowance: 150}
	judge := Judge{Wins: func([]game.Position) (bool, error) { return false, nil }, Rationed: true}
	for _, want := range []error{nil, ErrUnlisted} {
		if err := finder.Find(game.Position{100}, judge, NewPicker(splitting(), 1)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestListKeepsItsFirstErrorAndCountsWithoutOverflow(t *testing.T) {
	g := gametest.New(1, func(_ game.Position, to game.Moves) {
		for range 1000 {
			to.Run(math.MaxInt64, []game.Position{{0}}, []game.Position{{1}})
		}
	})
	var options Options
	if err := options.Gather(g, testkit.Meter(1), game.Position{0}); options.Count != math.MaxInt64 || err != nil {
		t.Errorf("got %d options (%v)", options.Count, err)
	}
	err := options.Gather(g, meter.New(t.Context(), 5000, math.MaxInt64), game.Position{0})
	if !meter.IsLimit(err) || len(err.Error()) > 200 {
		t.Errorf("got %.300v", err)
	}
}

func TestSampleIsAllTheOptionsOrAFewOfThem(t *testing.T) {
	g := gametest.New(2, func(p game.Position, to game.Moves) {
		to.To(game.Position{p[0] - 1, p[1]})
		to.Split()
		to.Run(p[0]+3, []game.Position{{-2, 0}, {p[0], 1}}, []game.Position{{1, 0}, {-1, 2}})
	})
	for _, heap := range []int64{0, 2, 3, 20, 900} {
		p := game.Position{heap, 7}
		all := map[string]bool{}
		for _, option := range gametest.NewPlayer(g).Options(p) {
			all[fmt.Sprint(option)] = true
		}
		var options Options
		testkit.Must(t, options.Gather(g, testkit.Meter(1), p))
		const most = 30
		count := 0
		for option := range options.Sample(most) {
			count++
			game.SortSum(option)
			if !all[fmt.Sprint(option)] {
				t.Errorf("%v is no option of %v", option, p)
			}
		}
		if len(all) <= most && count != len(all) || count > most || count < min(len(all), most/3) {
			t.Errorf("%v has %d options, and a sample of %d", p, len(all), count)
		}
	}
}

func TestTooManyOptionsAreRefusedBeforeAnyIsJudged(t *testing.T) {
	m := testkit.Meter(1)
	judge := Judge{Wins: func([]game.Position) (bool, error) { return false, errors.New("one was judged") }}
	err := m.Within(1e9, func() error { return (&Finder{Meter: m}).Find(game.Position{1e12}, judge, NewPicker(splitting(), 1)) })
	if !meter.IsLimit(err) {
		t.Errorf("got %v", err)
	}
}
