package grundy_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// A family is a pattern of rules: <1-9> stands for a number of that range, and
// <a¦b> for one of the choices. A rule of it must get the shape that is named;
// "near" marks near misses, which may get any shape that is right.
type family struct {
	pattern, shape string
	to             int64
}

func families() []family {
	return []family{
		{"take <1-9>, <11-30>, <40-99>", "Amounts", 700},
		{"take k*k for k in 1..<64-140>", "Amounts", 21_000},
		{"move n - <1-3>, n - <5-9>", "Amounts", 200},
		{"take <1-4>..<4-40>", "Interval", 300},
		{"<take 1..n¦move 0..n-1¦take 3..¦take k for k in 1..min(n, 7)>", "Interval", 200},
		{"take <squares¦cubes¦triangular¦fibonacci¦factorials¦powers(3)>, <1-90>", "Endless", 5000},
		{"take p + <0-5> for p in primes<¦ if p % 4 != 1>", "Endless", 7000},
		{"take k for k in 1.. if k % <2-7> != 0 and k != <1-20>", "Endless", 900},
		{"<take ¦move n - ><k*k¦k**2> for k in <1..isqrt(n)¦2..n¦1.. if k*k <= n¦1..n if k % 3 != 0 and n ≥ k**2>", "Endless", 900},
		{"<take ¦move n - >(<k*(k+1)/2¦k**3¦3*k*k + 1¦k*k*k + k>) for k in <1-3>..n", "Endless", 900},
		{"take <k*k/3¦k*k - 2*k¦k*(k+1)/3¦k*k¦2*k¦(k-3)**2¦k*k + k> for k in <0-2>..<isqrt(n)¦isqrt(n)-1¦n¦n-1¦n/2¦isqrt(n/2)><¦ if k*k ＜ n¦ if k*k + k ≤ n>", "near", 150},
		{"take <k*k¦k + 9> for k in -<1-5>..<n¦isqrt(n)>; move n - <k*k¦(k*k/4 + 1)¦2**k> for k in 1..min(n, 30)", "near", 150},
		{"<move k¦take n-k¦move n-1-k¦take k> for k in <-2¦-1¦0>..n-<1-3>", "near", 60},
		{"take 1.. except <1-4>, <3-20>", "Rays", 700},
		{"take <1-5>*k + <0-3> for k in 1..; take <1-30>", "Rays", 900},
		{"take <1-3>..n/<2-5>", "HeapRange", 1200},
		{"move n/<2-6>..n-<1-4>", "HeapRange", 1200},
		{"take <1..isqrt(n)¦n%7+1..n%13+3¦1..n-1¦digitsum(n)..2*digitsum(n)>", "near", 400},
		{"take k for k in 1..n-<0-1> if <k <= n¦2*k <= n¦k != n¦k < 9¦k % 3 != n % 2>", "near", 200},
		{"octal <0¦4>.<0-7><0-7><0-7>", "TakeAndBreak", 6000},
		{"octal 0.<16¦56¦127¦376¦354¦6¦007¦644¦165¦356¦04¦106>", "TakeAndBreak", 14_000},
		{"octal <0¦4¦8¦C>.<0-9><1¦3¦B¦F>", "TakeAndBreak", 130},
		{"octal 0.<0-7>(<1-7><¦0¦4¦3>)", "TakeAndBreak", 140},
		{"split i, n-i for i in 1..<n-1 if 2*i != n¦(n-1)/2¦n-1 if i < n-i>; take <1-9>", "TakeAndBreak", 3000},
		{"split i, n-t-i for t in 1..<1-3> for i in <0-1>..n-t-<0-1>", "TakeAndBreak", 500},
		{"take <1-3> if n <==¦!=¦＜¦≤> <1-3>; split i, n-<1-2>-i for i in <0-2>..<n¦n/2¦n-2¦n-3¦(n-1)/2><¦ if 2*i != n¦ if 2*i != n-1¦ if n != 5¦ if 3 <= n>", "near", 120},
		{"position a, b; take (k, 0), (0, k), (<1-2>*k, <1-3>*k) for k in 1..; take (<0-3>, <1-3>)", "Rays", 90},
		{"position a, b; take (k, 0), (0, k), (k, k) for k in <1-3>..<¦; take (1, 2), (2, 1)>", "Rays", 300},
		{"position a, b; take (<0-2>+k, <0-2>), (<0-2>, <1-2>*k), (k, k+<0-2>) for k in 1..", "Rays", 150},
		{"position a, b; take (<1-3>, 0), (<0-2>, <1-3>), (1..<1-4>, 1)", "Rays", 70},
		{"position a, b; move (0..a-1, b), (a, 0..b-<1-2>)", "Rays", 60},
		{"position a, b, c unordered; take (k, 0, 0), (k, <0-2>*k, <0-1>*k) for k in 1..", "Rays", 17},
		{"position a, b; take (k, 0), (0, k) for k in 1..; take (i, j) for i in 1..a for j in 1..b if abs(i-j) < <1-3>", "Vectors", 30},
		{"position a, b; take (<squares¦primes>, 0), (0, <1..¦powers(2)>)", "Vectors", 50},
		{"position a, b; take (k, 0), (0, k) for k in 1..<a¦b¦a-1¦min(a, b)¦9>; take <(2, -1)¦(b, 0)¦(k, -k) for k in 1..¦(k-2, k-2) for k in 2..9>", "near", 25},
		{"position a, b; take (2*k, -k), (<-k¦0>, 2*k) for k in 1..", "near", 25},
		{"first take 1..n-1; take 1..<1-5>*last", "LastTake", 150},
		{"first take 1..<n-1¦n/2¦3¦>; take 1..<last+1¦last*last¦2*last-1¦min(n, 2*last)¦3*last/2>", "LastTake", 120},
		{"<first take 1..n-1; ¦>take <1..5-last¦2..2*last¦1..last+n/4¦1.. except last¦1..last%3+1>", "near", 60},
		{"first <take 1, 2¦take 2, 5¦split i, n-i for i in 1..n-1>; <octal 0.77¦take 1..3¦take squares¦take 1..n/2>", "near", 100},
	}
}

