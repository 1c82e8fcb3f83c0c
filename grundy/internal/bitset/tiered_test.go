package bitset

import (
	"math/rand/v2"
	"testing"
)

func TestTiersSkipRunsOfMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{1, 64, 4096, 4096 - 64, 300_000} {
		s := NewTiered(n)
		for i := range n {
			s.Add(i)
		}
		for range 50 {
			from := random.IntN(n)
			want := from
			for s.Has(want) {
				want++
			}
			if got := s.NextGap(from); got != want {
				t.Fatalf("the gap after %d of %d is %d, want %d", from, n, got, want)
			}
			s.Remove(random.IntN(n))
			s.AddWord(random.IntN(n)/64, random.Uint64()>>63)
		}
	}
}
