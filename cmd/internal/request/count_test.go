package request

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
)

func counted(t *testing.T, r Request, rule string, q CountQuestion) (string, grundy.Basis, error) {
	t.Helper()
	c, err := r.Count(t.Context(), mustGame(t, r, rule), q)
	return fmt.Sprint(c.Tally.Positions, c.Tally.Losing, c.Sum), c.Tally.Basis, err
}

// A law counts a huge box under a condition that keeps only a corner of it, and the reference engine counts that corner.
func TestCountsByALawAgreeWithTheReference(t *testing.T) {
	const euclid = "position n, b; stop if n == 0 or b == 0; take (k*b, 0), (0, k*n) for k in 1.."
	const euclidsLaw = "min(n, b) == 0 or n != b and 2*max(n, b) - min(n, b) <= isqrt(5 * min(n, b)**2)"
	for i, test := range []struct {
		rule      string
		hasValues bool
		want      grundy.Basis
	}{
		{rule: "kayles", hasValues: true, want: grundy.Proved},
		{rule: "take 3..7; misere", hasValues: true, want: grundy.Proved},
		{rule: "move n - 1, n / 2 if n > 0", hasValues: true, want: grundy.Proved},
		{rule: "fibonacci-nim", want: grundy.Proved},
		{rule: "position n, b; take (k, 0), (0, k), (k, k) for k in 1..", want: grundy.Proved},
		{rule: "take 1, primes; claim grundy(n) = n % 4", hasValues: true, want: grundy.Claimed},
		{rule: euclid + "; claim losing(n, b) = " + euclidsLaw, want: grundy.Claimed},
		{rule: "take 1, primes", hasValues: true, want: grundy.Observed},
		{rule: "take d for d in divisors(n) if d < n", hasValues: true, want: grundy.Observed},
		{rule: euclid, want: grundy.Observed},
	} {
		t.Run(test.rule, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(4, uint64(i)))
			hasTwo := strings.Contains(test.rule, "position")
			side := 40 + random.Int64N(40)
			corner := fmt.Sprint("n <= ", side)
			q := CountQuestion{Condition: pick(random, "n > 2", "n % 3 != 1", "n % 2 == 0 or n > 30"), MayGuess: true}
			q.Sum = pick(random, "n", "3*n - 100", "n / 2")
			if hasTwo {
				corner += fmt.Sprint(" and b <= ", side)
				q.Sum += " + b"
				q.Sorted = random.IntN(2) == 0
			}
			if test.hasValues {
				q.Value = random.Int64N(3)
			}
			want, _, err := counted(t, Request{To: &side, Reference: true}, test.rule, q)
			if err != nil {
				t.Fatal(err)
			}
			q.Condition = fmt.Sprintf("(%s) and %s", q.Condition, corner)
			got, basis, err := counted(t, Request{To: new(int64(1e18))}, test.rule, q)
			if got != want || basis != test.want || err != nil {
				t.Errorf("%+v: got %s, %s (%v); want %s, %s", q, got, basis, err, want, test.want)
			}
		})
	}
}

func TestSumsOverWholePeriods(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 20 {
		rule := fmt.Sprintf("take %d, %d, %d", 1+random.IntN(4), 5+random.IntN(5), 10+random.IntN(9))
		q := CountQuestion{Sum: "2*n + 1", Sums: grundy.Sums{Value: random.Int64N(2)}}
		from := random.Int64N(50)
		r := Request{Ranges: []string{fmt.Sprintf("n=%d..%d", from, 1e15+random.Int64N(50))}}
		got, err := r.Count(t.Context(), mustGame(t, r, rule), q)
		if err != nil {
			t.Fatal(err)
		}
		q.Condition = "n >= 0" // which an automaton counts
		want, _, err := counted(t, r, rule, q)
		if fmt.Sprint(got.Tally.Positions, got.Tally.Losing, got.Sum) != want || err != nil {
			t.Errorf("%s on %v: got %+v, want %s (%v)", rule, r.Ranges, got, want, err)
		}
	}
}

func TestACountIsRefusedWhereNoLawServes(t *testing.T) {
	for _, test := range []struct {
		rule string
		q    CountQuestion
		want string
	}{
		{rule: "take 1, primes", want: "A law that --guess finds may count it"},
		{rule: "take 1, primes; claim grundy(n) = n % 5", want: "claim is false"},
		{rule: "take 1, 2, 3e9 + isqrt(n)", q: CountQuestion{MayGuess: true}, want: "never met the constant 3000000000"},
		{rule: "kayles", q: CountQuestion{Condition: "n in primes"}, want: "only under a linear condition"},
		{rule: "kayles", q: CountQuestion{Sum: "n * n"}, want: "only a linear --sum"},
		{rule: "kayles", q: CountQuestion{Sums: grundy.Sums{Value: 1, Parts: 2}}, want: "cannot go with --parts"},
	} {
		_, _, err := counted(t, Request{To: new(int64(1e18)), Steps: 10 * fewSteps}, test.rule, test.q)
		wantError(t, err, test.want)
	}
}

func TestAGuessInALargeParameter(t *testing.T) {
	const rule = "param m = 3; take 1..m; take 1 if n in primes"
	solution, err := solve(t, Request{}, rule, SolveQuestion{Guess: true}, "1e18 m=1e9 12345678901234 m=99999999")
	want := int64(1e18)%(1e9+1) ^ 12345678901234%100000000
	if err != nil || solution.Answer.Grundy != want || solution.Answer.Basis != grundy.Observed {
		t.Errorf("got %+v (%v), want the value %d", solution.Answer, err, want)
	}
}
