package rules_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

func gameOf(t *testing.T, text string) *rules.Game {
	t.Helper()
	return must(must(rules.Load(text))(t).Game(rules.Settings{}))(t)
}

func linearFamilies() []ruletest.Family {
	families := slices.DeleteFunc(ruletest.Families(), func(f ruletest.Family) bool {
		return len(f.Heaps) > 2 || regexp.MustCompile(`squares|primes|last|k \* b|b \* b`).MatchString(strings.Join(f.Lines, ""))
	})
	return append(families,
		ruletest.Family{Heaps: []string{"a"}, Lines: []string{"take «powers(2)¦powers(4)¦1..9 except powers(2)»?", "take 1 + (a & 3)?"}},
		ruletest.Family{Heaps: []string{"a"}, Lines: []string{"octal «0¦4¦8».«0-9»«0¦3¦6¦B¦(3)¦(16)»", "split a / 2, a / 3 if a > 1?"}},
		ruletest.Family{Heaps: []string{"a"}, Lines: []string{"take k for k in 1..9 if a % (k + 1) «==¦!=» «0-1»?", "move a xor 1 if a % 2 == 1?"}},
	)
}

// The claim is the reference's own table, and something else beyond it. So the formulas of the moves
// must give each position of the table its value: the claim must be refuted only beyond it, or
// else exactly where one entry has been changed.
func TestFormulasOfRandomRulesAgreeWithTheReference(t *testing.T) {
	eachVariant(t, linearFamilies(), func(t *testing.T, v variant) bool {
		if strings.Contains(v.text, "state") || v.random.IntN(2) == 0 {
			return false
		}
		most := int64(24)
		if v.fast.Heaps() > 1 {
			most = 5
		}
		want := v.reference(t, 3*most)
		if want == nil {
			return false
		}
		changed := make(grundy.Position, v.fast.Heaps())
		for c := range changed {
			changed[c] = v.random.Int64N(most)
		}
		isChanged := false
		heaps := strings.Join([]string{"a", "b"}[:len(changed)], ", ")
		key := strings.ReplaceAll(heaps, ", ", " + 8 * ")
		var cases []string
		err := want.Each(func(p grundy.Position, value int64) bool {
			if slices.Equal(p, changed) && v.random.IntN(2) == 0 {
				isChanged = true
				value++
			}
			if sum(p) <= most {
				cases = append(cases, fmt.Sprintf("(%s == %d ? %d : ", key, p[0]+8*sum(p[1:]), value))
			}
			return true
		})
		text := fmt.Sprintf("%s\nclaim grundy(%s) = %s99%s", v.text, heaps, strings.Join(cases, ""), strings.Repeat(")", len(cases)))
		if v.fast.Misere {
			text += "\nplay misere"
		}
		verdict := must(grundy.ProveClaim(t.Context(), gameOf(t, text).Game, grundy.Verdict{}, grundy.Options{Effort: 5e7}))(t)
		if err != nil || verdict.Counterexample == nil || slices.Max(verdict.Counterexample) > 3*most {
			return false
		}
		actual := must(want.At(verdict.Counterexample))(t)
		if verdict.Actual != fmt.Sprint("value ", actual) || verdict.Claimed == "" || verdict.Claimed == verdict.Actual {
			t.Fatalf("got %+v, where the value is %d", verdict, actual)
		}
		rankIsSum := !regexp.MustCompile(`-k|t, min|\+ t|b, a`).MatchString(v.text)
		if isChanged && sum(changed) <= most && rankIsSum && !v.fast.Unordered && sum(verdict.Counterexample) > sum(changed) {
			t.Fatalf("got %+v, which is beyond %v", verdict, changed)
		}
		return true
	})
}

func sum(p grundy.Position) (total int64) {
	for _, x := range p {
		total += x
	}
	return total
}

