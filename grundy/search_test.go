package grundy_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// searchedFamilies fit no kernel. Their tables are long enough for a search for
// outcomes to turn hasty.
func searchedFamilies() []family {
	return []family{
		{pattern: "take k for k in 1..n if gcd(k, n + <0-3>) == <1-2>; take <1-9>", to: 1500},
		{pattern: "take divisors(n + <0-2>) except n; take <2-9><¦; require n % 11 != 7>", to: 20_000},
		{pattern: "move n/p for p in primes upto n if n % p == 0; take <1-4>, digitsum(n)", to: 4000},
		{pattern: "take k for k in <1-3>..n/<1-2> if (n + <0-5>) % k == 0<¦ and k % 3 != 0>; take 1", to: 2000},
		{pattern: "take k*k + n % <2-5> for k in 1.. if popcount(n + k) != 3", to: 9000},
		{pattern: "take 1..n/<2-5> + popcount(n); move n/<2-9> if n > 0<¦; require n % 13 != 5>", to: 3000},
		{pattern: "take (1 + n % <2-4>)*k for k in 1..isqrt(n)*<1-9>; take digits(n)", to: 8000},
		{pattern: "position a, b; stop if a*b == 0; take (k*b, 0), (0, k*a) for k in <1-2>..", to: 400},
		{pattern: "position a, b; take (k, k*(b % 3)) for k in 1..a/2; take (0, 1 + a*b % <2-7>); require a != 9", to: 200},
		{pattern: "position a, b unordered; take (k*b + 1, 0) for k in 0..a; take (gcd(a, b), <1-2>)", to: 120},
		{pattern: "state s = 0; move (n - k, k*n % 3) for k in 1..isqrt(n) if k % 3 != s", to: 4000},
		{pattern: "first take 1..n/2; take k for k in 1..last + <1-3> if k*n % 5 != 1", to: 250},
	}
}

func TestSearchAgreesWithTheReference(t *testing.T) {
	for i, f := range searchedFamilies() {
		random := rand.New(rand.NewPCG(uint64(i), 2))
		for _, misere := range []bool{false, true} {
			text := f.rule(random)
			start := random.Int64N(2) * f.to / 2
			t.Run(text, func(t *testing.T) {
				t.Parallel()
				fast := game(t, text, rules.Settings{Misere: misere})
				plain := game(t, text, rules.Settings{Misere: misere, Reference: true})
				box := fast.Box(f.to)
				box[0].Min = start
				want := must(grundy.Tabulate(t.Context(), plain, box, grundy.Values, grundy.Options{Reference: true}))(t)
				for _, content := range []grundy.Content{grundy.Values, grundy.Outcomes} {
					sameTables(t, must(grundy.Tabulate(t.Context(), fast, box, content, grundy.Options{}))(t), want)
				}
			})
		}
	}
}

// The tables are large enough for a second core to value rows while the first lists them.
func TestRowsOnTwoWorkersAgreeWithTheReference(t *testing.T) {
	for i, f := range []family{
		{pattern: "position a, b; stop if a*b == 0; take (k*b, 0), (0, k*a) for k in 1..<¦; require a + b != 99>", to: 513},
		{pattern: "position a, b; move (a/<2-3>, b) if a > 0; move (a - 1, b + a % 2); take (0, 1 + a*b % <3-7>)", to: 600},
		{pattern: "take 1 + n % <3-9>, n/<2-5>; take k*(1 + n/<40-70>) for k in 1..<¦; require n % 11 != 3>", to: 200_000},
	} {
		random := rand.New(rand.NewPCG(uint64(i), 3))
		text := f.rule(random)
		misere := i%2 == 1
		fast := game(t, text, rules.Settings{Misere: misere})
		box := fast.Box(f.to)
		want := must(grundy.Tabulate(t.Context(), fast, box, grundy.Values, grundy.Options{Reference: true}))(t)
		for _, content := range []grundy.Content{grundy.Values, grundy.Outcomes} {
			sameTables(t, must(grundy.Tabulate(t.Context(), fast, box, content, grundy.Options{Workers: 2}))(t), want)
		}
	}
}
