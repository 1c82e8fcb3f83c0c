package discover_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/discover"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/rules"
)

const effort = 1e9

// A subject is a game as the prover gets it, and as the reference engine does.
type subject struct {
	*discover.Finder
	plain *rules.Game
}

func load(t *testing.T, text string) subject {
	t.Helper()
	rule, err := rules.Load(text)
	testkit.Must(t, err)
	g, err := rule.Game(rules.Settings{})
	testkit.Must(t, err)
	plain, err := rule.Game(rules.Settings{Reference: true})
	testkit.Must(t, err)
	internal := &game.Game{Width: len(g.Coordinates), Heaps: g.Heaps(), Misere: g.Misere, Unordered: g.Unordered}
	internal.Whole = g.Whole
	internal.Start = game.Position(g.Position())
	internal.HasLast = strings.Contains(text, "last")
	internal.HasFirst = strings.Contains(text, "first")
	read, err := prove.Read(internal)
	testkit.Must(t, err)
	solver := grundy.NewSolver(grundy.Options{})
	table := game.Table{At: func(p game.Position) (int64, error) { return value(t, solver, g, p), nil }}
	tabulate := func(game.Box, game.Content) (game.Table, error) { return table, nil }
	return subject{Finder: &discover.Finder{Rules: read, Game: internal, Meter: testkit.Meter(1), Tabulate: tabulate}, plain: plain}
}

// solve is nil for a position outside the game.
func solve(t *testing.T, solver *grundy.Solver, g *rules.Game, p game.Position, moves int) *grundy.Solution {
	part := grundy.Part{Game: g.Game, Position: grundy.Position(p)}
	solution, err := solver.Solve(t.Context(), []grundy.Part{part}, grundy.Question{MaxMoves: moves})
	if _, isOutside := errors.AsType[*grundy.IllegalError](err); isOutside {
		return nil
	}
	testkit.Must(t, err)
	return solution
}

func value(t *testing.T, solver *grundy.Solver, g *rules.Game, p game.Position) int64 {
	if solution := solve(t, solver, g, p, 0); solution != nil {
		return solution.Grundy
	}
	return game.Outside
}

type example struct {
	text string
	goal discover.Goal
}

func examples() []example {
	const wythoff = "position a, b; take (k, 0), (0, k), (k, k) for k in 1.."
	all := discover.Goal{All: true}
	return []example{
		{text: wythoff},
		{text: wythoff + "; play misere"},
		{text: wythoff + "; take (k, k + 1), (k + 1, k) for k in 1.."},
		{text: "position a, b unordered; take (k, k) for k in 1..; take (k, 0) for k in 1.. if a >= b", goal: discover.Goal{Value: 1}},
		{text: "position a, b; take (k, 0), (0, k) for k in 1..; take (k, k) for k in 1.. if gcd(a, b) > 1 and a > b", goal: all},
		{text: "first take 1..n - 1; take 1..2 * last"},
		{text: "take 1..n / 2; require n != 3"},
		{text: "take 1..; split i, n - i for i in 1..n - 1", goal: all},
		{text: "octal 0.B8", goal: all},
		{text: "octal 0.1(3)", goal: all},
		{text: "take powers(3); play misere", goal: all},
		{text: "stop if n == 0; move n - 1, n / 2", goal: all},
		{text: "state s = 1; take 1, 3; move (n, 0) if s == 1 and n > 0", goal: all},
		{text: "position s, c; require c <= s; move (s, c + t) for t in 1..3", goal: all},
	}
}

func eachLaw(t *testing.T, test func(t *testing.T, s subject, law *prove.Law, random *rand.Rand)) {
	for i, e := range examples() {
		t.Run(e.text, func(t *testing.T) {
			t.Parallel()
			s := load(t, e.text)
			law, err := s.Find(e.goal, effort)
			if strings.Contains(e.text, "gcd") { // a near miss: the values depend on what is not linear
				if err == nil {
					t.Fatal("the values are called proved")
				}
				return
			}
			testkit.Must(t, err)
			test(t, s, law, rand.New(rand.NewPCG(uint64(i), 1)))
		})
	}
}

