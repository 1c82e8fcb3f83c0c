package subtract

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/bitset"
)

// The losing heaps are drawn at random: at first commonly, then so rarely that they are sieved.
func TestASeekerFindsEachLosingOption(t *testing.T) {
	const heaps = 5 * segment
	random := rand.New(rand.NewPCG(1, 1))
	var amounts []int64
	for amount := 1 + random.Int64N(9); amount < heaps; amount += 1 + random.Int64N(amount/8+9) {
		amounts = append(amounts, amount)
	}
	losing := bitset.New(heaps)
	s := NewSeeker(amounts, losing)
	sieved := 0
	for word := range heaps / 64 {
		if word%100 > 90 { // as where a guard fails
			continue
		}
		sure := s.Sure(word, ^uint64(0))
		if s.sieves {
			sieved++
		}
		for j := range 64 {
			heap := word<<6 + j
			want := slices.ContainsFunc(below(amounts, heap+1), func(amount int64) bool { return losing.Has(heap - int(amount)) })
			if got := sure>>j&1 != 0 || s.Reaches(heap); got != want {
				t.Fatalf("heap %d: got %t", heap, got)
			}
			if random.IntN(200) == 0 || heap < 900 {
				losing.Add(heap)
			}
		}
	}
	if sieved == 0 || sieved > heaps/64-segment/64 {
		t.Errorf("%d words are sieved", sieved)
	}
}
