package rules_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// expression is a random one of the names. Some overflow or divide by zero.
func expression(random *rand.Rand, names []string, depth int) string {
	if depth == 0 || random.IntN(6) == 0 {
		leaves := append([]string{"0", "1", "2", "3", "8", "-5", "2**40", "2**62"}, names...)
		return append(leaves, names...)[random.IntN(len(leaves)+len(names))]
	}
	forms := strings.Split("@ + @¦@ - @¦@ * @¦@ / @¦@ % @¦@ / 4¦@ % 3¦@ & @¦@ xor @¦(@ | @) + 0¦@ >> 1¦@ << @ % 70¦@ ** 2¦-@¦abs(@)¦"+
		"min(@, @)¦max(@, @, @)¦gcd(@, @)¦gcd(@, n)¦isqrt(@)¦popcount(@)¦digitsum(@)¦valuation(@, 2)¦ceildiv(@, @)¦f(@, @)¦deep(@ % 5)¦c¦size(digits(n))¦"+
		"@ < @¦@ <= @ < @¦@ == @¦@ != @¦@ >= @¦@ > @¦@ and @¦@ or @¦not @¦@ ? @ : @¦@ in primes¦@ not in {1, 5, 9}¦@ in 2..n¦@ in squares", "¦")
	return "(" + regexp.MustCompile("@").ReplaceAllStringFunc(forms[random.IntN(len(forms))], func(string) string {
		return expression(random, names, depth-1)
	}) + ")"
}

// Rows and batches of members must list the moves that the plain loops list.
func TestColumnsAgreeWithTheReference(t *testing.T) {
	const lets = "; let f(x, y) = x * x - y + c; let c = n % 5; let deep(x) = x <= 0 ? 1 : 2 * deep(x - 1)"
	for i, pattern := range []string{
		"take 0 + E, 1 + E % 7; take 2 if E",
		"move n - 1 - E % 9; stop if E == 1",
		"take k + E % 3 for k in {1, 4, 6} if K; require n % 7 != 3",
		"take k * (1 + E % 3) + E % 2 for k in E % 3..E % 20",
		"move k for k in E % 30 - 5..n - 1",
		"take 1..6, n / 2 except 2, 0 + E",
		"take k for k in 1..n if K",
		"take 0 + K for k in -3..n if K if K",
		"take k * k for k in 1.. if K; take n / 2",
		"move n - k for k in primes if K; move n / 3 if n > 0",
		"take k except 3, n / 2 for k in 1..40 if K",
		"split k, K % n for k in 0..n - 1 if K",
		"first take 1..n - 1; take k for k in 1..last + 9 if K",
		"position n, b; take (k * (1 + E % 3), -k * (E % 2)), (0, k * n) for k in 1..; stop if n == 0 or E == 2",
		"position n, b; take (E % 3, E % 2), (1, -1); stop if E == 1",
		"position n, b; take (k, K % 2), (0, k) for k in 0..20 if K",
		"position n, b unordered; take (k, 0) for k in 1.. if K",
		"state b = 0; move (n - 1 - E % 4, 1 - b); take k + 1 for k in 0..E % 3",
	} {
		t.Run(pattern, func(t *testing.T) {
			t.Parallel()
			random, compared := rand.New(rand.NewPCG(uint64(i), 2)), 0
			names, to := []string{"n"}, int64(300)
			if strings.Contains(pattern, "position") || strings.Contains(pattern, "first") {
				to = 24
			}
			if strings.Contains(pattern, " b") {
				names = append(names, "b")
			}
			for range 60 {
				text := regexp.MustCompile("[EK]").ReplaceAllStringFunc(pattern, func(hole string) string {
					if hole == "K" {
						return expression(random, append(names[:len(names):len(names)], "k", "k"), 3)
					}
					return expression(random, names, 2)
				})
				rule, err := rules.Load(text + lets)
				if err != nil {
					continue
				}
				misere := random.IntN(4) == 0 && !strings.Contains(text, "split")
				fast, plain := must(rule.Game(rules.Settings{Misere: misere}))(t), must(rule.Game(rules.Settings{Misere: misere, Reference: true}))(t)
				want, err := grundy.Tabulate(t.Context(), plain.Game, fast.Box(to), grundy.Values, grundy.Options{Reference: true})
				if err != nil {
					continue
				}
				got, err := grundy.Tabulate(t.Context(), fast.Game, fast.Box(to), grundy.Values, grundy.Options{})
				if compared++; err != nil {
					t.Fatalf("%s: %v", text, err)
				}
				if !t.Run(fmt.Sprint(compared), func(t *testing.T) { sameTables(t, got, want) }) {
					t.Fatal(text)
				}
			}
			if compared < 10 {
				t.Errorf("only %d rules could be compared", compared)
			}
		})
	}
}

// What the plain loops refuse, columns refuse too, at the same position.
func TestColumnsKeepFaults(t *testing.T) {
	for _, text := range []string{
		"take 1 + 9 / (n - 20)", "take k for k in 1..n if 9 / (k - n/2 - 10)", "take 1 + 2**n % 3", "take 1; stop if isqrt(20 - n) == 9",
		"take k * (20 - n) for k in 1..", "take k * (n < 20 ? k : 30 - k) for k in 1..",
	} {
		_, want := values(t, text, true, 99)
		if _, got := values(t, text, false, 99); want == nil || got == nil || !strings.HasSuffix(strings.Split(got.Error(), "\n")[0], regexp.MustCompile(`\(at .*\)`).FindString(want.Error())) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}
