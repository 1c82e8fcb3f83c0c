package number_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/ruletest"
	"github.com/sprague/sprague/rules/internal/syntax"
)

func TestBigNumbersHaveOneHandleAndKeepTheirOrder(t *testing.T) {
	a := ruletest.Arithmetic(true)
	huge := new(big.Int).Lsh(big.NewInt(1), 100)
	ascending := []*big.Int{
		new(big.Int).Neg(huge), big.NewInt(math.MinInt64), big.NewInt(number.Least - 1), big.NewInt(number.Least),
		big.NewInt(0), big.NewInt(math.MaxInt64), huge,
	}
	for i, x := range ascending {
		handle := a.FromBig(syntax.Pos{}, x)
		if a.Big(handle).Cmp(x) != 0 || handle != a.FromBig(syntax.Pos{}, new(big.Int).Set(x)) {
			t.Errorf("%v comes back as %v, or has two handles", x, a.Big(handle))
		}
		for j, y := range ascending {
			if a.Compare(handle, a.FromBig(syntax.Pos{}, y)) != cmp.Compare(i, j) {
				t.Errorf("%v and %v are in the wrong order", x, y)
			}
		}
	}
}

func TestNumbersThatAreTooLargeAreFaults(t *testing.T) {
	small := ruletest.Arithmetic(false)
	small.FromBig(syntax.Pos{}, big.NewInt(number.Least-1))
	if !strings.Contains(fmt.Sprint(small.Err), "overflow") {
		t.Errorf("got %v, want an overflow", small.Err)
	}
	exact := ruletest.Arithmetic(true)
	exact.FromBig(syntax.Pos{}, new(big.Int).Lsh(big.NewInt(1), number.MaxBits))
	if _, ok := errors.AsType[*grundy.LimitError](exact.Err); !ok {
		t.Errorf("got %v, want a limit", exact.Err)
	}
}

func TestGCDAndSqrtAgreeWithBigIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		root := random.Int64N(3_037_000_499) >> random.IntN(32)
		x := root*root + random.Int64N(3)
		y := -random.Int64() >> random.IntN(64)
		if number.GCD(x, y) != new(big.Int).GCD(nil, nil, big.NewInt(x), big.NewInt(y)).Int64() {
			t.Fatalf("gcd(%d, %d) is not %d", x, y, number.GCD(x, y))
		}
		x = max(x-1, 0)
		if number.Sqrt(x) != new(big.Int).Sqrt(big.NewInt(x)).Int64() {
			t.Fatalf("the root of %d is not %d", x, number.Sqrt(x))
		}
	}
}
