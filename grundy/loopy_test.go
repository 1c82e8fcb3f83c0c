package grundy_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
)

// A digraph has, for each vertex, the vertices that each of its options leaves.
type digraph [][][]int64

// randomDigraph has splits, if it has any, only from its upper half to its lower one, which play never leaves.
func randomDigraph(random *rand.Rand, size int64, splits bool) digraph {
	d := make(digraph, size)
	for from := range size {
		reach := size
		if splits && from < size/2 {
			reach = size / 2
		}
		for range random.IntN(4) {
			option := []int64{random.Int64N(reach)}
			switch {
			case splits && from >= size/2 && random.IntN(3) == 0:
				option = []int64{random.Int64N(size / 2), random.Int64N(size / 2)}
			case random.IntN(2) == 0 && from > 0: // so that many values are finite
				option[0] = random.Int64N(min(from, reach))
			case random.IntN(12) == 0:
				option = nil
			}
			d[from] = append(d[from], option)
		}
	}
	return d
}

func (d digraph) game(misere bool) *grundy.Game {
	moves := func(p grundy.Position, to grundy.Moves) error {
		for _, option := range d[p[0]] {
			var parts []grundy.Position
			for _, vertex := range option {
				parts = append(parts, grundy.Position{vertex})
			}
			to.Split(parts...)
		}
		return nil
	}
	return &grundy.Game{Coordinates: []grundy.Coordinate{{Name: "n"}}, Moves: moves, Misere: misere, Loopy: true}
}

// after lists the sums that one move leaves. A negative vertex is a heap of Nim.
func (d digraph) after(sum []int64) (sums [][]int64) {
	for i, vertex := range sum {
		var options [][]int64
		if vertex >= 0 {
			options = d[vertex]
		} else {
			options = [][]int64{nil}
			for smaller := vertex + 1; smaller < 0; smaller++ {
				options = append(options, []int64{smaller})
			}
		}
		for _, option := range options {
			sums = append(sums, slices.Sorted(slices.Values(slices.Concat(sum[:i], option, sum[i+1:]))))
		}
	}
	return sums
}

// playOut decides a whole sum by the definition: round after round, until nothing changes.
func (d digraph) playOut(misere bool, sum ...int64) (grundy.Outcome, int64) {
	sums := [][]int64{slices.Sorted(slices.Values(sum))}
	numbers := map[string]int{fmt.Sprint(sums[0]): 0}
	var options [][]int
	for i := 0; i < len(sums); i++ {
		options = append(options, nil)
		for _, next := range d.after(sums[i]) {
			key := fmt.Sprint(next)
			if _, ok := numbers[key]; !ok {
				numbers[key] = len(sums)
				sums = append(sums, next)
			}
			options[i] = append(options[i], numbers[key])
		}
	}
	outcomes := slices.Repeat([]grundy.Outcome{grundy.Draw}, len(sums))
	for round, changed := int64(0), true; changed; round++ {
		before := slices.Clone(outcomes)
		for i, own := range options {
			switch {
			case slices.ContainsFunc(own, func(o int) bool { return before[o] == grundy.Loss }), misere && own == nil:
				outcomes[i] = grundy.Win
			case !slices.ContainsFunc(own, func(o int) bool { return before[o] != grundy.Win }):
				outcomes[i] = grundy.Loss
			}
		}
		if outcomes[0] != grundy.Draw {
			return outcomes[0], round
		}
		changed = !slices.Equal(before, outcomes)
	}
	return grundy.Draw, grundy.Unknown
}

// value is the Nim heap beside which a sum loses, or else ∞ of those beside which it wins.
func (d digraph) value(sum ...int64) string {
	const beyondAllValues = 8
	infinite := grundy.Infinite{}
	for heap := range int64(beyondAllValues) {
		beside := slices.DeleteFunc([]int64{-heap}, func(v int64) bool { return v == 0 })
		switch outcome, _ := d.playOut(false, slices.Concat(sum, beside)...); outcome {
		case grundy.Loss:
			return fmt.Sprint(heap)
		case grundy.Win:
			infinite.Finite = append(infinite.Finite, heap)
		}
	}
	return infinite.String()
}

func valueText(v grundy.Value) string {
	if v.Infinite != nil {
		return v.Infinite.String()
	}
	return fmt.Sprint(v.Grundy)
}

func partsOf(g *grundy.Game, sum []int64) (parts []grundy.Part) {
	for _, vertex := range sum {
		parts = append(parts, grundy.Part{Game: g, Position: grundy.Position{vertex}})
	}
	return parts
}

