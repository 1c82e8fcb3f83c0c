package theorem

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/game/gametest"
	"github.com/sprague/sprague/grundy/internal/search"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/shape"
)

// wythoffAndNearMisses is Wythoff's game, and games that differ from it in one thing.
func wythoffAndNearMisses() []gametest.Sample {
	jump := gametest.Wythoff()
	jump.Jumps = [][]int64{{1, 2}}
	late := gametest.Wythoff()
	late.Rays[2].First = []int64{2, 2}
	twoRays := gametest.Wythoff()
	twoRays.Rays = twoRays.Rays[1:]
	var samples []gametest.Sample
	for _, moves := range []shape.Rays{gametest.Wythoff(), jump, late, twoRays} {
		samples = append(samples, gametest.Sample{Game: gametest.Rays(moves), Name: fmt.Sprint(moves)})
	}
	return samples
}

// Whatever game a theorem takes for its own, it must solve.
func TestTheoremsAgreeWithPlayingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	used := map[string]bool{}
	for trial := range 16 {
		samples := gametest.Samples(random)
		if trial < 2 {
			samples = append(samples, wythoffAndNearMisses()...)
		}
		for _, s := range samples {
			s.Misere = trial%2 == 1
			if theorem := For(s.Shaped(), testkit.Meter(1)); theorem != nil {
				used[theorem.Name()] = true
				checkTheorem(t, s, theorem)
			}
		}
	}
	if len(used) != len(all()) {
		t.Errorf("only these theorems met a game: %v", used)
	}
}

func checkTheorem(t *testing.T, s gametest.Sample, theorem Theorem) {
	player := gametest.NewPlayer(s.Game)
	content := theorem.Content()
	targets := []int64{0}
	if content == game.Values {
		targets = []int64{0, 1, 2, 3}
	}
	box := gametest.Box(s.Game, 24, false)
	p := box.Start()
	for more := true; more; more = box.Next(p) {
		if got, err := theorem.At(p); got != player.Entry(content, p) || err != nil {
			t.Fatalf("%s, misère %t: %v has %d (%v)", s.Name, s.Misere, p, got, err)
		}
		for _, of := range []game.Content{content, game.Outcomes} {
			if lawful, ok := theorem.(Lawful); ok && lawful.Law(of).Func().Eval(p...) != player.Entry(of, p) {
				t.Fatalf("%s: the law of content %d is wrong at %v", s.Name, of, p)
			}
		}
		for _, target := range targets {
			var got, want []game.Position
			for _, option := range player.Options(p) {
				if player.Entry(content, option[0]) == target {
					want = append(want, option[0])
				}
			}
			game.SortSum(want)
			testkit.Must(t, theorem.MovesTo(p, target, func(option game.Position) bool {
				got = append(got, option)
				return true
			}))
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("%s, misère %t: from %v to %d lead %v, want %v", s.Name, s.Misere, p, target, got, want)
			}
		}
	}
}

func entries(t *testing.T, g *game.Game, content game.Content, heaps int64) []int64 {
	e := search.New(g, testkit.Meter(1))
	var all []int64
	for heap := range heaps {
		entry, err := e.Value(game.Position{heap})
		testkit.Must(t, err)
		if content == game.Outcomes {
			entry = min(entry, 1)
		}
		all = append(all, entry)
	}
	return all
}

// isLeast reports whether a period holds to the end, and no shorter or earlier one does.
func isLeast(p Period, terms []int64) bool {
	end := int64(len(terms)) - 1
	holds := func(length, from int64) bool {
		for n := from; n+length <= end; n++ {
			if terms[n+length]-terms[n] != terms[end]-terms[end-length] {
				return false
			}
		}
		return true
	}
	for shorter := int64(1); shorter < p.Length; shorter++ {
		if holds(shorter, p.Preperiod) {
			return false
		}
	}
	startsEarlier := p.Preperiod > 0 && holds(p.Length, p.Preperiod-1)
	return holds(p.Length, p.Preperiod) && terms[end]-terms[end-p.Length] == p.Saltus && !startsEarlier
}

