package recognize_test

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
	"github.com/sprague/sprague/rules/internal/recognize"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

func shapeOf(t *testing.T, rule *ir.Rule) shape.Shape {
	t.Helper()
	game, err := eval.Compile(rule).Bind(ir.Binding{}, &effort.Account{})
	if err != nil {
		t.Fatal(err)
	}
	return recognize.Shape(game)
}

// families has patterns of rules, by the shape that they must get.
func families() map[string][]string {
	return map[string][]string{
		"Amounts": {"take «1-3», «5-9», «11-30»", "move n - «1-3», n - «5-9»", "take k*k for k in 1..«3-9»"},
		"Interval": {
			"take «1-4»..«¦«4-40»»", "move 0..n-«1-3»", "take k for k in 1..min(n, «1-30»)",
			"param m = «1-9»; let S = 1..m; take S",
		},
		"Endless": {
			"take «squares¦triangular¦fibonacci¦powers(3)», «1-20»",
			"take p + «0-5» for p in primes«¦ if p % 4 != 1»",
			"«take ¦move n - »«k*k¦k**2» for k in «1..isqrt(n)¦2..n¦1.. if k*k <= n»",
			"«take ¦move n - »(«k*(k+1)/2¦k**3¦3*k*k + 1») for k in «1-3»..n",
		},
		"Rays": {
			"take 1.. except «1-4», «5-20»", "take «2-5»*k + «0-3» for k in 1..; take «1-30»",
			"position a, b; take (k, 0), (0, k), («1-2»*k, «1-3»*k) for k in «1-3»..; take («0-3», «1-3»)",
			"position a, b; move (0..a-1, b), (a, 0..b-«1-2»)",
			"position a, b, c unordered; take (k, «0-2»*k, «0-1») for k in 1..",
		},
		"Vectors": {
			"position a, b«¦ unordered»; take («squares¦primes», 0), (0, «1..¦powers(2)»)",
			"position a, b; take (i, j) for i in 1..a for j in 1..b if abs(i-j) < «1-3»",
		},
		"HeapRange": {"take «1-3»..n/«2-5»", "move n/«2-6»..n-«1-4»; stop if n == 7"},
		"TakeAndBreak": {
			"octal «0¦4¦8».«0-9»«1¦3¦B¦F»«¦(4)¦(03)»; take «1-9»«¦..»",
			"split i, n-i for i in 1..«n-1 if 2*i != n¦(n-1)/2¦n-1 if i < n-i»; take «1-9»",
			"split i, n-t-i for t in 1..«1-3» for i in «0-1»..n-t-«0-1»",
		},
		"LastTake": {
			"«¦first take 1..n-1; ¦first take 1..; »take 1..«2*last¦last+1¦last*last¦min(n, 3*last)¦3*last/2»",
		},
	}
}

// nearMisses may get any shape that is right, or none.
func nearMisses() []string {
	return []string{
		"take «k*k/3¦k*k - 2*k¦k*k¦2*k¦(k-3)**2» for k in «0-2»..«isqrt(n)¦isqrt(n)-1¦n¦n-1¦n/2»«¦ if k*k < n»",
		"take «k*k¦k + 9» for k in -«1-5»..«n¦isqrt(n)»; move n - «k*k¦(k*k/4 + 1)¦2**k» for k in 1..min(n, 30)",
		"«move k¦take n-k¦move n-1-k¦take k» for k in «-2¦-1¦0»..n-«1-3»",
		"take «1..isqrt(n)¦n%7+1..n%13+3¦1..n-1¦digitsum(n)..2*digitsum(n)»",
		"take k for k in 1..n-«0-1» if «k <= n¦2*k <= n¦k != n¦k < 9¦n > k¦k == n¦k % 3 != n % 2»",
		"take «1-3» if n «==¦!=¦<¦<=¦>¦>=» «1-3»; octal 0.«0-7»",
		"split i, n-«0-2»-i for i in «0-2»..«n¦n/2¦n-2¦n-3¦(n-1)/2»«¦ if 2*i != n¦ if 2*i >= n¦ if n != 5¦ if 3 <= n»",
		"octal 0.«3¦7»; split i, n-i for i in 1..n-1 if i != n-i",
		"position a, b; take (k, 0), (0, k) for k in 1..«a¦b¦a-1¦min(a, b)¦9»",
		"position a, b; take «(2, -1)¦(b, 0)¦(k, -k) for k in 1..¦(k-2, k-2) for k in 2..9»",
		"«first take 1..n-1; ¦»take «1..5-last¦2..2*last¦1..last+n/4¦1.. except last¦1..last%3+1»",
		"take 1..«3¦»; «stop if¦require» n % 5 != «0-4»",
	}
}