func tableOf(t *testing.T, g *grundy.Game, box grundy.Box, content grundy.Content, opt grundy.Options) *grundy.Table {
	t.Helper()
	table, err := grundy.Tabulate(t.Context(), g, box, content, opt)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestLoopyTablesAgreeWithPlayingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 1))
	for trial := range 300 {
		splits, misere := trial%3 == 0, trial%3 == 1
		d := randomDigraph(random, 4+random.Int64N(10), splits)
		g := d.game(misere)
		box := g.Box(int64(len(d)) - 1 - random.Int64N(3)) // so that some moves leave it
		values := tableOf(t, g, box, grundy.Values, grundy.Options{})
		outcomes := tableOf(t, g, box, grundy.Outcomes, grundy.Options{})
		for vertex := range box[0].Max + 1 {
			p := grundy.Position{vertex}
			outcome, remoteness := d.playOut(misere, vertex)
			value, _ := values.ValueAt(p)
			entry, _ := outcomes.At(p)
			if value.Outcome() != outcome || outcomes.Outcome(entry) != outcome {
				t.Fatalf("%v, misère %t: %d is %s, got %+v and %d", d, misere, vertex, outcome, value, entry)
			}
			if !misere && valueText(value) != d.value(vertex) {
				t.Fatalf("%v: %d has the value %s, got %s", d, vertex, d.value(vertex), valueText(value))
			}
			if splits {
				continue
			}
			got, _ := tableOf(t, g, box, grundy.Remoteness, grundy.Options{}).At(p)
			if max(got, grundy.Unknown) != remoteness {
				t.Fatalf("%v, misère %t: %d has the remoteness %d, got %d", d, misere, vertex, remoteness, got)
			}
		}
	}
}

// winsInTime follows every listed move and every answer to it, each with a new solver, and fails if play comes round.
func winsInTime(t *testing.T, d digraph, g *grundy.Game, sum []int64, isOnTheWay map[string]bool) {
	t.Helper()
	key := fmt.Sprint(sum)
	if onTheWay, isMet := isOnTheWay[key]; onTheWay {
		t.Fatalf("%v, misère %t: the winning moves come back to %v", d, g.Misere, sum)
	} else if isMet || len(sum) == 0 {
		return
	}
	isOnTheWay[key] = true
	s, err := grundy.NewSolver(grundy.Options{}).Solve(t.Context(), partsOf(g, sum), grundy.Question{MaxMoves: 99})
	if err != nil || s.Outcome() != grundy.Win || !s.Complete || len(s.Moves) == 0 && len(d.after(sum)) > 0 {
		t.Fatalf("%v, misère %t: %v should be won, got %+v, %v", d, g.Misere, sum, s, err)
	}
	for _, move := range s.Moves {
		for _, answer := range d.after(afterMove(sum, move)) {
			winsInTime(t, d, g, answer, isOnTheWay)
		}
	}
	isOnTheWay[key] = false
}

func afterMove(sum []int64, move grundy.Move) []int64 {
	after := slices.Concat(sum[:move.Part], sum[move.Part+1:])
	for _, p := range move.To {
		after = append(after, p[0])
	}
	slices.Sort(after)
	return after
}

func TestLoopySumsAgreeWithPlayingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 2))
	for trial := range 600 {
		splits, misere := trial%3 == 0, trial%3 == 1
		d := randomDigraph(random, 4+random.Int64N(6), splits)
		g := d.game(misere)
		sum := make([]int64, 1+random.IntN(3))
		for i := range sum {
			sum[i] = random.Int64N(int64(len(d)))
		}
		slices.Sort(sum)
		question := grundy.Question{MaxMoves: 99, Remoteness: !splits}
		s, err := grundy.NewSolver(grundy.Options{}).Solve(t.Context(), partsOf(g, sum), question)
		outcome, remoteness := d.playOut(misere, sum...)
		if err != nil || s.Outcome() != outcome || !splits && s.Remoteness != remoteness {
			t.Fatalf("%v, misère %t: %v is %s in %d, got %+v, %v", d, misere, sum, outcome, remoteness, s, err)
		}
		if !misere && len(sum) < 3 && valueText(s.Value) != d.value(sum...) {
			t.Fatalf("%v: %v has the value %s, got %s", d, sum, d.value(sum...), valueText(s.Value))
		}
		if outcome == grundy.Win {
			winsInTime(t, d, g, sum, map[string]bool{})
		}
		if outcome != grundy.Draw {
			continue
		}
		want, got := map[string]bool{}, map[string]bool{}
		for _, next := range d.after(sum) {
			if outcome, _ := d.playOut(misere, next...); outcome == grundy.Draw {
				want[fmt.Sprint(next)] = true
			}
		}
		for _, move := range s.Moves {
			got[fmt.Sprint(afterMove(sum, move))] = true
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%v, misère %t: the draw %v is kept by %v, got %v", d, misere, sum, want, got)
		}
	}
}

func TestLoopyCountsAgreeWithPlayingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 3))
	for trial := range 30 {
		d := randomDigraph(random, 6, false)
		g := d.game(false)
		sums := grundy.Sums{Parts: 3, Unordered: trial%2 == 0}
		want := map[grundy.Outcome]int64{}
		for code := range int64(6 * 6 * 6) {
			if sum := []int64{code / 36, code / 6 % 6, code % 6}; !sums.Unordered || slices.IsSorted(sum) {
				outcome, _ := d.playOut(false, sum...)
				want[outcome]++
			}
		}
		got, err := grundy.Count(t.Context(), g, g.Box(5), sums, grundy.Options{})
		if err != nil {
			t.Fatal(err)
		}
		counts := map[grundy.Outcome]*big.Int{
			grundy.Loss: got.Losing, grundy.Win: got.Winning, grundy.Draw: got.Drawn, grundy.Undecided: got.Undecided,
		}
		for outcome, count := range counts {
			if count.Int64() != want[outcome] {
				t.Fatalf("%v, %+v: got %+v, want %v", d, sums, got, want)
			}
		}
	}
}

// With little effort most of a large graph is never listed. What is then said must still be true.
func TestLittleEffortGivesOnlyWhatIsCertain(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 4))
	var known, unknown int
	for trial := range 60 {
		d := randomDigraph(random, 20_000, false)
		for from := range d {
			d[from] = append(d[from], []int64{random.Int64N(int64(len(d)))})[:len(d[from])+random.IntN(2)]
		}
		g := d.game(trial%2 == 0)
		content := grundy.Content(trial % 3)
		whole := tableOf(t, g, g.Box(int64(len(d))-1), content, grundy.Options{})
		box := grundy.Box{{Name: "n", Min: 15_000, Max: 15_200}}
		part := tableOf(t, g, box, content, grundy.Options{Steps: 30_000})
		for vertex := box[0].Min; vertex <= box[0].Max; vertex++ {
			p := grundy.Position{vertex}
			got, _ := part.ValueAt(p)
			want, _ := whole.ValueAt(p)
			entry, _ := part.At(p)
			wanted, _ := whole.At(p)
			if got.Undecided {
				unknown++
				continue
			}
			known++
			isWrongValue := entry >= 0 && entry != wanted || got.Infinite != nil && valueText(got) != valueText(want)
			if got.Outcome() != want.Outcome() || isWrongValue {
				t.Fatalf("trial %d, vertex %d: got %d, %+v, want %d, %+v", trial, vertex, entry, got, wanted, want)
			}
		}
	}
	if known < 1000 || unknown < 100 {
		t.Errorf("%d positions were decided and %d were not, which tests too little", known, unknown)
	}
}

func TestClimbingIsNeverCalledADraw(t *testing.T) {
	for name, step := range map[string]int64{"by one": 1, "beyond 64 bits": 1 << 60} {
		moves := func(p grundy.Position, to grundy.Moves) error {
			to.Run(2, []grundy.Position{{p[0] + 1}}, []grundy.Position{{step}})
			return nil
		}
		g := &grundy.Game{Coordinates: []grundy.Coordinate{{Name: "n"}}, Moves: moves, Loopy: true}
		got, err := grundy.Count(t.Context(), g, g.Box(9), grundy.Sums{}, grundy.Options{Steps: 1e6})
		if err != nil || got.Undecided.Int64() != 10 {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestLoopyRefusals(t *testing.T) {
	inCycle := digraph{{}, {{2}}, {{1, 1}}}
	outside := digraph{{}, {{1}, {0}}, {{1, 1}}}
	for _, test := range []struct {
		g       *grundy.Game
		content grundy.Content
		want    string
	}{
		{g: inCycle.game(false), content: grundy.Values, want: "splits 2, and play can return there"},
		{g: inCycle.game(false), content: grundy.Outcomes, want: "splits 2, and play can return there"},
		{g: outside.game(true), content: grundy.Values, want: "under misère play"},
		{g: outside.game(false), content: grundy.Remoteness, want: "remoteness of a sum"},
	} {
		_, err := grundy.Tabulate(t.Context(), test.g, test.g.Box(2), test.content, grundy.Options{})
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}
