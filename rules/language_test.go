package rules_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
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
	table, err := grundy.Tabulate(t.Context(), g.Game, box, grundy.Values, grundy.Options{Reference: plain, Steps: 3_000_000, Memory: 1 << 27})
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
		"take 2, 5, 7", "\ufeffTAKE: 2 5 7\r\n", "take\u00a0２，５、７；", "take = [2, 5, 7,]\r# caf\xe9", "\xff\xfet\x00a\x00k\x00e\x00 \x002\x00 \x005\x00 \x007\x00",
		"take k for k in 1..7 if k ≠ 1 and (k ≤ 2 or k × 1 ≥ 7 or k − 5 == 0)", "take S; param S = {2,\n 5, 7}", "move N-2, n-5, n-7",
		"take k for k in 2..7 if 0 < (k & 5) != 1 and k != 4 and k != 6 or k == 2", "take 2..7 except 3, 4, 6", "take primes upto 7 except 3", "take {p for p in primes if p != 3} upto 10", "octal 0.0300303",
		"let f(x) = x == 0 ? {} : {x, f(x-1)}; take k for k in f(7) if k in {2, 5, 7}", "split n - k for k in {2, 5, 7}", "let primes = {2, 5, 7}; take primes",
	}
}

func TestSpellingsOfOneGame(t *testing.T) {
	for _, text := range spellings() {
		if got := must(values(t, text, false, 12))(t); got != "0 0 1 1 0 2 1 3 2 2 0 3 1 " {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func refusals() map[string]string {
	return map[string]string{
		"name x\ntkae 1":                          "g.rule:2:1: unknown statement \"tkae\"; did you mean take?\n    tkae 1\n    ^",
		"take prime":                              "did you mean primes",
		"take k^2 for k in 1..":                   "** or xor",
		"take 1, 3-5":                             "less than 1",
		"take 0..3":                               "less than 1",
		"take 2, 3 and 5":                         "truth value",
		"take 1, n/2 if n % 2 == 0":               "line of its own",
		"split n/2 for i in 1..3":                 "no item uses i",
		"take 1..n except k for k in {1}":         "no item uses k",
		"take d for d in 1..n if d | n":           "divides",
		"take 1 if !n % 2":                        "brackets",
		"take 1; stop if n == 1 | n == 2":         "write or",
		"take k for k in 1..n if 1 < k & k < (5)": "write and",
		"remove 1, 2":                             "did you mean take",
		"take range(1, 4)":                        "1..3",
		"take (1, 0), (0, 1)":                     "position a, b",
		"take [2, 5]":                             "interval",
		"split (i, n-i) for i in 1..n-1":          "a position has 1",
		"name X; take 1":                          "no move",
		"take 1,000":                              "thousand",
		"take 1–5":                                "minus or a range",
		"take 2n":                                 "2*n",
		"take 1.5":                                "not an integer",
		"take (1":                                 "never closed",
		"take k*k - 10*k + 30 for k in 1..":       "shrinks",
		"take min(k, 50) for k in 1..":            "does not grow",
		"take i+j for i in 1.. for j in {1}":      "upto",
		"move primes":                             "upto",
		"take size(squares)":                      "upto",
		"take 2 ** (n + 60) % 7 + 1":              "overflow",
		"take k * 2**(n+62), k*k for k in 1..":    "overflow",
		"move n-1; take last":                     "last is for",
		"let a = b; let b = a; take a":            "defined by itself",
		"octal 0.8G":                              "no digit",
		"octal 0.7?":                              "sweep",
		"position a, b unordered; take (1, 0); require a <= b": "order",
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range refusals() {
		_, err := values(t, text, false, 24)
		if _, placed := errors.AsType[*rules.Error](err); !placed || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{
		"let f(x) = f(x) + 1; take f(n)", "move n + 1", "take k for k in 1..1e18 if k < 0", "take size({k for k in 1..1e18})",
		"take " + strings.Repeat("(", 9999), "take 1" + strings.Repeat("+1", 9999), strings.Repeat("#", 2<<20),
	} {
		_, err := values(t, text, false, 24)
		if _, ok := errors.AsType[*grundy.LimitError](err); !ok {
			t.Errorf("%.40q: got %v, want a limit", text, err)
		}
	}
}

// Each of these once took time that doubled with every line or bracket.
func TestRulesThatDoubleEnd(t *testing.T) {
	sums, calls := "let a0 = n % 2; take 1..a50\n", "let f0(x) = f50(x); take f50(n)\n"
	for i := range 50 {
		sums += fmt.Sprintf("let a%d = a%d + a%[2]d\n", i+1, i)
		calls += fmt.Sprintf("let f%d(x) = x ? f%d(x) : f%[2]d(x)\n", i+1, i)
	}
	if got := must(values(t, sums, false, 3))(t); got != "0 1 0 2 " {
		t.Errorf("got %s", got)
	}
	for _, text := range []string{calls, "take 1 if " + strings.Repeat("0 <= (", 80) + "n" + strings.Repeat(") < 9", 80)} {
		_, err := values(t, text, false, 3)
		if _, ok := errors.AsType[*grundy.LimitError](err); !ok {
			t.Errorf("%.40q: got %v, want a limit", text, err)
		}
	}
}

func TestExpressions(t *testing.T) {
	rule := must(rules.Load("take 1; let fib(x) = x < 2 ? x : fib(x-1) + fib(x-2)"))(t)
	for text, want := range map[string]string{
		"-7 / 2": "-4", "-7 mod 2": "1", "7 % -2": "-1", "2 ** 3 ** 2": "512", "-2 ** 2": "-4", "1 + 2 << 3": "24", "6 xor 3 & 1 | 8": "15",
		"1 < 2 < 2": "0", "not 1 == 2": "1", "3 not in 1..2 + 1": "0", "ceildiv(-7, 2)": "-3", "valuation(0, 2) + valuation(54, 3)": "3",
		"gcd(12, -18) + digitsum(99) + popcount(7) + bitlen(8)": "31", "sum(divisors(12)) + size(digits(1001)) + nimsum({1, 2, 7})": "34",
		"isqrt(10**40) - 1": "99999999999999999999", "fib(100)": "354224848179261915075", "fib(100) in fibonacci and 10**40 in squares": "1",
		"min(2**70, -2**70) / 2**69": "-2", "sum({2**i for i in 60..64}) >> 60": "31", "(n, 2) in {(5, 2)}": "1", "1e18 + 3 in primes": "1",
	} {
		if got := must(must(rule.Expression("test", "("+text+") + 0", rules.Settings{}))(t)(grundy.Position{5}))(t); got.String() != want {
			t.Errorf("%s is %v, want %s", text, got, want)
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
		if want, err := values(t, text, true, 24); err == nil {
			got, err := values(t, text, false, 24)
			if _, limited := errors.AsType[*grundy.LimitError](err); got != want && !limited && !strings.Contains(fmt.Sprint(err), "upto") && !strings.Contains(fmt.Sprint(err), "overflow") {
				t.Errorf("got %s (%v), want %s", got, err, want)
			}
		}
	})
}
