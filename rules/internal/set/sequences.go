package set

import (
	"math"
	"math/big"
	"slices"

	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// listToTest bounds the numbers that are tested by listing a polynomial: 2^17 terms at most.
	listToTest = 1 << 32
	// bigTermSteps is the cost of one term in big integers, beside a step for each bit.
	bigTermSteps = 20
)

// Polynomial is the set of term(k) for k from 1 up. The terms must ascend, and
// be at least k·k/2. The function exact gives the same terms at any size.
func Polynomial(at syntax.Pos, term func(k int64) int64, exact func(k *big.Int) *big.Int) Set {
	// count is the number of members up to x, found bit by bit.
	count := func(a *number.Arithmetic, x *big.Int) *big.Int {
		k := new(big.Int)
		for bit := x.BitLen()/2 + 1; bit >= 0 && a.Step(bigTermSteps+int64(x.BitLen())); bit-- {
			k.SetBit(k, bit, 1)
			if exact(k).Cmp(x) > 0 {
				k.SetBit(k, bit, 0)
			}
		}
		return k
	}
	s := &Stream{}
	s.list = func(a *number.Arithmetic, limit int64) []int64 {
		n := count(a, big.NewInt(limit)).Int64()
		if !a.Room(at, int(min(n, 2*effort.MaxMembers))) {
			return nil
		}
		members := make([]int64, n)
		for i := range members {
			members[i] = term(int64(i) + 1)
		}
		return members
	}
	s.has = func(a *number.Arithmetic, x int64) bool {
		if x >= 0 && x < listToTest {
			return s.lists(a, x)
		}
		n := a.Big(x)
		return n.Sign() > 0 && exact(count(a, n)).Cmp(n) == 0
	}
	return Set{Stream: s}
}

// Exponential is a sequence that starts with 1 and at least doubles every two
// terms, so that all its small members can be listed at once. The function next
// gives term k, from k = 2. It may write over previous, which before the first term is 1.
func Exponential(next func(k int64, previous, latest *big.Int) *big.Int) Set {
	terms := func(yield func(*big.Int) bool) {
		previous := big.NewInt(1)
		latest := big.NewInt(1)
		for k := int64(2); yield(latest); k++ {
			previous, latest = latest, next(k, previous, latest)
		}
	}
	s := &Stream{known: math.MaxInt64}
	for term := range terms {
		if !term.IsInt64() {
			break
		}
		s.members = append(s.members, term.Int64())
	}
	s.has = func(a *number.Arithmetic, x int64) bool {
		if x >= number.Least {
			_, found := slices.BinarySearch(s.members, x)
			return found
		}
		for term := range terms {
			order := term.Cmp(a.Big(x))
			if order >= 0 || !a.Step(int64(len(term.Bits()))) {
				return order == 0
			}
		}
		return false
	}
	return Set{Stream: s}
}