func TestLawsAnswerAsTheReferenceDoes(t *testing.T) {
	const side, manyMoves = 14, 1000
	eachLaw(t, func(t *testing.T, s subject, law *prove.Law, _ *rand.Rand) {
		reference := grundy.NewSolver(grundy.Options{Reference: true})
		box := game.Box{Least: append(make(game.Position, s.Game.Heaps), s.Game.Start...)}
		box.Most = append(slices.Repeat(game.Position{side}, s.Game.Heaps), s.Game.Start...)
		var size, losing int64
		p := box.Start()
		for more := true; more; more = box.Next(p) {
			want := solve(t, reference, s.plain, p, manyMoves)
			got, err := law.At(p)
			if want == nil && got == game.Outside {
				continue
			}
			if err != nil || want == nil || got != want.Grundy && (law.Content() == game.Values || got != min(want.Grundy, 1)) {
				t.Fatalf("%v has the entry %d (%v), want %+v", p, got, err, want)
			}
			size++
			if got == 0 {
				losing++
			}
			testkit.Equal(t, fmt.Sprint("the moves from ", p), winningMoves(t, s, law, p), movesOf(want))
		}
		gotSize, _ := law.Size(prove.Pool{Box: box})
		gotLosing, _ := law.Count(prove.Pool{Box: box}, 0)
		if gotSize.Int64() != size || gotLosing.Int64() != losing {
			t.Errorf("%v of %v positions lose, want %d of %d", gotLosing, gotSize, losing, size)
		}
	})
}

func winningMoves(t *testing.T, s subject, law *prove.Law, p game.Position) (moves []string) {
	all, err := law.MovesTo(p, 0, math.MaxInt, func(parts []game.Position) {
		for i, part := range parts {
			s.Game.Arrange(part)
			parts[i] = s.Game.Shown(part)
		}
		game.SortSum(parts)
		moves = append(moves, fmt.Sprint(parts))
	})
	if !all || err != nil {
		t.Fatalf("the moves from %v are not all listed (%v)", p, err)
	}
	slices.Sort(moves)
	return slices.Compact(moves)
}

func movesOf(solution *grundy.Solution) (moves []string) {
	for _, move := range solution.Moves {
		moves = append(moves, fmt.Sprint(move.To))
	}
	slices.Sort(moves)
	return moves
}

// mutate changes one transition, or whether one state accepts.
func mutate(a *automaton.Algebra, d *automaton.DFA, random *rand.Rand) *automaton.DFA {
	next := slices.Clone(d.Next)
	accept := slices.Clone(d.Accept)
	if state := random.IntN(d.States()); random.IntN(4) == 0 {
		accept[state] = !accept[state]
	} else {
		next[random.IntN(len(next))] = random.Int32N(int32(d.States())+1) - 1
	}
	m := automaton.Machine{Tracks: d.Tracks, Start: []int32{0}, Accept: func(state []int32) bool { return accept[state[0]] }}
	m.Step = func(state []int32, letter int, target []int32) ([]int32, bool) {
		to := next[int(state[0])*d.Letters+letter]
		return append(target, to), to != automaton.Dead
	}
	return a.Build(m)
}

func TestMutatedAutomataAreRefuted(t *testing.T) {
	eachLaw(t, func(t *testing.T, s subject, law *prove.Law, random *rand.Rand) {
		right := law.Main().Automaton(law.Algebra)
		refuted := 0
		for range 12 {
			theory := s.In(&automaton.Algebra{System: law.System, Meter: s.Meter, MostCells: 1 << 17})
			mutant := mutate(theory.Algebra, right, random)
			var other *prove.Law
			if law.Graph != nil {
				other = theory.OfValues(logic.Given("mutant", mutant))
			} else {
				other = theory.OfSets(append(slices.Clone(law.Sets[:len(law.Sets)-1]), logic.Given("mutant", mutant)))
			}
			holds, err := other.Holds()
			if holds && !mutant.Equal(right) {
				t.Fatalf("%+v holds beside %+v", mutant, right)
			}
			if !holds && err == nil {
				refuted++
			}
		}
		if refuted < 3 {
			t.Errorf("only %d mutants are refuted", refuted)
		}
	})
}
