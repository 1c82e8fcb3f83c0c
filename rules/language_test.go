package rules_test

import (
	"errors"
	"fmt"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

// values gives a rule's table as text.
func values(t testing.TB, text string, plain bool, to int64) (string, error) {
	rule, err := rules.Parse("g.rule", []byte(text))
	if err != nil {
		return "", err
	}
	g, err := rule.Game(rules.Settings{Reference: plain})
	if err != nil {
		return "", err
	}
	box := g.Box(max(to>>(2*g.Heaps()-2), 1))
	options := grundy.Options{Reference: plain, Steps: 3_000_000, Memory: 1 << 27}
	table, err := grundy.Tabulate(t.Context(), g.Game, box, grundy.Values, options)
	if err != nil {
		return "", err
	}
	var all strings.Builder
	err = table.Each(func(_ grundy.Position, entry int64) bool {
		fmt.Fprint(&all, entry, " ")
		return true
	})
	return all.String(), err
}

func spellings() []string {
	return []string{
		"take 2, 5, 7",
		"\ufeffTAKE: 2 5 7\r\n",
		"take\u00a0２，５、７；",
		"take = [2, 5, 7,]\r# caf\xe9",
		"\xff\xfet\x00a\x00k\x00e\x00 \x002\x00 \x005\x00 \x007\x00",
		"take k for k in 1..7 if k ≠ 1 and (k ≤ 2 or k × 1 ≥ 7 or k − 5 == 0)",
		"take S; param S = {2,\n 5, 7}",
		"move N-2, n-5, n-7",
		"take k for k in 2..7 if 0 < (k & 5) != 1 and k != 4 and k != 6 or k == 2",
		"take 2..7 except 3, 4, 6",
		"take primes upto 7 except 3",
		"take {p for p in primes if p != 3} upto 10",
		"octal 0.0300303",
		"let f(x) = x == 0 ? {} : {x, f(x-1)}; take k for k in f(7) if k in {2, 5, 7}",
		"split n - k for k in {2, 5, 7}",
		"let primes = {2, 5, 7}; take primes",
	}
}

func TestSpellingsOfOneGame(t *testing.T) {
	for _, text := range spellings() {
		for _, plain := range []bool{false, true} {
			got := must(values(t, text, plain, 12))(t)
			if got != "0 0 1 1 0 2 1 3 2 2 0 3 1 " {
				t.Errorf("%q gives %s", text, got)
			}
		}
	}
}

// refusals has a fault of each stage; packages syntax and ir test theirs in full.
func refusals() map[string]string {
	return map[string]string{
		"name x\ntkae 1":                       "g.rule:2:1: unknown statement \"tkae\"; did you mean take?",
		"take prime":                           "did you mean primes",
		"name X; take 1":                       "no move",
		"octal 0.7?":                           "sweep",
		"state s = -1; take 1":                 "from 0 up",
		"range n = 5..3; take 1":               "is empty",
		"take k*k - 10*k + 30 for k in 1..":    "shrinks",
		"take min(k, 50) for k in 1..":         "does not grow",
		"take 2 ** (n + 60) % 7 + 1":           "overflow",
		"take k * 2**(n+62), k*k for k in 1..": "overflow",

		"position a, b unordered; take (1, 0); require a <= b": "order",
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range refusals() {
		for _, plain := range []bool{false, true} {
			_, err := values(t, text, plain, 24)
			if _, ok := errors.AsType[*rules.Error](err); !ok || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", text, err, want)
			}
		}
	}
}

func isLimit(err error) bool {
	_, ok := errors.AsType[*grundy.LimitError](err)
	return ok
}

// checkLimit demands that both engines refuse a rule as beyond a limit.
func checkLimit(t *testing.T, text string) {
	t.Helper()
	for _, plain := range []bool{false, true} {
		if _, err := values(t, text, plain, 24); !isLimit(err) {
			t.Errorf("%.40q: got %v, want a limit", text, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{
		"let f(x) = f(x) + 1; take f(n)",
		"move n + 1",
		"take k for k in 1..1e18 if k < 0",
		"take size({k for k in 1..1e18})",
		"take " + strings.Repeat("(", 9999),
		"take 1" + strings.Repeat("+1", 9999),
		strings.Repeat("#", 2<<20),
	} {
		checkLimit(t, text)
	}
}

// The work of a naive reading doubles with every line or bracket of these.
func TestRulesThatDoubleEnd(t *testing.T) {
	sums := "let a0 = n % 2; take 1..a50\n"
	calls := "let f0(x) = f50(x); take f50(n)\n"
	for i := range 50 {
		sums += fmt.Sprintf("let a%d = a%d + a%[2]d\n", i+1, i)
		calls += fmt.Sprintf("let f%d(x) = x ? f%d(x) : f%[2]d(x)\n", i+1, i)
	}
	for _, plain := range []bool{false, true} {
		got := must(values(t, sums, plain, 3))(t)
		if got != "0 1 0 2 " {
			t.Errorf("got %s", got)
		}
	}
	checkLimit(t, calls)
	checkLimit(t, "take 1 if "+strings.Repeat("0 <= (", 80)+"n"+strings.Repeat(") < 9", 80))
}

// Calls may nest deeper than the stack of one goroutine is allowed to grow.
func TestDeepRecursion(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(32 << 20))
	for _, plain := range []bool{false, true} {
		rule := must(rules.Load("let f(x) = x == 0 ? 0 : f(x - 1) + 1; move f(n) - 1"))(t)
		g := must(rule.Game(rules.Settings{Reference: plain}))(t)
		got := must(ruletest.List(g.Moves, 100_000))(t)
		if !slices.Equal(got, []string{"99999"}) {
			t.Errorf("got %v", got)
		}
	}
}

func TestExpressions(t *testing.T) {
	rule := must(rules.Load("take 1; let fib(x) = x < 2 ? x : fib(x-1) + fib(x-2)"))(t)
	for text, want := range map[string]string{
		"-7 / 2":               "-4",
		"-7 mod 2":             "1",
		"7 % -2":               "-1",
		"2 ** 3 ** 2":          "512",
		"-2 ** 2":              "-4",
		"1 + 2 << 3":           "24",
		"6 xor 3 & 1 | 8":      "15",
		"1 < 2 < 2":            "0",
		"not 1 == 2":           "1",
		"3 not in 1..2 + 1":    "0",
		"ceildiv(-7, 2)":       "-3",
		"isqrt(10**40) - 1":    "99999999999999999999",
		"fib(100)":             "354224848179261915075",
		"(n, 2) in {(5, 2)}":   "1",
		"1e18 + 3 in primes":   "1",
		"nimmul(8, 8)":         "13",
		"nimmul(2**62, 2)":     "9223372036854775808",
		"nimmul(2**16, 2**16)": "98304",

		"valuation(0, 2) + valuation(54, 3)":                         "3",
		"gcd(12, -18) + digitsum(99) + popcount(7) + bitlen(8)":      "31",
		"sum(divisors(12)) + size(digits(1001)) + nimsum({1, 2, 7})": "34",
		"fib(100) in fibonacci and 10**40 in squares":                "1",
		"min(2**70, -2**70) / 2**69":                                 "-2",
		"sum({2**i for i in 60..64}) >> 60":                          "31",
	} {
		evaluate := must(rule.Expression("test", "("+text+") + 0", rules.Settings{}))(t)
		got := must(evaluate(grundy.Position{5}))(t)
		if got.String() != want {
			t.Errorf("%s is %v, want %s", text, got, want)
		}
	}
}

func TestNimmulIsTheValueOfTurningCorners(t *testing.T) {
	g := gameOf(t, "position x, y; split (a, y), (x, b), (a, b) for a in 0..x-1 for b in 0..y-1; "+
		"claim grundy(x, y) = nimmul(x, y)").Game
	if v := must(grundy.Check(t.Context(), g, g.Box(20), grundy.Options{}))(t); v.Counterexample != nil {
		t.Errorf("it fails at %v", v.Counterexample)
	}
}

func TestAClaimThatMentionsLastSpeaksOfLaterMoves(t *testing.T) {
	const moves = "first take 1..n-1; take 1..last; let low(x) = x & -x; "
	for claim, counterexample := range map[string]string{
		"claim losing(n, last) = n == 0 or low(n) > (last == 0 ? n - 1 : last)":          "()",
		"claim losing(n) = n == 0 or low(n) > (last == 0 ? n - 1 : last)":                "()",
		"let most = last == 0 ? n - 1 : last; claim losing(n) = n == 0 or low(n) > most": "()",
		"claim losing(n) = n == 0 or last == 0 and low(n) == n":                          "(2, 1)",
		"claim losing(n) = n == 0 or low(n) == n":                                        "()",
	} {
		g := gameOf(t, moves+claim).Game
		v := must(grundy.Check(t.Context(), g, g.Box(40), grundy.Options{}))(t)
		if v.Counterexample.String() != counterexample {
			t.Errorf("%s fails at %v, want %s", claim, v.Counterexample, counterexample)
		}
		if speaks := g.Claim.Covers(grundy.Position{8, 3, 0}); speaks != strings.Contains(claim, "last") {
			t.Errorf("%s: that it speaks of a later move is %t", claim, speaks)
		}
	}
}

func seed(f *testing.F) {
	for _, text := range spellings() {
		f.Add(text)
	}
	for text := range refusals() {
		f.Add(text)
	}
	for _, name := range rules.Catalog() {
		f.Add(must(rules.Lookup(name))(f).Text())
	}
}

func FuzzParse(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := rules.Parse("g.rule", []byte(text))
		if err != nil && (!strings.Contains(err.Error(), "g.rule") || strings.Contains(err.Error(), "\x1b")) {
			t.Errorf("the error %q has no place, or has an escape", err)
		}
	})
}

func FuzzCompiled(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		want, err := values(t, text, true, 24)
		if err != nil {
			return
		}
		got, err := values(t, text, false, 24)
		// A kernel evaluates moves that play never reaches, and may meet these there.
		lookedFurther := isLimit(err) || regexp.MustCompile("upto|overflow").MatchString(fmt.Sprint(err))
		if got != want && !lookedFurther {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	})
}