func (f family) rule(random *rand.Rand) string {
	text := regexp.MustCompile(`<(\d+)-(\d+)>`).ReplaceAllStringFunc(f.pattern, func(span string) string {
		var lo, hi int
		_, _ = fmt.Sscanf(span, "<%d-%d>", &lo, &hi)
		return fmt.Sprint(lo + random.IntN(hi-lo+1))
	})
	text = strings.NewReplacer(" <= ", " ≤ ", " < ", " ＜ ").Replace(text)
	return regexp.MustCompile(`<[^<>]*>`).ReplaceAllStringFunc(text, func(choices string) string {
		all := strings.Split(choices[1:len(choices)-1], "¦")
		return all[random.IntN(len(all))]
	})
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func game(t testing.TB, text string, s rules.Settings) *grundy.Game {
	t.Helper()
	return must(must(rules.Load(text))(t).Game(s))(t).Game
}

// eachRule runs a test on a few seeded rules of every family.
func eachRule(t *testing.T, each int, test func(t *testing.T, f family, text string, random *rand.Rand)) {
	for i, f := range families() {
		random := rand.New(rand.NewPCG(uint64(i), 1))
		for j := range each {
			text := f.rule(random)
			t.Run(text, func(t *testing.T) {
				t.Parallel()
				test(t, f, text, rand.New(rand.NewPCG(uint64(i), uint64(j))))
			})
		}
	}
}

func sameTables(t testing.TB, got, want *grundy.Table) {
	t.Helper()
	losing := 0
	err := want.Each(func(p grundy.Position, entry int64) bool {
		if got.Content == grundy.Outcomes {
			entry = min(entry, 1)
		}
		if have := must(got.At(p))(t); have != entry {
			t.Fatalf("%s gives %v the entry %d, want %d", got.Method, p, have, entry)
		} else if got.Loses(entry) {
			losing++
		}
		return true
	})
	if err != nil || got.EachLosing(func(grundy.Position) bool { losing--; return true }) != nil || losing != 0 {
		t.Fatalf("%s lists %d losing positions too few (%v)", got.Method, losing, err)
	}
}

func TestKernelsAgreeWithTheReference(t *testing.T) {
	eachRule(t, 6, func(t *testing.T, f family, text string, random *rand.Rand) {
		misere, to := random.IntN(4) == 0, f.to-random.Int64N(f.to/4)
		if misere && (strings.Contains(text, "octal") || strings.Contains(text, "split")) {
			to = 14
		}
		// One by one, the longest tables of splits would take too long.
		fast, plain := game(t, text, rules.Settings{Misere: misere}), game(t, text, rules.Settings{Misere: misere, Reference: to < 4000 || f.shape != "TakeAndBreak"})
		if have := fmt.Sprintf("%T", fast.Shape); f.shape != "near" && have != "shape."+f.shape {
			t.Errorf("the shape is %s, want %s", have, f.shape)
		}
		box := fast.Box(to)
		box[len(box)-1].Max += random.Int64N(3)
		if strings.Contains(text, "last") && random.IntN(2) == 0 {
			box = append(box, grundy.Range{Name: "last", Max: 9})
		}
		want := must(grundy.Tabulate(t.Context(), plain, box, grundy.Values, grundy.Options{Reference: true}))(t)
		for _, content := range []grundy.Content{grundy.Values, grundy.Outcomes} {
			sameTables(t, must(grundy.Tabulate(t.Context(), fast, box, content, grundy.Options{Workers: 1 + random.IntN(3)}))(t), want)
		}
		box = fast.Box(min(to, 14))
		if f.shape == "Endless" || f.shape == "Amounts" {
			box = fast.Box(500)
		}
		want = must(grundy.Tabulate(t.Context(), plain, box, grundy.Remoteness, grundy.Options{Reference: true}))(t)
		sameTables(t, must(grundy.Tabulate(t.Context(), fast, box, grundy.Remoteness, grundy.Options{}))(t), want)
	})
}

func TestProvedPeriodsLastAndAreLeast(t *testing.T) {
	var provedCodes atomic.Int64
	t.Cleanup(func() { // which waits for the parallel subtests
		if provedCodes.Load() < 8 {
			t.Errorf("only %d take-and-break games had their period proved", provedCodes.Load())
		}
	})
	eachRule(t, 8, func(t *testing.T, f family, text string, random *rand.Rand) {
		g := game(t, text, rules.Settings{Misere: f.shape != "TakeAndBreak" && f.shape != "near" && random.IntN(3) == 0})
		if len(g.Coordinates) > 1 || strings.ContainsAny(text, "(BFC89") && f.shape == "TakeAndBreak" && random.IntN(4) > 0 {
			return
		}
		content := grundy.Content(random.IntN(2))
		// These shapes always have a proof, which for a finite set may take many heaps.
		alwaysProved := f.shape == "Interval" || f.shape == "Amounts" && f.to < 1000
		to := min(f.to, 500)
		if alwaysProved {
			to = 1_000_000
		}
		p := must(grundy.FindPeriod(t.Context(), g, g.Box(to), content, grundy.Options{}))(t)
		if p.Basis != grundy.Proved {
			if alwaysProved {
				t.Errorf("no period is proved: %+v", p)
			}
			return
		}
		if f.shape == "TakeAndBreak" {
			provedCodes.Add(1)
		}
		end := 3 * max(p.CheckedTo, p.Preperiod+p.Length)
		table := must(grundy.Tabulate(t.Context(), g, g.Box(end), content, grundy.Options{Reference: true}))(t)
		at := func(n int64) int64 { return must(table.At(grundy.Position{n}))(t) }
		holds := func(period, from int64) bool {
			for n := from; n+period <= end; n++ {
				if at(n+period)-at(n) != at(end)-at(end-period) {
					return false
				}
			}
			return true
		}
		if !holds(p.Length, p.Preperiod) || at(end)-at(end-p.Length) != p.Saltus || p.Preperiod > 0 && holds(p.Length, p.Preperiod-1) {
			t.Errorf("%+v is wrong", p)
		}
		for shorter := int64(1); shorter < p.Length; shorter++ {
			if holds(shorter, p.Preperiod) {
				t.Errorf("%d is a period, and shorter than %d", shorter, p.Length)
			}
		}
	})
}

// The sieve starts only once losing heaps are rare, which takes a long table.
func TestSievesAgreeWithValues(t *testing.T) {
	for _, text := range []string{"take squares", "take 1..70, squares", "take triangular", "take primes", "take 1, 5, 64, 200"} {
		g := game(t, text, rules.Settings{})
		want := must(grundy.Tabulate(t.Context(), g, g.Box(500_000), grundy.Values, grundy.Options{}))(t)
		sameTables(t, must(grundy.Tabulate(t.Context(), g, g.Box(500_000), grundy.Outcomes, grundy.Options{Workers: 3}))(t), want)
	}
}
