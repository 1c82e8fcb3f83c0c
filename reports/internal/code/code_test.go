package code_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/code"
)

func source(a *study.Analysis, language string) (string, error) {
	dialect, err := code.DialectOf(language)
	if err != nil {
		return "", err
	}
	return dialect.Source(a)
}

// checkInEachLanguage prints the analysis, and runs the queries on its code.
func checkInEachLanguage(t *testing.T, a *study.Analysis, queries []query) {
	for _, language := range code.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			text, err := source(a, language)
			must(t, err)
			answers := run(t, language, text, queries)
			if len(answers) != len(queries) {
				t.Fatalf("%d queries got the answers %v", len(queries), answers)
			}
			for i, q := range queries {
				if answers[i] != fmt.Sprint(q.want) {
					t.Fatalf("%s at %v is %s, want %d, in\n%s", q.function, q.at, answers[i], q.want, text)
				}
			}
		})
	}
}

// The solver answers by tables, theorems and the catalog's claims, not by laws.
func TestCodeAgreesWithTheSolver(t *testing.T) {
	const values, outcomesOnly = true, false
	for game, hasValues := range map[string]bool{
		"kayles": values, "lasker": values, "at-most-half": values, "ruler": values,
		"position a, b; take (1.., 0), (0, 1..); claim grundy(a, b) = a xor b": values,
		"fibonacci-nim": outcomesOnly, "wythoff": outcomesOnly, "fraenkel-wythoff": outcomesOnly,
		"euclid": outcomesOnly, "kiki": outcomesOnly,
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			g := load(t, game)
			box := g.Box(5000)
			if g.Heaps() == 2 {
				box = g.Box(150)
			}
			a, err := study.Analyze(t.Context(), g, box, grundy.Options{Effort: 20_000_000})
			must(t, err)
			solver := grundy.NewSolver(grundy.Options{})
			var queries []query
			for _, p := range smallAndHuge(g.Heaps()) {
				parts := []grundy.Part{{Game: g, Position: g.Position(p...)}}
				s, err := solver.Solve(t.Context(), parts, grundy.Question{})
				must(t, err)
				queries = append(queries, query{function: "losing", at: p, want: bit(s.Losing)})
				if hasValues {
					queries = append(queries, query{function: "grundy", at: p, want: s.Grundy})
				}
			}
			checkInEachLanguage(t, a, queries)
		})
	}
}

func smallAndHuge(heaps int) []grundy.Position {
	const lower, upper = 259695496911122585, 420196140727489673 // Fibonacci numbers
	random := rand.New(rand.NewPCG(1, 2))
	var positions []grundy.Position
	add := func(both ...int64) { positions = append(positions, both[:heaps]) }
	for i := range int64(40) {
		add(1+i%12, 1+i/5)
	}
	for range 14 {
		add(random.Int64N(formula.Reach), random.Int64N(formula.Reach))
	}
	for i := range int64(6) {
		add(lower-i%2, upper+i%3-1)
	}
	return positions
}

func number(x int64) *formula.Expr { return &formula.Expr{Op: "number", Value: x} }

func argument(i int64) *formula.Expr { return &formula.Expr{Op: "argument", Value: i} }

func apply(op string, args ...*formula.Expr) *formula.Expr { return &formula.Expr{Op: op, Args: args} }

// withLaw is an analysis of a game of the heaps k and x that has the given law.
func withLaw(t *testing.T, f formula.Func) *study.Analysis {
	g := load(t, "position k, x; take (1, 1)")
	found := &study.Finding{Text: "A law.", Formula: "Its formula.", Law: f}
	return &study.Analysis{Table: &grundy.Table{Game: g, Box: g.Box(9)}, Grundy: found, Losing: found}
}

// The first argument chooses an operator. The second is called x, as are the
// helpers' own variables, which must not hide it.
func TestEachOperatorMeansTheSameInEachLanguage(t *testing.T) {
	k, x := argument(0), argument(1)
	table := []int64{2, 3, 5, 700}
	exprs := []*formula.Expr{
		apply("abs", apply("-", number(9), apply("-", x, number(-4)))),
		apply("popcount", x),
		apply("bitlen", x),
		apply("+", number(1), apply("side", apply("-", x, number(8)), number(5), number(2))),
		apply("+", number(1), apply("side", apply("-", number(0), x), number(-2), number(9))),
		apply("self", number(1), apply("/", x, number(3))),
		{Op: "at", Args: []*formula.Expr{apply("%", x, number(4))}, Table: table},
		{Op: "call", Args: []*formula.Expr{x, x, number(0)}, Func: formula.Func{
			{If: apply("==", k, number(0)), Then: apply("max", x, argument(2))},
			{Then: apply("self", apply("/", k, number(5)), number(2), apply("+", argument(2), number(1)))},
		}},
		{Op: "rank", Args: []*formula.Expr{apply("-", x, number(1))}, Table: table},
	}
	for _, op := range strings.Fields("+ * / % xor & | min max valuation digitsum gcd nimmul") {
		exprs = append(exprs, apply(op, x, number(6)))
	}
	exprs = append(exprs, apply("isqrt", x), apply("nimmul", apply("%", x, number(1<<31)), apply("/", x, number(1<<29))))
	for _, op := range strings.Fields("leastfactor factors distinctfactors primecount") {
		exprs = append(exprs, apply(op, apply("%", x, number(1_000_003))))
	}
	var f formula.Func
	for i, e := range exprs {
		chosen := apply("and", apply("==", k, number(int64(i))), apply("!=", x, number(1)))
		f = append(f, formula.Case{If: chosen, Then: e})
	}
	f = append(f, formula.Case{If: apply("<=", k, number(2)), Then: number(7)}, formula.Case{Then: k})

	program, err := f.Compile()
	must(t, err)
	var queries []query
	for i := range exprs {
		for _, value := range []int64{0, 1, 4, 6, 15, 16, 701, formula.Reach - 1} {
			p := grundy.Position{int64(i), value}
			want, err := program.Eval(p...)
			must(t, err)
			queries = append(queries, query{function: "grundy", at: p, want: want})
		}
	}
	checkInEachLanguage(t, withLaw(t, f), queries)
}

