package dense

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

func plainValues(amounts []int64, n int) []int {
	g := make([]int, n)
	seenAt := make([]int, n+1) // one more than the last heap with such an option
	for h := range g {
		for i := 0; i < len(amounts) && int(amounts[i]) <= h; i++ {
			seenAt[g[h-int(amounts[i])]] = h + 1
		}
		for seenAt[g[h]] == h+1 {
			g[h]++
		}
	}
	return g
}

func plainLosing(amounts []int64, n int) []bool {
	loses := make([]bool, n)
	for h := range loses {
		loses[h] = true
		for i := 0; loses[h] && i < len(amounts) && int(amounts[i]) <= h; i++ {
			loses[h] = !loses[h-int(amounts[i])]
		}
	}
	return loses
}

func amountsWhere(n int, legal func(amount int) bool) (amounts []int64) {
	for amount := 1; amount < n; amount++ {
		if legal(amount) {
			amounts = append(amounts, int64(amount))
		}
	}
	return amounts
}

func primesBelow(n int) []int64 {
	return amountsWhere(n, func(amount int) bool { return big.NewInt(int64(amount)).ProbablyPrime(0) })
}

// checkAmounts computes the values and the losing heaps in two stages.
func checkAmounts(t *testing.T, amounts []int64, a *cells.Array, from, n int) {
	t.Helper()
	what := fmt.Sprintf("%v and so on, from %d", amounts[:min(len(amounts), 12)], from)
	want := plainValues(amounts, n)
	m := testkit.Meter(1)
	testkit.Must(t, Values(m, amounts, a, from))
	testkit.Must(t, Values(m, amounts, a, n))
	testkit.Equal(t, what, testkit.Ints(a), want)

	losing := bitset.New(n)
	testkit.Must(t, Losing(m, amounts, losing, 0, from&^63))
	testkit.Must(t, Losing(m, amounts, losing, from&^63, n))
	testkit.Equal(t, what, testkit.Bools(losing, n), testkit.Zeros(want))
}

func TestRandomClassesWithExceptions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 90 {
		n := 1 + random.IntN(2500)
		modulus := 1 + random.IntN(12)
		classes := random.Uint64()
		density := random.Float64()
		amounts := amountsWhere(n, func(amount int) bool {
			if classes>>(amount%modulus)&1 == 0 {
				return random.IntN(n) < 3
			}
			return random.Float64() < density
		})
		checkAmounts(t, amounts, testkit.EmptyCells(trial), random.IntN(n), n)
	}
}

func TestCellsWiden(t *testing.T) {
	var a cells.Array
	checkAmounts(t, amountsWhere(600, func(int) bool { return true }), &a, 100, 600)
	if a.Width() != 2 {
		t.Errorf("cells have %d bytes, want 2", a.Width())
	}
}

// All heaps below the least amount lose. They overflow the list of their class,
// and the last of them are the only losing options of later heaps.
func TestValueWithMoreHeapsThanAListKeeps(t *testing.T) {
	const least = listLimit + 500
	amounts := amountsWhere(least+200, func(amount int) bool { return amount >= least })
	checkAmounts(t, amounts, &cells.Array{}, least, 2*least+1000)
}

func TestCancelledValuesGoOn(t *testing.T) {
	const n = 6000
	primes := primesBelow(n)
	var a cells.Array
	err := Values(testkit.CancelledAt(1, 1), primes, &a, n)
	if !errors.Is(err, context.Canceled) || a.Len() == 0 || a.Len() == n {
		t.Fatalf("got %v after %d heaps", err, a.Len())
	}
	checkAmounts(t, primes, &a, a.Len(), n)
}

func TestPrimesAvoidClasses(t *testing.T) {
	found := findResidues(primesBelow(20000))
	if found.modulus != 30 {
		t.Errorf("the modulus is %d, want 30", found.modulus)
	}
	testkit.Equal(t, "exceptions", found.exceptions, []int64{2, 3, 5})
}

func TestPrimesAreDenseAndSquaresAreNot(t *testing.T) {
	const n, primes, squares = 1e6, 78498, 999
	if !Fits(primes, n) || Fits(squares, n) {
		t.Errorf("primes fit: %v; squares fit: %v", Fits(primes, n), Fits(squares, n))
	}
}

func BenchmarkPrimes(b *testing.B) {
	const n = 1 << 17
	primes := primesBelow(n)
	testkit.Compare(b, "values",
		func(m *meter.Meter) error { return Values(m, primes, &cells.Array{}, n) },
		func() { plainValues(primes, n) })
	testkit.Compare(b, "losing",
		func(m *meter.Meter) error { return Losing(m, primes, bitset.New(n), 0, n) },
		func() { plainLosing(primes, n) })
}