func TestClaimsAreDecidedForAllPositions(t *testing.T) {
	const wythoff = "position a, b; take (k, 0), (0, k), (k, k) for k in 1.."
	const mark = "stop if n == 0; move n - 1, n / 2"
	const nim = "position a, b; take (k, 0), (0, k) for k in 1.."
	for text, want := range map[string]string{
		nim + "; claim grundy(a, b) = a xor b":                                                                 "proved",
		nim + "; claim losing(a, b) = a == b":                                                                  "proved",
		nim + "; claim grundy(a, b) = a xor b; claim losing(a, b) = a == b < 1e15":                             "(1000000000000000, 1000000000000000)",
		nim + "; stop if a == 5e17 and b == 3; claim grundy(a, b) = a xor b":                                   "(500000000000000000, 3)",
		nim + "; claim grundy(a, b) = a xor (b - 1e18) + 1e18":                                                 "proved",
		nim + "; claim grundy(a, b) = (a - 1) xor (b - 1)":                                                     "may be negative",
		nim + "; claim grundy(a, b) = a * b":                                                                   "not linear",
		"position a, b unordered; take (k, 0) for k in 1..; claim losing(a, b) = a >= b":                       "proved",
		mark + "; claim losing(n) = n == 0 or valuation(n, 2) % 2 == 1":                                        "proved",
		mark + "; claim losing(n) = n == 0 or valuation(n, 2) % 2 == 1 and n != 2**41":                         "2199023255552",
		mark + "; claim losing(n) = n == 0 or n % 2 == 0 and not losing(n / 2)":                                "proved",
		mark + "; claim losing(n) = n == 0 or n % 2 == 0 and (n == 6 ? not losing(n + 1) : not losing(n / 2))": "calls of itself end",
		"take 1, 2; claim grundy(n) = n < 3 ? n : grundy(n - 3); claim losing(n) = grundy(n) == 0":             "proved",
		"take 1, 2; claim grundy(n) = n < 3 ? n : grundy(n - (n == 99 ? 4 : 3))":                               "99",
		"take 1, 2; claim grundy(n) = digitsum(n) % 3":                                                         "proved",
		"take 1; claim grundy(n) = n == 0 ? 0 : bitlen(n) % 2":                                                 "3",
		"split {}; split i for i in 0..n - 1; split i, j for i in 0..n - 1 for j in 0..i - 1; " +
			"claim grundy(n) = 2 * n + 1 - popcount(n) % 2": "proved",
		"first take 1..n - 1; take 1..2 * last; claim losing(n) = n == 0 or n in fibonacci":                       "proved",
		wythoff + "; claim losing(a, b) = min(a, b) == (abs(a - b) + isqrt(5 * (a - b)**2)) / 2":                  "proved",
		wythoff + "; claim losing(a, b) = min(a, b) == (abs(a - b) + isqrt(5 * (a - b)**2)) / 2 and a != 1e9 + 1": "(1000000001, 618033989)",
		wythoff + "; claim losing(a, b) = min(a, b) == isqrt(3 * (a - b)**2)":                                     "√3 cannot be read",
		wythoff + "; claim losing(a, b) = min(a, b) == isqrt(5 * a * b)":                                          "not linear",
		"take 1..n / 2; claim losing(n) = n + 1 in powers(2)":                                                     "proved",
		"take 1, 2; take 3 if n == 3e12; claim grundy(n) = n % 3":                                                 "3000000000000",
		"take 1, 2; take 3 if n * n == 9e18; claim grundy(n) = n % 3":                                             "not linear",
		"take 1..; take 1 if last > 0; claim losing(n) = n == 0 or last > 1e9":                                    "(1, 1000000001)",
		"first take 1; take 1 if last > 0; claim losing(n, last) = n % 2 == 0":                                    "proved",
		"take 1, 2; take 4 if n in primes; claim grundy(n) = n % 3":                                               "proved",
		"take 1; move n + 1 if n == 1000001; claim grundy(n) = n % 2":                                             "not shown to end",
		"take 1..; split i, n - i for i in 1..n - 1; claim losing(n) = n == 0":                                    "proved",
		"first take 1; take 1, 2; claim losing(n) = n == 0 or n % 3 != 1":                                         "proved",
		"first take 1; take 1, 2; claim losing(n) = n == 0 or n % 3 != 1 and n != 1e9 + 1":                        "1000000001",
	} {
		v := must(grundy.ProveClaim(t.Context(), gameOf(t, text).Game, grundy.Verdict{}, grundy.Options{}))(t)
		got := v.Undecided
		if v.Theorem != "" {
			got = "proved"
		}
		if v.Counterexample != nil {
			got = v.Counterexample.String()
		}
		if !strings.HasSuffix(got, want) && (v.Undecided == "" || !strings.Contains(got, want)) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestWhatIsNotProvedSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"take 1\ntake squares":                         "rule:2:6: this move is not linear",
		"take 1; move n + 1 if n == 1000001":           "play is not shown to end",
		"take 1, 2; take 3 if n == 3e12":               "fails at 3000000000000",
		"take 1; take 2 if n in squares":               "no automaton settled",
		"take 1, 2; take 3 if n > 1e6 and n in primes": "a condition is not linear, at rule:1:17",
		"octal 0.77; play misere":                      "misère",
		"take powers(2), powers(3); take 6 if n > 1e9": "the powers of 3 are not those of the base",
	} {
		_, err := grundy.Certify(t.Context(), gameOf(t, text).Game, grundy.Unknown, grundy.Options{Effort: 5e7})
		if _, ok := errors.AsType[*grundy.UnprovedError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestPeriodsWithASaltusAreProved(t *testing.T) {
	const wythoff = "position a, b; take (k, 0), (0, k), (k, k) for k in 1.."
	for _, c := range []struct {
		text           string
		content        grundy.Content
		length, saltus int64
		basis          grundy.Basis
	}{
		{text: "take 1..; split i, n - i for i in 1..n - 1", length: 4, saltus: 4, basis: grundy.Proved},
		{text: "take 1..; split i, n - i for i in 1..n - 1", content: grundy.Outcomes, length: 1, basis: grundy.Proved},
		{text: "take 1.. except 2, 3, 5", length: 18, saltus: 6, basis: grundy.Proved},
		{text: "take 1.. except 2, 3, 5; stop if n == 1e9", length: 18, saltus: 6, basis: grundy.Observed},
		{text: wythoff, length: 6, saltus: 6, basis: grundy.Proved}, // its row 3
		{text: wythoff + "; stop if b == 1e9", length: 6, saltus: 6, basis: grundy.Observed},
	} {
		g := gameOf(t, c.text)
		box := g.Box(500)
		if len(box) > 1 {
			box[0] = grundy.Range{Name: "a", Min: 3, Max: 3}
		}
		got := must(grundy.FindPeriod(t.Context(), g.Game, box, c.content, grundy.Options{}))(t)
		if got.Length != c.length || got.Saltus != c.saltus || got.Basis != c.basis {
			t.Errorf("%s: got %+v", c.text, got)
		}
	}
}
