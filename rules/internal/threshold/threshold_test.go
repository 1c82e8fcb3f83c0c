package threshold_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/ruletest"
	"github.com/sprague/sprague/rules/internal/threshold"
)

// find gives the thresholds of a rule beyond a usual table: 2^20 heaps, or 1023 by 1023.
func find(t testing.TB, text string) (found []grundy.Threshold, tested int64) {
	t.Helper()
	tested = 1 << 20
	if strings.Contains(text, "position") {
		tested = 1023
	}
	return findBeyond(t, text, tested), tested
}

func findBeyond(t testing.TB, text string, tested int64) []grundy.Threshold {
	t.Helper()
	game, err := eval.Compile(ruletest.MustBuild(t, text)).Bind(ir.Binding{}, &effort.Account{})
	if err != nil {
		t.Fatal(err)
	}
	return threshold.Find(&game.Instance, ir.Binding{}, tested)
}

func TestWhatIsNotMetIsNamed(t *testing.T) {
	cases := []struct {
		rule, what string
		// matters is the least sum of heaps at which it does.
		matters int64
	}{
		{"take 1, 2, 300000000", "the constant 300000000 (g.rule:1:12)", 3e8},
		{"take 1..n/2000000", "the constant 2000000 (g.rule:1:11)", 2e6},
		{"take k for k in 1..n if (n, k) not in {(2,1), (3,1), (5,2), (1e12,1)}", "the constant 1000000000000", 1e12},
		{"param m = 5e6; take 1..m", "the parameter m = 5000000", 5e6},
		{"param S = {1, 2, 7e6}; take S", "the member 7000000 of the parameter S", 7e6},
		{"take 1, 2; stop if n == 1e9", "the constant 1000000000 (g.rule:1:25)", 1e9},
		{"take 1; require n != 1000*1000*1000", "the constant 1000000000 (g.rule:1:22)", 1e9},
		{"let f(x) = x % 2**40; take 1..f(n)", "the constant 1099511627776", 1 << 40},
		{"take 1, powers(1e7)", "the constant 10000000", 1e7},
		{"take 1, 1e7..", "the constant 10000000", 1e7},
		{"take 1; take 2 if n*n == 1e14", "the constant 100000000000000", 1e7},
		{"take 1; take 2 if n*n*n > 1e27", "the constant 1000000000000000000000000000", 1e9},
		{"take 1; take 2 if n in {k*k*k for k in 1..200}", "the member 531441 of {…}", 1 << 21},
		{"state s = 0; move (n-1, n*n); stop if s == 1e14", "the constant 100000000000000", 1e7},
		{"state fuel = 1e9; move (n-1, fuel-1)", "the constant 1000000000", 1e9},
		{"take 1\ntake 2 if bitlen(n) > 40", "the guard bitlen(n) > 40 (g.rule:2:11)", 1 << 40},
		{"take 1; take 5 if digitsum(n) > 100", "the guard digitsum(n) > 100", 299999999999},
		{"take 1; take 5 if popcount(n) == 45", "the guard popcount(n) == 45", 1<<45 - 1},
		{"take 1; take 5 if valuation(n, 2) > 30", "the guard valuation(n, 2) > 30", 1 << 31},
		{"take 1; take 5 if n % 997 == 5 and bitlen(n) > 40", "the guard bitlen(n) > 40", 1 << 40},
		{"take 1; take 5 if n in primes and bitlen(n) > 40", "the guard bitlen(n) > 40", 1 << 40},
		{"take 1; take 5 if n / 1000 in {3, 5000}", "the guard n / 1000 in {…}", 5e6},
		{"take 1; stop if n*n >= n*1000*1000*100", "the guard n * n >= n * 1000 * 1000 * 100", 1e8},
		{"take 1..3 + n/1000/1000/1000", "the change in n / 1000 / 1000", 1e9},
		{"take 1..2 + (n >> 40)", "the change in n >> 40", 1 << 40},
		{"take 1..min(5000, isqrt(n))", "the change in min(5000, isqrt(n))", 25e6},
		{"take 1, (isqrt(n) < 9999 ? 2 : 3)", "the guard isqrt(n) < 9999", 9999 * 9999},
		{"let late(x) = bitlen(x) > 30; take k for k in 1..n if not late(k)", "the guard bitlen(x) > 30", 1 << 30},
		{"take p for p in primes if bitlen(p) < 30", "the guard bitlen(p) < 30", 1 << 29},
		{"take k*k for k in 1..n if k < 2000", "the guard k < 2000", 4e6},
		{"take 1\n\ntake k*k for k in 1..2000", "the move on line 3", 4e6},
		{"take k*k*k for k in {1, 2, 300, 100000}", "the move on line 1", 27e6},
		{"take 1; take isqrt(n) - 5000", "the move on line 1", 25e6},
		{"first take 1..n-1; take 1..2*last if isqrt(last) < 5000", "the guard isqrt(last) < 5000", 25e6},
		{"split i, n-i for i in 1..n-1 if bitlen(i) < 35", "the guard bitlen(i) < 35", 1 << 34},
		{"position a, b; take (1, 0), (0, 1); stop if a > 400 and b > 10*a", "the guard a > 400 and", 4411},
		{"position a, b; take (k, 0), (0, k), (k, 300*k*k) for k in 1..5", "the move on line 1", 1202},
	}
	for _, c := range cases {
		found, tested := find(t, c.rule)
		if len(found) == 0 || !strings.HasPrefix(found[0].What, c.what) {
			t.Errorf("%s: got %v, want %s", c.rule, found, c.what)
			continue
		}
		if found[0].From <= tested || found[0].From > c.matters {
			t.Errorf("%s: from %d, want above %d and at most %d", c.rule, found[0].From, tested, c.matters)
		}
	}
}

