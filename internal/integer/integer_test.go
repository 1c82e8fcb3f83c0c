package integer

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheNimProductMeetsItsDefinition(t *testing.T) {
	const side = 40
	var table [side][side]uint64
	for x := range side {
		for y := range side {
			seen := map[uint64]bool{}
			for i := range x {
				for j := range y {
					seen[table[i][y]^table[x][j]^table[i][j]] = true
				}
			}
			for seen[table[x][y]] {
				table[x][y]++
			}
			if got := NimProduct(uint64(x), uint64(y)); got != table[x][y] {
				t.Fatalf("%d ⊗ %d = %d, want %d", x, y, got, table[x][y])
			}
		}
	}
}

func TestLargeNimbersFormAField(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		x, y, z := random.Uint64(), random.Uint64()>>random.IntN(64), random.Uint64()
		associates := NimProduct(NimProduct(x, y), z) == NimProduct(x, NimProduct(y, z))
		distributes := NimProduct(x, y^z) == NimProduct(x, y)^NimProduct(x, z)
		if !associates || !distributes {
			t.Fatalf("%d, %d and %d break a law", x, y, z)
		}
	}
}

func TestPrimeFactorsAreAscendingPrimesWithTheRightProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	numbers := []int64{2, 4, 2053 * 2053, 999999937 * 999999937, 999999937 * 999999929, math.MaxInt64}
	for range 300 {
		numbers = append(numbers, 2+random.Int64N(1<<(1+random.IntN(60))))
	}
	for _, x := range numbers {
		factors := PrimeFactors(x)
		product := int64(1)
		for _, p := range factors {
			product *= p
			if !big.NewInt(p).ProbablyPrime(0) {
				t.Fatalf("%d has the factor %d", x, p)
			}
		}
		if product != x || !slices.IsSorted(factors) {
			t.Fatalf("%d has the factors %v", x, factors)
		}
	}
}

func TestPrimeCountAgreesWithCounting(t *testing.T) {
	var count int64
	for x := range int64(3000) {
		if Factors(x) == 1 {
			count++
		}
		if got := PrimeCount(x); got != count {
			t.Fatalf("π(%d) = %d, want %d", x, got, count)
		}
	}
	if got := PrimeCount(1e9); got != 50847534 { // OEIS A006880
		t.Errorf("π(10^9) = %d", got)
	}
}

func TestSqrtIsExactWhereFloatsAreNot(t *testing.T) {
	for _, root := range []int64{1, 2, 999999999, 3037000499} {
		if Sqrt(root*root) != root || Sqrt(root*root-1) != root-1 {
			t.Errorf("wrong near %d²", root)
		}
	}
}

func TestGCDAndSqrtAgreeWithBigIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		root := random.Int64N(3_037_000_499) >> random.IntN(32)
		x := root*root + random.Int64N(3)
		y := -random.Int64() >> random.IntN(64)
		if GCD(x, y) != new(big.Int).GCD(nil, nil, big.NewInt(x), big.NewInt(y)).Int64() {
			t.Fatalf("gcd(%d, %d) is not %d", x, y, GCD(x, y))
		}
		x = max(x-1, 0)
		if Sqrt(x) != new(big.Int).Sqrt(big.NewInt(x)).Int64() {
			t.Fatalf("the root of %d is not %d", x, Sqrt(x))
		}
	}
}
