package grundy_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// naive plays whole sums out, with no theory at all.
type naive struct {
	misere  bool
	lengths map[string]int64
}

type optionList [][]grundy.Position

func (l *optionList) To(p grundy.Position) { l.Split(p) }

func (l *optionList) Split(parts ...grundy.Position) {
	option := []grundy.Position{}
	for _, p := range parts {
		option = append(option, slices.Clone(p))
	}
	*l = append(*l, option)
}

func (l *optionList) Run(count int64, first, step []grundy.Position) {
	for i := range count {
		l.Split(first...)
		for j, p := range (*l)[len(*l)-1] {
			for c := range p {
				p[c] += i * step[j][c]
			}
		}
	}
}

func (n *naive) moves(t *testing.T, sum []grundy.Part, visit func(part int, to []grundy.Position, after []grundy.Part)) {
	for i, part := range sum {
		var options optionList
		if err := part.Game.Moves(part.Position, &options); err != nil {
			t.Fatal(err)
		}
		for _, option := range options {
			after := slices.Concat(sum[:i], sum[i+1:])
			for _, p := range option {
				if part.Game.Unordered {
					slices.Sort(p)
				}
				after = append(after, grundy.Part{Game: part.Game, Position: p})
			}
			visit(i, option, after)
		}
	}
}

func (n *naive) loses(length int64) bool { return (length%2 == 1) == n.misere }

func (n *naive) remoteness(t *testing.T, sum []grundy.Part) int64 {
	var words []string
	for _, part := range sum {
		words = append(words, fmt.Sprintf("%p%v", part.Game, part.Position))
	}
	slices.Sort(words)
	key := strings.Join(words, "")
	length, known := n.lengths[key]
	if !known {
		n.moves(t, sum, func(_ int, _ []grundy.Position, after []grundy.Part) {
			r := n.remoteness(t, after)
			winning := length > 0 && !n.loses(length)
			quickerWin := n.loses(r) && (!winning || r < length)
			slowerLoss := !winning && r >= length
			if quickerWin || slowerLoss {
				length = r + 1
			}
		})
		n.lengths[key] = length
	}
	return length
}

func TestSumsAgreeWithPlayingThemOut(t *testing.T) {
	eachRule(t, 6, func(t *testing.T, _ family, text string, random *rand.Rand) {
		misere := random.IntN(2) == 0
		var fast, plain []grundy.Part
		for _, text := range []string{text, []string{"nim", "kayles", "take 2, 3", text}[random.IntN(4)], "bash"}[:1+random.IntN(3)] {
			g := game(t, text, rules.Settings{Misere: misere})
			heaps := make([]int64, g.Heaps())
			for c := range heaps {
				heaps[c] = random.Int64N(int64(10 / len(heaps)))
			}
			fast = append(fast, grundy.Part{Game: g, Position: g.Position(heaps...)})
			plain = append(plain, grundy.Part{Game: game(t, text, rules.Settings{Reference: true}), Position: g.Position(heaps...)})
		}
		n, wins := &naive{misere, map[string]int64{}}, map[string]bool{}
		n.moves(t, plain, func(part int, to []grundy.Position, after []grundy.Part) {
			if n.loses(n.remoteness(t, after)) {
				for i := range to {
					if c := plain[part].Game.Coordinates; c[len(c)-1].Role == grundy.First {
						to[i] = to[i][:len(c)-1]
					}
				}
				slices.SortFunc(to, func(a, b grundy.Position) int { return slices.Compare(b, a) })
				wins[fmt.Sprint(part, to)] = true
			}
		})
		got := must(grundy.NewSolver(grundy.Options{}).Solve(t.Context(), fast, grundy.Question{MaxMoves: 1000, Remoteness: true}))(t)
		if want := n.remoteness(t, plain); got.Losing != n.loses(want) || got.Remoteness != want || len(got.Moves) != len(wins) || !got.Complete {
			t.Fatalf("%v, misère %t: got %+v, want remoteness %d and the moves %v", plain, misere, got, want, wins)
		}
		for _, m := range got.Moves {
			if !wins[fmt.Sprint(m.Part, m.To)] {
				t.Errorf("%v does not win", m)
			}
		}
	})
}

// With few steps allowed, a solver must use its theorems on small positions.
func TestTheoremsAgreeWithTheReference(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, text := range []string{
		"position a, b; take (k, 0), (0, k), (k, k) for k in 1..", "take 3..11", "take 4..", "take 5", "0.77", "0.137", "take 1, 4, 10",
		"first take 1..n-1; take 1..last", "first take 1..n-1; take 1..2*last", "first take 1..n/3; take 1..7*last", "first take 1, 2; octal 0.77",
	} {
		fast, plain := game(t, text, rules.Settings{}), game(t, text, rules.Settings{Reference: true})
		theorems, reference, proved := grundy.NewSolver(grundy.Options{Steps: 30_000}), grundy.NewSolver(grundy.Options{Reference: true}), 0
		for range 40 {
			heaps := []int64{100 + random.Int64N(60), 100 + random.Int64N(60)}[:fast.Heaps()]
			if len(fast.Coordinates) == 3 {
				heaps[0] += 500
			} else if len(heaps) == 1 {
				heaps[0] += 900
			}
			q := grundy.Question{MaxMoves: 5}
			got := must(theorems.Solve(t.Context(), []grundy.Part{{Game: fast, Position: fast.Position(heaps...)}}, q))(t)
			want := must(reference.Solve(t.Context(), []grundy.Part{{Game: plain, Position: plain.Position(heaps...)}}, q))(t)
			if got.Losing != want.Losing || fmt.Sprint(got.Moves, got.Complete) != fmt.Sprint(want.Moves, want.Complete) {
				t.Fatalf("%s at %v: got %+v, want %+v", text, heaps, got, want)
			} else if got.Basis == grundy.Proved {
				proved++
			}
		}
		if proved == 0 {
			t.Errorf("%s: no theorem was used", text)
		}
	}
}

