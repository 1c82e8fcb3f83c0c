package number_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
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
