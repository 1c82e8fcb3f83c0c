package bitset

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomSet returns a set below n, and the same as a flag for each number, with 64 more.
func randomSet(random *rand.Rand, n int) (Set, []bool) {
	s := New(n)
	members := make([]bool, n+64)
	density := []float64{0.005, 0.5, 0.995}[random.IntN(3)]
	for i := range n {
		if random.Float64() < density {
			s.Add(i)
			members[i] = true
		}
	}
	return s, members
}

func TestHasNextAndMex(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		n := 1 + random.IntN(300)
		s, members := randomSet(random, n)
		if s.Mex() != slices.Index(members, false) {
			t.Fatalf("%x: the mex is given as %d", s, s.Mex())
		}
		for i := range n {
			end := i + random.IntN(n-i+1)
			next := i
			for next < end && !members[next] {
				next++
			}
			if s.Has(i) != members[i] || s.Next(i, end) != next {
				t.Fatalf("%x at %d: Has gives %v, and Next below %d gives %d", s, i, s.Has(i), end, s.Next(i, end))
			}
		}
	}
}

func TestWindowAtEveryOffset(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		n := 1 + random.IntN(300)
		s, members := randomSet(random, n)
		for i := -63; i < n; i++ {
			var want uint64
			for j := range 64 {
				if i+j >= 0 && members[i+j] {
					want |= 1 << j
				}
			}
			if s.Window(i) != want {
				t.Fatalf("%x at %d: got %x, want %x", s, i, s.Window(i), want)
			}
		}
	}
}

func TestWithAndUnionLengthen(t *testing.T) {
	var low Set
	for i := range 128 {
		low = low.With(i)
	}
	if low.Mex() != 128 {
		t.Errorf("a full set has the mex %d", low.Mex())
	}
	union := low.Union(Set(nil).With(128).With(500))
	if union.Mex() != 129 || union.Next(129, 501) != 500 {
		t.Errorf("the union is %x", union)
	}
}