func TestAnOpeningMayAskTheShapeOfLaterMoves(t *testing.T) {
	for _, text := range []string{"first take 1, 2; take squares", "first take 1, 3; take 1..n/2"} {
		g := game(t, text, rules.Settings{})
		want := must(grundy.Tabulate(t.Context(), g, g.Box(30), grundy.Values, grundy.Options{Reference: true}))(t)
		for n := range int64(31) {
			got := must(grundy.NewSolver(grundy.Options{}).Solve(t.Context(), []grundy.Part{{Game: g, Position: g.Position(n)}}, grundy.Question{}))(t)
			if got.Grundy != must(want.At(grundy.Position{n}))(t) {
				t.Errorf("%s gives %d the value %d", text, n, got.Grundy)
			}
		}
	}
}

func TestCountsAgreeWithSolvingEachSum(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, text := range []string{"nim", "take 2..5", "take 3..", "take 1, 3, 4", "take squares", "kayles", "0.(7)", "mark"} {
		for range 8 {
			g, lo := game(t, text, rules.Settings{Misere: random.IntN(3) == 0}), random.Int64N(5)
			hi := lo + random.Int64N(7)
			if !g.Misere {
				lo += random.Int64N(400)
				hi = lo + random.Int64N(12)
			}
			sums, solver := grundy.Sums{Parts: 1 + random.Int64N(3), Unordered: random.IntN(2) == 0}, grundy.NewSolver(grundy.Options{})
			var all, losing int64
			var extend func(sum []grundy.Part, from int64)
			extend = func(sum []grundy.Part, from int64) {
				if int64(len(sum)) == sums.Parts {
					all++
					if must(solver.Solve(t.Context(), sum, grundy.Question{}))(t).Losing {
						losing++
					}
					return
				}
				for n := from; n <= hi; n++ {
					least := lo
					if sums.Unordered {
						least = n
					}
					extend(append(sum, grundy.Part{Game: g, Position: grundy.Position{n}}), least)
				}
			}
			extend(nil, lo)
			if random.IntN(3) == 0 {
				const modulus = 6
				sums.Modulus = big.NewInt(modulus)
				all %= modulus
				losing %= modulus
			}
			got := must(grundy.Count(t.Context(), g, grundy.Box{{Name: "n", Min: lo, Max: hi}}, sums, grundy.Options{}))(t)
			if got.Positions.Int64() != all || got.Losing.Int64() != losing {
				t.Errorf("%s, misère %t, %d..%d, %+v: got %v of %v, want %d of %d", text, g.Misere, lo, hi, sums, got.Losing, got.Positions, losing, all)
			}
		}
	}
}

func TestSortedCounts(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, text := range []string{"wythoff", "euclid", "position a, b, c unordered; take (k, 0, 0), (k, k, 0) for k in 1.."} {
		for range 12 {
			g, sums := game(t, text, rules.Settings{Misere: random.IntN(3) == 0}), grundy.Sums{Parts: 1 + random.Int64N(2), Sorted: true}
			box := g.Box(0)
			for c := range box {
				box[c].Min = random.Int64N(2)
				box[c].Max = box[c].Min + random.Int64N(3)
			}
			var pool []grundy.Part
			err := must(grundy.Tabulate(t.Context(), g, box, grundy.Values, grundy.Options{}))(t).Each(func(p grundy.Position, _ int64) bool {
				if slices.IsSorted(p) {
					pool = append(pool, grundy.Part{Game: g, Position: slices.Clone(p)})
				}
				return true
			})
			var all, losing int64
			solver := grundy.NewSolver(grundy.Options{})
			seconds := pool
			if sums.Parts == 1 {
				seconds = []grundy.Part{{}} // which is left out of the sum
			}
			for _, first := range pool {
				for _, second := range seconds {
					all++
					if must(solver.Solve(t.Context(), []grundy.Part{first, second}[:sums.Parts], grundy.Question{}))(t).Losing {
						losing++
					}
				}
			}
			if got := must(grundy.Count(t.Context(), g, box, sums, grundy.Options{}))(t); err != nil || got.Positions.Int64() != all || got.Losing.Int64() != losing {
				t.Errorf("%s, misère %t, %v, %+v: got %v of %v, want %d of %d (%v)", text, g.Misere, box, sums, got.Losing, got.Positions, losing, all, err)
			}
		}
	}
}

func TestCatalogClaimsHold(t *testing.T) {
	for _, name := range rules.Catalog() {
		g := game(t, name, rules.Settings{})
		v := must(grundy.Check(t.Context(), g, g.DefaultBox(300), grundy.Options{Effort: 20_000_000}))(t)
		if v.Counterexample != nil || g.About == "" || v.Positions == 0 && (g.Claim.Grundy != nil || g.Claim.Losing != nil) {
			t.Errorf("%s: %+v, about %q", name, v, g.About)
		}
	}
}