func TestALoopGoesFurtherThanCallsMayNest(t *testing.T) {
	k, x := argument(0), argument(1)
	f := formula.Func{{If: apply("<", k, x), Then: k}, {Then: apply("again", apply("-", k, x), x)}}
	checkInEachLanguage(t, withLaw(t, f), []query{{function: "grundy", at: grundy.Position{9005, 3}, want: 2}})
}

// The first heap chooses an operator.
func TestEachOperatorOnListsMeansTheSameInEachLanguage(t *testing.T) {
	heaps := apply("list")
	indexed := func(op string, index int64, list *formula.Expr) *formula.Expr {
		return &formula.Expr{Op: op, Args: []*formula.Expr{list}, Value: index}
	}
	weighted := func(list *formula.Expr) *formula.Expr {
		return apply("sum", apply("each", list, apply("*", apply("member"), apply("place"))))
	}
	exprs := []*formula.Expr{
		apply("count", heaps, apply("largest", heaps)), apply("columns", heaps, number(3)), indexed("item", 3, heaps),
		weighted(indexed("alternate", 1, heaps)), weighted(apply("gaps", apply("sorted", heaps))),
		weighted(apply("reversed", heaps)), apply("least", apply("nonzero", heaps)),
		apply("nimsum", apply("each", heaps, apply("popcount", apply("bitlen", apply("member"))))),
	}
	for _, op := range strings.Fields("size nimsum least largest unpaired") {
		exprs = append(exprs, apply(op, heaps))
	}
	var f formula.Func
	for i, e := range exprs {
		f = append(f, formula.Case{If: apply("==", indexed("item", 0, heaps), number(int64(i))), Then: e})
	}
	f[len(f)-1].If = nil
	program, err := f.Compile()
	must(t, err)
	var queries []query
	for i := range exprs {
		for _, rest := range [][]int64{{}, {0}, {7, 0, 7, 3}, {1e15, 5, 1e15, 5, 2}} {
			p := append(grundy.Position{int64(i)}, rest...)
			want, err := program.EvalList(p)
			must(t, err)
			queries = append(queries, query{function: "grundy", at: p, isList: true, want: want})
		}
	}
	a := withLaw(t, f)
	a.AnyLength = true
	checkInEachLanguage(t, a, queries)
}

func TestAGamesNameStaysInsideItsComment(t *testing.T) {
	a := withLaw(t, formula.Func{{Then: argument(1)}})
	a.Table.Game.Name = "coding: none\nbroken( \ufeff"
	a.Grundy.Text = "ends in a trigraph ??/"
	a.Grundy.Formula = `ends in a backslash \`
	checkInEachLanguage(t, a, []query{{function: "grundy", at: grundy.Position{1, 2}, want: 2}})
}

func TestAMalformedLawIsAnError(t *testing.T) {
	for want, e := range map[string]*formula.Expr{
		"not an operator":    apply("cube", argument(0)),
		"needs 2":            apply("min", argument(0)),
		"reads argument 2":   apply("abs", argument(2)),
		"passes 3 arguments": apply("self", number(1), number(2), number(3)),
	} {
		for _, language := range code.Languages() {
			_, err := source(withLaw(t, formula.Func{{Then: e}}), language)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", language, err, want)
			}
		}
	}
}

// The solver reads the prover's own automaton, and the table none.
func TestAnAutomatonAsCodeAgreesWithTheTableAndTheSolver(t *testing.T) {
	const wythoff = "position a, b; take (k, k), (k, 0), (0, k) for k in 1.."
	for _, game := range []string{
		wythoff + "; stop if a + b <= 2",
		"position a, b; take (1, 0), (0, 2), (1, 1)",
		"position a, b; take (1.., 0), (0, 1..); stop if a + b <= 6",
		"move n - 1, n / 3, n - 5 if n > 4",
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			g := load(t, game)
			a, err := study.Analyze(t.Context(), g, g.Box(20), grundy.Options{})
			must(t, err)
			if found := cmp.Or(a.Grundy, a.Losing); found == nil || found.Kind != "automaton" {
				t.Fatalf("found %+v", found)
			}
			var queries []query
			ask := func(p grundy.Position, losing bool, value int64) {
				queries = append(queries, query{function: "losing", at: slices.Clone(p), want: bit(losing)})
				if a.Grundy != nil {
					queries = append(queries, query{function: "grundy", at: slices.Clone(p), want: value})
				}
			}
			must(t, a.Table.Each(func(p grundy.Position, value int64) bool {
				ask(p, value == 0, value)
				return true
			}))
			solver := grundy.NewSolver(grundy.Options{})
			far := append(smallAndHuge(g.Heaps()), grundy.Position{formula.Reach, formula.Reach}[:g.Heaps()])
			for _, p := range far {
				s, err := solver.Solve(t.Context(), []grundy.Part{{Game: g, Position: p}}, grundy.Question{})
				must(t, err)
				ask(p, s.Losing, s.Grundy)
			}
			checkInEachLanguage(t, a, queries)
		})
	}
}
