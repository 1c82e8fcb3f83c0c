package eval_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/ruletest"
	"github.com/sprague/sprague/rules/internal/syntax"
)

func bind(t testing.TB, rule *ir.Rule) *eval.Game {
	t.Helper()
	game, err := eval.Compile(rule).Bind(ir.Binding{}, &effort.Account{})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// eachRandomRule runs a test on seeded rules of every pattern. The test returns
// how many positions it could compare.
func eachRandomRule(t *testing.T, test func(t *testing.T, rule *ir.Rule, random *rand.Rand) int) {
	compared := 0
	for i, pattern := range ruletest.MovePatterns() {
		random := rand.New(rand.NewPCG(uint64(i), 1))
		for range 40 {
			rule, err := ruletest.Build(ruletest.Rule(random, pattern))
			if err == nil {
				compared += test(t, rule, random)
			}
		}
	}
	if compared < 2000 {
		t.Errorf("only %d positions could be compared", compared)
	}
}

func randomPosition(random *rand.Rand, rule *ir.Rule) grundy.Position {
	p := make(grundy.Position, rule.Length)
	for c := range p {
		p[c] = random.Int64N(12)
	}
	if random.IntN(3) == 0 && rule.Moves[0].Verb != syntax.Octal {
		p[0] = random.Int64N(2 * lane.Max)
	}
	if rule.HasFirst {
		p[len(p)-1] %= 2
	}
	return p
}

func TestMovesAgreeWithTheTreeWalk(t *testing.T) {
	eachRandomRule(t, func(t *testing.T, rule *ir.Rule, random *rand.Rand) int {
		fast := bind(t, rule)
		plain := ruletest.Reference(t, rule)
		compared := 0
		for range 8 {
			p := randomPosition(random, rule)
			want, wantErr := ruletest.List(plain.Moves, p...)
			got, err := ruletest.List(fast.Game.Moves, p...)
			// A run need not evaluate each member, so it may miss a fault, but must not make one up.
			if wantErr != nil {
				continue
			}
			compared++
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s\nat %v gives %v (%v), want %v", rule.Source.Lines[0], p, got, err, want)
			}
		}
		return compared
	})
}

// listRow gives the options of each position of a row, or nil for one in doubt.
func listRow(rows shape.Rows, p grundy.Position, axis, count int) []ruletest.Options {
	options := make([]ruletest.Options, count)
	for i := range options {
		options[i] = ruletest.Options{}
	}
	listed := rows.List(p, axis, count, func(runs shape.Runs) {
		for i, length := range runs.Count {
			if length < 0 || options[i] == nil {
				options[i] = nil
				continue
			}
			first := make(grundy.Position, len(p))
			step := make(grundy.Position, len(p))
			for c := range p {
				first[c] = runs.First[c][i]
				if len(runs.Step) > 0 {
					step[c] = runs.Step[c][i]
				}
			}
			options[i].Run(length, []grundy.Position{first}, []grundy.Position{step})
		}
	})
	if !listed {
		return nil
	}
	return options
}

func TestRowsAgreeWithTheTreeWalk(t *testing.T) {
	eachRandomRule(t, func(t *testing.T, rule *ir.Rule, random *rand.Rand) int {
		rows, ok := bind(t, rule).Rows()
		if !ok {
			return 0
		}
		plain := ruletest.Reference(t, rule)
		start := randomPosition(random, rule)
		axis := random.IntN(len(start))
		compared := 0
		for i, got := range listRow(rows, start, axis, 30) {
			if got == nil {
				continue
			}
			compared++
			p := slices.Clone(start)
			p[axis] += int64(i)
			want, err := ruletest.List(plain.Moves, p...)
			if err != nil || !slices.Equal(got.Sorted(), want) {
				t.Fatalf("%s\nat %v gives %v, want %v (%v)", rule.Source.Lines[0], p, got.Sorted(), want, err)
			}
		}
		return compared
	})
}

func TestFaultsAgreeWithTheTreeWalk(t *testing.T) {
	for _, text := range []string{
		"take 1 + 9 / (n - 20)",
		"take k for k in 1..n if 9 / (k - n/2)",
		"take k for k in 1..n if 2 ** (4 * k) > 9",
		"take 1; stop if isqrt(19 - n) == 9",
		"take pick(n, 1)",
		"take k * (n < 20 ? k : 30 - k) for k in 1..",
		"take min(k, 9) for k in 1..",
	} {
		rule := ruletest.MustBuild(t, text)
		_, want := ruletest.List(ruletest.Reference(t, rule).Moves, 20)
		_, got := ruletest.List(bind(t, rule).Game.Moves, 20)
		if want == nil || fmt.Sprint(got) != want.Error() {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestClaimsAreExactAndMayCallEachOther(t *testing.T) {
	game := bind(t, ruletest.MustBuild(t, `position a, b unordered; take (1, 0)
		claim grundy(a, b) = a == 0 ? b**3 / b**2 : grundy(b, a - 1) + a
		claim losing(a, b) = grundy(a, b) == 1e18 + 6`))
	p := grundy.Position{1e18, 3}
	value, err := game.Game.Claim.Grundy(p)
	if value != 1e18+6 || err != nil {
		t.Errorf("the value is %d (%v)", value, err)
	}
	if loses, err := game.Game.Claim.Losing(p); !loses || err != nil {
		t.Errorf("the position does not lose (%v)", err)
	}
}

func TestEvaluate(t *testing.T) {
	for text, want := range map[string]string{
		"2**10":                 "1024 false <nil>",
		"{k*k for k in -2..2}":  "{0,1,4} false <nil>",
		"1..100":                "{1..100} false <nil>",
		"primes":                "true <nil>",
		"-99999999999999999999": "flag:1:2: overflow",
	} {
		src, list, err := ir.ParseList(&syntax.Source{}, "flag", text)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprintln(eval.Evaluate(src, list.Items[0]))
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s", text, got)
		}
	}
}