func TestIntervalKnowsItsPeriodAndCounts(t *testing.T) {
	const heaps = 80
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 200 {
		least := 1 + random.Int64N(5)
		g := gametest.Interval(least, (least+random.Int64N(9))*int64(min(trial%3, 1)))
		g.Misere = random.IntN(2) == 0
		content := game.Content(random.IntN(2))
		terms := entries(t, g, content, heaps)
		theorem := For(g, testkit.Meter(1))
		if period, err := theorem.(Periodic).Period(content); err != nil || !isLeast(period, terms) {
			t.Fatalf("%v, misère %t, content %d: got %+v (%v)", g.Shape, g.Misere, content, period, err)
		}
		from := random.Int64N(heaps)
		counts, err := theorem.(Counter).Counts(from, heaps-1, content)
		testkit.Must(t, err)
		for _, entry := range terms[from:] {
			counts[entry]--
		}
		if slices.ContainsFunc(counts, func(left int64) bool { return left != 0 }) {
			t.Fatalf("%v, misère %t: from %d the counts are off by %v", g.Shape, g.Misere, from, counts)
		}
	}
}

func TestTheoremsReachTheLargestHeap(t *testing.T) {
	const top = math.MaxInt64
	// Every Fibonacci number loses Fibonacci nim, and every second pair of them Wythoff's game.
	const f90, f91, f92 = 2880067194370816120, 4660046610375530309, 7540113804746346429
	for _, c := range []struct {
		game *game.Game
		p    game.Position
		want int64
	}{
		{game: gametest.Interval(top/2+1, top), p: game.Position{top}, want: 1},
		{game: gametest.Interval(1, 0), p: game.Position{top}, want: top},
		{game: gametest.LastTake(2, 0), p: game.Position{f92, 0}, want: 0},
		{game: gametest.LastTake(2, 0), p: game.Position{top, 0}, want: 1},
		{game: gametest.Rays(gametest.Wythoff()), p: game.Position{f90, f91}, want: 0},
		{game: gametest.Rays(gametest.Wythoff()), p: game.Position{f91, f92}, want: 1},
		{game: gametest.Rays(gametest.Wythoff()), p: game.Position{top, top}, want: 1},
	} {
		if got, err := For(c.game, testkit.Meter(1)).At(c.p); got != c.want || err != nil {
			t.Errorf("%v: got %d (%v), want %d", c.p, got, err, c.want)
		}
	}
}

// A bound must prove only what lasts, at the very first heap at which it does.
func TestBoundsProveWhatLasts(t *testing.T) {
	const heaps = 300
	random := rand.New(rand.NewPCG(3, 3))
	proofs := map[int]int{}
	for trial := range 60 {
		for _, s := range gametest.Samples(random) {
			s.Misere = trial%4 == 0
			bound, ok := BoundFor(s.Shaped())
			if !ok {
				continue
			}
			terms := entries(t, s.Game, game.Values, heaps)
			values := cells.Array{U32: []uint32{}}
			for _, term := range terms[:heaps/3] {
				values.U32 = append(values.U32, uint32(term))
				if period, proved := bound.Test(&values); proved {
					if !isLeast(period, terms) {
						t.Fatalf("%s: %d heaps prove %+v, which is wrong", s.Name, values.Len(), period)
					}
					proofs[bound.Parts]++
					break
				}
			}
		}
	}
	if proofs[1] < 30 || proofs[2] < 15 {
		t.Errorf("too few periods were proved: %v", proofs)
	}
}

func TestFergusonsSwap(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	swapped := 0
	for range 10 {
		for _, s := range gametest.Samples(random) {
			if !IsSubtraction(s.Shaped()) {
				continue
			}
			swapped++
			want := entries(t, s.Game, game.Values, 100)
			for heap, normal := range want {
				want[heap] = MisereSwap(normal)
			}
			s.Misere = true
			testkit.Equal(t, s.Name, entries(t, s.Game, game.Values, 100), want)
		}
	}
	if swapped == 0 {
		t.Error("no game was a subtraction game")
	}
}
