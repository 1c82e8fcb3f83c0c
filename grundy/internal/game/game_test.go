package game

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/shape"
)

func TestRunKeepsJustTheOptionsThatAreNotNegative(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	number := func() int64 {
		if random.IntN(8) == 0 {
			return math.MaxInt64 - random.Int64N(20)
		}
		return random.Int64N(20) - 6
	}
	overflowed := 0
	for range 5000 {
		count := random.Int64N(12)
		first := []Position{{number(), number()}}
		step := []Position{{random.Int64N(7) - 3, random.Int64N(7) - 3}}
		want, overflows := exactOptions(count, first[0], step[0])
		run, err := NewRun(count, first, step)
		if overflows {
			overflowed++
			if !errors.Is(err, ErrOverflow) {
				t.Fatalf("%d from %v by %v: got %v, want an overflow", count, first, step, err)
			}
			continue
		}
		var got []Position
		for i := run.Start; i < run.End; i++ {
			got = append(got, run.Option(i, nil)[0])
		}
		if err != nil || !slices.EqualFunc(got, want, slices.Equal) || run.Len() != int64(len(want)) {
			t.Fatalf("%d from %v by %v: got %v (%v), want %v", count, first, step, got, err, want)
		}
	}
	if overflowed == 0 {
		t.Error("no run overflowed")
	}
}

func exactOptions(count int64, first, step Position) (options []Position, overflows bool) {
	for i := range count {
		var option Position
		negative := false
		large := false
		for c := range first {
			x := new(big.Int).Add(big.NewInt(first[c]), big.NewInt(i*step[c]))
			negative = negative || x.Sign() < 0
			large = large || !x.IsInt64()
			option = append(option, x.Int64())
		}
		if !negative {
			overflows = overflows || large
			options = append(options, option)
		}
	}
	return options, overflows
}

func TestEveryWayToReadATableAgrees(t *testing.T) {
	entry := func(p Position) int64 { return (p[0]*p[0]+p[1])%5 - 1 } // some are Outside
	plain := Table{At: func(p Position) (int64, error) { return entry(p), nil }}
	fast := plain
	fast.Read = func(p Position, entries []int64) {
		for i := range entries {
			entries[i] = entry(Position{p[0], p[1] + int64(i)})
		}
	}
	fast.NextLosing = func(p Position, most int64) int64 {
		x := p[1]
		for x <= most && entry(Position{p[0], x}) != 0 {
			x++
		}
		return x
	}
	box := Box{Least: Position{2, 3, 1}, Most: Position{4, 2*readAtOnce + 9, 1}, Axes: []int{0, 1}}
	var want, wantLosing []string
	for a := box.Least[0]; a <= box.Most[0]; a++ {
		for b := box.Least[1]; b <= box.Most[1]; b++ {
			p := Position{a, b, 1}
			if entry(p) != Outside {
				want = append(want, fmt.Sprint(p, min(entry(p), 1)))
			}
			if entry(p) == 0 {
				wantLosing = append(wantLosing, p.String())
			}
		}
	}
	for _, table := range []Table{plain, fast} {
		var got []string
		err := table.Each(box, Outcomes, func(p Position, entry int64) bool {
			got = append(got, fmt.Sprint(p, entry))
			return true
		})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("Each gives %d entries (%v), which are not the %d wanted", len(got), err, len(want))
		}
	}
	var losing []string
	fast.EachLosing(box, func(p Position) bool {
		losing = append(losing, p.String())
		return true
	})
	if !slices.Equal(losing, wantLosing) {
		t.Errorf("EachLosing gives %v, want %v", losing, wantLosing)
	}
}

func TestShapedKeepsAShapeOnlyWhereItTellsAll(t *testing.T) {
	set := shape.Amounts{1, 2}
	for name, c := range map[string]struct {
		game   Game
		usable bool
		width  int
	}{
		"plain":         {game: Game{Width: 1, Heaps: 1, Shape: set}, usable: true, width: 1},
		"first move":    {game: Game{Width: 2, Heaps: 1, HasFirst: true, Shape: set}, usable: true, width: 1},
		"last take":     {game: Game{Width: 3, Heaps: 1, HasLast: true, HasFirst: true, Shape: shape.LastTake{}}, usable: true, width: 3},
		"state":         {game: Game{Width: 2, Heaps: 1, Shape: set}},
		"state as last": {game: Game{Width: 2, Heaps: 1, Shape: shape.LastTake{}}},
		"any length":    {game: Game{Width: 1, Heaps: 1, AnyLength: true, Shape: set}},
		"rows":          {game: Game{Width: 1, Heaps: 1, Shape: shape.Rows{}}},
		"require":       {game: Game{Width: 1, Heaps: 1, Shape: set, Legal: func(Position) (bool, error) { return true, nil }}},
	} {
		shaped := c.game.Shaped()
		if (shaped.Shape != nil) != c.usable || c.usable && shaped.Width != c.width {
			t.Errorf("%s: got %+v", name, shaped)
		}
	}
}

func TestShapesThatBreakTheirTermsAreRefused(t *testing.T) {
	for _, s := range []shape.Shape{
		shape.Amounts{0, 1},
		shape.Amounts{2, 2},
		shape.Endless{},
		shape.Interval{Least: 3, Most: 2},
		shape.TakeAndBreak{Digits: []uint8{1, 7}},
		shape.TakeAndBreak{Digits: []uint8{0, 16}},
		shape.TakeAndBreak{Digits: []uint8{0, 7}, Repeat: 2},
		shape.Rays{Jumps: [][]int64{{0}}},
		shape.Rays{Rays: []shape.Ray{{First: []int64{1, 1}, Step: []int64{1}}}},
	} {
		if err := ValidateShape(s, 1); !errors.Is(err, ErrShape) {
			t.Errorf("%#v: got %v", s, err)
		}
	}
}
