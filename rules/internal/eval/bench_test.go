package eval_test

import (
	"strconv"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

// sink takes options in every way that the engine does, and ignores them.
type sink struct{}

func (sink) To(grundy.Position)                              {}
func (sink) Split(...grundy.Position)                        {}
func (sink) Run(int64, []grundy.Position, []grundy.Position) {}
func (sink) Many([][][]int64)                                {}

func BenchmarkMoves(b *testing.B) {
	for _, c := range []struct{ name, rule string }{
		{name: "singles", rule: "take 1, n / 2, n % 7 + 1; stop if n < 3"},
		{name: "run", rule: "take 2 * k + 1 for k in 0..n / 3"},
		{name: "columns", rule: "take k for k in 1..n if gcd(k, n) == 1"},
		{name: "endless", rule: "take k * k for k in 1.. if k % 3 != n % 3"},
		{name: "closures", rule: "take k for k in 1..n if pick(k % 2, n % k, 1) == 0"},
		{name: "sets", rule: "take {d + 1 for d in divisors(n)} upto n"},
		{name: "octal", rule: "octal 0.137"},
	} {
		rule := ruletest.MustBuild(b, c.rule)
		list := func(moves func(grundy.Position, grundy.Moves) error) func(*testing.B) {
			return func(b *testing.B) {
				p := grundy.Position{1000}
				for b.Loop() {
					if err := moves(p, sink{}); err != nil {
						b.Fatal(err)
					}
				}
			}
		}
		b.Run(c.name+"/eval", list(bind(b, rule).Game.Moves))
		b.Run(c.name+"/interp", list(ruletest.Reference(b, rule).Moves))
	}
}

func BenchmarkRow(b *testing.B) {
	rule := ruletest.MustBuild(b, "position a, b; take (k * b, 0), (0, k * a) for k in 1..; stop if a * b == 0")
	rows, _ := bind(b, rule).Rows()
	p := []int64{500, 1}
	for b.Loop() {
		if !rows.List(p, 1, lane.Max, func(shape.Runs) {}) {
			b.Fatal("the row was declined")
		}
	}
}

func BenchmarkClaim(b *testing.B) {
	game := bind(b, ruletest.MustBuild(b, "take 1; claim losing(n) = n == (isqrt(5 * n**2) + n) / 2"))
	for _, n := range []int64{1000, 1e18} {
		b.Run(strconv.FormatInt(n, 10), func(b *testing.B) {
			p := grundy.Position{n}
			for b.Loop() {
				if _, err := game.Game.Claim.Losing(p); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// A sweep binds one program for each of its games.
func BenchmarkBind(b *testing.B) {
	program := eval.Compile(ruletest.MustBuild(b, "param m = 3, S = {2, 5, 7}; take S, m"))
	for b.Loop() {
		if _, err := program.Bind(ir.Binding{}, &effort.Account{}); err != nil {
			b.Fatal(err)
		}
	}
}
