package request

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
)

// These tests ask at the edges: after the first move, with a last take, near 2^63, and
// in every format. Whatever is not refused must be right, and must be written whole.

func pick[T string | int64](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

// edgeRule is a random rule of one heap, with the words that a position of it may have.
func edgeRule(random *rand.Rand) (rule, state string) {
	least := 1 + random.IntN(4)
	rule = pick(random,
		fmt.Sprintf("take %d..%d", least, least+random.IntN(6)),
		fmt.Sprintf("take %d..", least),
		fmt.Sprintf("take %d, %d", least, 6+random.IntN(6)),
		fmt.Sprintf("take %d..%d", least, math.MaxInt64-random.Int64N(3)),
		fmt.Sprintf("take %d..%d", math.MaxInt64/2+random.Int64N(3), math.MaxInt64),
		fmt.Sprintf("take 1..%d*last", least),
		pick(random, "octal 0.77", "octal 0.07", "octal 0.F", "take squares", "take 1..n/2", "move n/2, n/3; stop if n == 0"),
	)
	if strings.Contains(rule, "last") {
		return "first take 1..n-1; " + rule, pick(random, "", "last=1", "last=3 first=0", "first=0", "last=9223372036854775807")
	}
	if random.IntN(2) == 0 {
		return rule, ""
	}
	first := pick(random, "take 1", "take 2, 3", "take 1..n-1", "split 1, n-2", "move n/2 if n > 0")
	return "first " + first + "; " + rule, pick(random, "", "first=0")
}

func edgeHeap(random *rand.Rand) int64 {
	return pick[int64](random, 0, 1<<31, 1<<32, 1<<62, math.MaxInt64-7) + random.Int64N(8)
}

func edgeRequest(random *rand.Rand) Request {
	return Request{Steps: 100_000, Memory: 1 << 24, Misere: random.IntN(4) == 0}
}

// isRefusal reports whether an error is a limit, or the overflow of a move such as 2*last.
func isRefusal(err error) bool {
	return isLimit(err) || err != nil && strings.Contains(err.Error(), "overflow: the result is too large")
}

func TestSolutionsAtTheEdges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	q := SolveQuestion{Question: grundy.Question{MaxMoves: 3}}
	var far, compared int
	for range 1500 {
		r := edgeRequest(random)
		rule, state := edgeRule(random)
		heap := pick(random, edgeHeap(random), random.Int64N(12))
		sum := fmt.Sprint(heap, " ", state)
		name := fmt.Sprintf("%s at %s, misère %t", rule, sum, r.Misere)
		got, err := solve(t, r, rule, q, sum)
		if isRefusal(err) {
			continue
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		checkWritten(t, name, got)
		if heap >= 12 {
			far++
			checkMovesWin(t, name, r, got)
			continue
		}
		compared++
		r.Reference = true
		r.Steps = 0
		want, err := solve(t, r, rule, q, sum)
		if isRefusal(err) { // a kernel need not work out a limit that is beyond the heap
			continue
		}
		if err != nil || fmt.Sprint(got.Answer.Grundy, got.Answer.Moves) != fmt.Sprint(want.Answer.Grundy, want.Answer.Moves) {
			t.Fatalf("%s: got %+v, want %+v (%v)", name, got.Answer, want.Answer, err)
		}
	}
	if far < 100 || compared < 300 {
		t.Errorf("only %d far positions were answered, and %d compared", far, compared)
	}
}

func checkWritten(t *testing.T, name string, s Solution) {
	for _, opt := range []reports.SolutionOptions{{Format: reports.JSON}, {}, {OneLine: true}} {
		var out bytes.Buffer
		err := reports.WriteSolution(&out, s.Sum, s.Answer, opt)
		if err != nil || out.Len() == 0 || opt.Format == reports.JSON && !json.Valid(out.Bytes()) {
			t.Fatalf("%s: wrote %q (%v)", name, &out, err)
		}
	}
}

// checkMovesWin solves what each winning move leaves.
func checkMovesWin(t *testing.T, name string, r Request, s Solution) {
	g := s.Sum[0].Game
	for _, move := range s.Answer.Moves {
		var after []grundy.Part
		for _, p := range move.To {
			whole := make(grundy.Position, len(g.Coordinates)) // the first move has been made
			copy(whole, p)
			if len(p) == 0 || p[0] >= move.From[0] {
				t.Fatalf("%s: %v is no move", name, move)
			}
			after = append(after, grundy.Part{Game: g, Position: whole})
		}
		left, err := grundy.NewSolver(r.options()).Solve(t.Context(), after, grundy.Question{})
		if !isRefusal(err) && (err != nil || !left.Losing) {
			t.Fatalf("%s: %v does not win (%v)", name, move, err)
		}
	}
}

func TestRangesAtTheEdges(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	answered := 0
	for range 600 {
		r := edgeRequest(random)
		rule, state := edgeRule(random)
		end := pick[int64](random, 1<<62, math.MaxInt64-7, 12) + random.Int64N(8)
		start := end - random.Int64N(6)
		r.Ranges = append(strings.Fields(state), fmt.Sprintf("n=%d..%d", start, end))
		name := fmt.Sprintf("%s on %v, misère %t", rule, r.Ranges, r.Misere)
		g := mustGame(t, r, rule)
		table, err := r.Table(t.Context(), g, TableQuestion{Losing: random.IntN(2) == 0})
		if isRefusal(err) {
			continue
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		answered++
		for _, table.Options.Format = range reports.TableFormats() {
			var out bytes.Buffer
			err := reports.WriteTable(&out, table.Entries, table.Options)
			if err != nil && table.Options.Format != reports.BFile || table.Options.Format == reports.JSON && !json.Valid(out.Bytes()) {
				t.Fatalf("%s as %s: wrote %q (%v)", name, table.Options.Format, &out, err)
			}
		}
		var losing int64
		err = table.Entries.EachLosing(func(grundy.Position) bool {
			losing++
			return true
		})
		count, countErr := r.Count(t.Context(), g, CountQuestion{})
		if err != nil || !isRefusal(countErr) && (countErr != nil || count.Tally.Losing.Int64() != losing) {
			t.Fatalf("%s: counted %+v (%v), want %d (%v)", name, count, countErr, losing, err)
		}
	}
	if answered < 200 {
		t.Errorf("only %d tables were made", answered)
	}
}

// In Nim, two heaps lose exactly if they are equal.
func TestCountsUpToTheLargestHeap(t *testing.T) {
	for _, end := range []int64{1 << 62, math.MaxInt64 - 1, math.MaxInt64} {
		r := Request{Ranges: []string{fmt.Sprintf("n=1..%d", end)}}
		count, err := r.Count(t.Context(), mustGame(t, r, "nim"), CountQuestion{Sums: grundy.Sums{Parts: 2}})
		refused := end == math.MaxInt64 && isRefusal(err)
		if !refused && (err != nil || count.Tally.Losing.Cmp(big.NewInt(end)) != 0) {
			t.Errorf("to %d: got %+v (%v)", end, count, err)
		}
	}
}

func TestAnOpeningOfFewOptionsIsSolvedAtAnySize(t *testing.T) {
	q := SolveQuestion{Question: grundy.Question{MaxMoves: 1}}
	for rule, want := range map[string]int64{
		"take 1..; first take 1":           0,
		"take 1..; first take 1, n":        1,
		"take 1, 3, 4; first take 1..n-1":  4,
		"take 1..; first split n/2, n/2":   1,
		"take 1..3; first take 1, 2, 3, 4": 4,
	} {
		got, err := solve(t, Request{Steps: 100_000}, rule, q, "1e18")
		if err != nil || got.Answer.Grundy != want || (len(got.Answer.Moves) == 0) != (want == 0) {
			t.Errorf("%s: got %+v (%v), want the value %d", rule, got.Answer, err, want)
		}
	}
}