func TestThresholdsAscend(t *testing.T) {
	found, _ := find(t, "take 1, 9e9, 3e8; take 2 if bitlen(n) > 50; stop if n == 7e6")
	var from []int64
	for _, each := range found {
		from = append(from, each.From)
	}
	if len(from) != 4 || !slices.Equal(from[:3], []int64{7e6, 3e8, 9e9}) || from[3] < 1<<44 {
		t.Errorf("got %v", found)
	}
}

func TestLongCodeIsNotMetByAShortTable(t *testing.T) {
	code := "octal 0.3" + strings.Repeat("0", 298) + "3"
	want := []grundy.Threshold{{From: 300, What: "the digit for taking 300 (g.rule:1:7)"}}
	if found := findBeyond(t, code, 100); !slices.Equal(found, want) {
		t.Errorf("got %v, want %v", found, want)
	}
	if found := findBeyond(t, code, 600); found != nil {
		t.Errorf("got %v, want none", found)
	}
}

func TestWhatIsMetRaisesNoAlarm(t *testing.T) {
	for _, rule := range []string{
		"take 1, 2, 500000",
		"take squares, primes, cubes, powers(2), fibonacci, factorials",
		"take k*k for k in 1..",
		"take 2**k for k in 0..",
		"take k*k for k in 1..700",
		"take k*k for k in 1.. if k < 700",
		"take 1; take 2 if n in fibonacci",
		"take 1; take 2 if n in primes and n > 100000",
		"take 1; take 2 if n in squares or n in powers(2)",
		"take 1; take 2 if n % 1000 == 0",
		"take 1; take 2 if (7*n + 3) % 100003 < 2",
		"take 1; take 2 if n % 997 == 5 and n > 100000",
		"take 1; take 2 if digitsum(n) > 40",
		"take 1..bitlen(n), isqrt(n), digitsum(n), popcount(n)",
		"take divisors(n) except n",
		"take digits(n) except 0",
		"take d for d in divisors(n) if d < n and n % d == 0",
		"take k for k in 1..n if gcd(n, k) == 1",
		"stop if n < 2; move n/p for p in primes upto n if n % p == 0",
		"take size({k for k in 1..n if n % k == 0})",
		"let f(x) = x < 2 ? 1 : f(x - 1) % 5 + 1; take f(n)",
		"state turn = 0; move (n - pick(turn, 1, 2), 1 - turn)",
		"take 1; claim grundy(n) = n < 1e15 ? n % 2 : 0",
		"position a, b; take (k, 0), (0, k), (k, 2*k) for k in 1..; stop if a*b == 360 or a == b + 100",
		"position a, b, c unordered; take (k, 0, 0), (k, k, 0) for k in 1..; require a + b + c > 2",
	} {
		if found, _ := find(t, rule); found != nil {
			t.Errorf("%s: got %v, want none", rule, found)
		}
	}
}