func TestFamiliesGetTheirShape(t *testing.T) {
	for want, patterns := range families() {
		for _, pattern := range patterns {
			random := rand.New(rand.NewPCG(1, 1))
			for range 12 {
				text := ruletest.Choose(random, pattern)
				rule := ruletest.MustBuild(t, text)
				s := shapeOf(t, rule)
				if fmt.Sprintf("%T", s) != "shape."+want {
					t.Fatalf("%s has the shape %T, want %s", text, s, want)
				}
				checkPromise(t, rule, s)
			}
		}
	}
}

func TestNearMissesGetNoWrongShape(t *testing.T) {
	shaped := 0
	for _, pattern := range nearMisses() {
		random := rand.New(rand.NewPCG(2, 1))
		for range 80 {
			rule := ruletest.MustBuild(t, ruletest.Choose(random, pattern))
			s := shapeOf(t, rule)
			if s != nil {
				shaped++
				checkPromise(t, rule, s)
			}
		}
	}
	if shaped < 200 {
		t.Errorf("only %d rules had a shape to check", shaped)
	}
}

func TestLastTakeKnowsAMultiple(t *testing.T) {
	for limit, want := range map[string]int64{"3*last": 3, "min(last + last, n)": 2, "2*last - 1": 0, "last*last": 0} {
		s := shapeOf(t, ruletest.MustBuild(t, "first take 1..n-1; take 1.."+limit))
		if s.(shape.LastTake).Times != want {
			t.Errorf("%s is taken for %d times the last take", limit, s.(shape.LastTake).Times)
		}
	}
}

// checkPromise compares the moves that a shape describes with those of the tree walk.
func checkPromise(t *testing.T, rule *ir.Rule, s shape.Shape) {
	t.Helper()
	plain := ruletest.Reference(t, rule)
	for n := range int64(24) {
		p := make(grundy.Position, rule.Length)
		for c := range rule.Heaps {
			p[c] = n * int64(1+4*c) % 23
		}
		if rule.HasLast {
			p[rule.Width] = n % 4
		}
		if rule.HasFirst && n%4 == 0 {
			p[len(p)-1] = 1
		}
		promised, err := promisedOptions(s, p)
		if err != nil {
			t.Fatal(err)
		}
		listed := ruletest.Options{}
		if err := plain.Moves(p, listed); err != nil {
			t.Fatal(err)
		}
		got := normalize(promised, rule.Unordered)
		want := normalize(listed, rule.Unordered)
		if !slices.Equal(got, want) {
			t.Fatalf("%s\nhas the shape %+v, which at %v gives %v, want %v", rule.Source.Lines[0], s, p, got, want)
		}
	}
}

// normalize sorts the parts of a sum and drops its empty heaps, and sorts heaps that are unordered.
func normalize(options ruletest.Options, unordered bool) []string {
	normal := ruletest.Options{}
	for option := range options {
		pieces := strings.Split(option, "+")
		pieces = slices.DeleteFunc(pieces, func(part string) bool { return part == "0" })
		if unordered {
			pieces = strings.Split(strings.Trim(option, "()"), ", ")
		}
		slices.Sort(pieces)
		normal[strings.Join(pieces, " ")] = true
	}
	return normal.Sorted()
}
