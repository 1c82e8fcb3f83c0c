package set_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/sprague/sprague/rules/internal/ruletest"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

func TestTheSieveAgreesWithATestOfEachNumber(t *testing.T) {
	a := ruletest.Arithmetic(false)
	primes := set.Primes(syntax.Pos{})
	var want []int64
	next := int64(0)
	for _, limit := range []int64{1, 2, 3, 9, 100, 65_537, 65_539, 140_000} { // across segments
		for ; next <= limit; next++ {
			if big.NewInt(next).ProbablyPrime(0) {
				want = append(want, next)
			}
		}
		if !slices.Equal(primes.UpTo(a, limit).List, want) {
			t.Errorf("the primes up to %d are wrong", limit)
		}
	}
}

func TestSpansListsAndStreamsAgree(t *testing.T) {
	a := ruletest.Arithmetic(false)
	var members []int64
	for x := int64(-2); x <= 300; x++ {
		members = append(members, x)
	}
	stream := set.Endless(func(limit int64) []int64 { return set.Of(members).UpTo(a, limit).List })
	for name, s := range map[string]set.Set{"span": {Lo: -2, Hi: 300}, "list": set.Of(members), "stream": stream} {
		for _, x := range []int64{-3, -2, 0, 300, 301} {
			if s.Has(a, syntax.Pos{}, []int64{x}) != slices.Contains(members, x) {
				t.Errorf("the %s is wrong about %d", name, x)
			}
		}
		var visited []int64
		s.Each(a, syntax.Pos{}, func(x int64) bool {
			visited = append(visited, x)
			return true
		})
		if !slices.Equal(visited, members) || !s.UpTo(a, -3).IsEmpty() || s.UpTo(a, -2).IsEmpty() {
			t.Errorf("the %s lists %v, or is cut off in the wrong place", name, visited)
		}
	}
}

func TestTuplesAreSortedAndFound(t *testing.T) {
	a := ruletest.Arithmetic(false)
	s := set.Of(set.Distinct(a, []int64{2, 1, 1, 5, 2, 1, 1, 2}, 2))
	if !slices.Equal(s.List, []int64{1, 2, 1, 5, 2, 1}) {
		t.Errorf("got %v", s.List)
	}
	if !s.Has(a, syntax.Pos{}, []int64{1, 5}) || s.Has(a, syntax.Pos{}, []int64{5, 2}) {
		t.Error("a tuple is not found, or is found across two others")
	}
}

func TestDivisors(t *testing.T) {
	a := ruletest.Arithmetic(false)
	for x := int64(-50); x <= 200; x++ {
		var want []int64
		for d := int64(1); d <= max(x, -x); d++ {
			if x%d == 0 {
				want = append(want, d)
			}
		}
		got := set.Divisors(a, x)
		if !slices.Equal(got, want) {
			t.Errorf("the divisors of %d are not %v", x, got)
		}
	}
	for x, count := range map[int64]int{
		1e18:                          19 * 19,
		math.MaxInt64:                 3 * 32,
		65_537 * 65_537:               3,
		1_000_037 * 1_000_039 * 5 * 7: 16,
		614_889_782_588_491_410:       1 << 15, // the product of the first primes
	} {
		got := set.Divisors(a, x)
		wrong := slices.ContainsFunc(got, func(d int64) bool { return x%d != 0 })
		if wrong || !slices.IsSorted(got) || len(slices.Compact(got)) != count {
			t.Errorf("%d has %d divisors, and got %d", x, count, len(got))
		}
	}
}