// tame has rules that do all that they ever do at small heaps.
func tame() []string {
	return []string{
		"take «1-9», «10-900»; take «1-5» if n % «2-3000» == «0-1»",
		"take k for k in 1..«n¦n/2¦isqrt(n)¦«2-500»» if «k % «2-9» != 1¦gcd(n, k) == 1¦k in squares¦n % k == 0»",
		"take «squares¦primes¦powers(«2-9»)¦1..» except «1-50»; stop if n % «50-9000» == «1-49»",
		"move n / «2-9», n - «1-30» if n > «0-9000»; take min(n / «2-9», «1-999»)",
		"split i, n - i - «0-3» for i in 1..n if i % «2-50» == 1 or n > «1-9999»",
		"first take 1..n - 1; take 1..«1-4» * last + «0-3»",
		"position n, b; take (k, 0), (0, k), (k, «1-5» * k) for k in 1..; take («1-20», 1) if n > b + «0-99»",
	}
}

func TestPlantedThresholdsAreFound(t *testing.T) {
	late := []string{
		"take «2-900»000000",
		"stop if n == «2-9»e«7-17»",
		"require n != «3-9»**«15-19»",
		"take «1-9» if bitlen(n) «>¦==¦<» «25-57»",
		"take 1..«1-5» + n / «2000-9000» / «2000-9000»",
		"take «1-9» if digitsum(n) > «70-120»",
		"take «1-9» if n % «2-999» == 1 and isqrt(n) > «3-9»00 * bitlen(n)",
		"take max(1, bitlen(n) - «25-50»)",
		"take j * j * j for j in 1..«200-400»",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range len(late) * len(tame()) {
		rule := ruletest.Choose(random, tame()[i/len(late)])
		if found, _ := find(t, rule); found != nil {
			t.Errorf("%s: got %v, want none", rule, found)
		}
		planted := ruletest.Choose(random, late[i%len(late)])
		amount, isTake := strings.CutPrefix(planted, "take ")
		if isTake && strings.HasPrefix(rule, "position") {
			planted = "take (i, 0) for i in {" + amount + "}"
		}
		if found, _ := find(t, rule+"\n"+planted); found == nil {
			t.Errorf("%s\n%s: got none", rule, planted)
		}
	}
}

// Random rules overflow, divide by zero and recurse, at every size of table.
func TestAnyRuleGivesTheSameThresholdsTwice(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	sizes := []int64{0, 1, 9, 1 << 20, 1e18, math.MaxInt64 - 1, math.MaxInt64}
	for i, pattern := range slices.Repeat(ruletest.MovePatterns(), 2) {
		rule := ruletest.Rule(random, pattern)
		if _, err := ruletest.Build(rule); err != nil {
			continue
		}
		tested := sizes[i%len(sizes)]
		found := findBeyond(t, rule, tested)
		if again := findBeyond(t, rule, tested); !slices.Equal(found, again) {
			t.Errorf("%s: got %v, then %v", rule, found, again)
		}
		if len(found) > 0 && found[0].From <= tested {
			t.Errorf("%s: %v is not beyond %d", rule, found[0], tested)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	for name, rule := range map[string]string{
		"constants": "take 1, 2, 300000000",
		"wythoff":   "position a, b; take (k, 0), (0, k), (k, k) for k in 1..",
		"late":      "take k for k in 1..n if k % 3 == 1 and bitlen(k) < 40",
		"costly":    "take size({k for k in 1..n if n % k == 0}); take divisors(n); take 2 if n in primes",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				find(b, rule)
			}
		})
	}
}
