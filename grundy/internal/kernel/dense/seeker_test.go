package dense

import (
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/testkit"
)

// Some heaps are given a value at random, as a guard or another move might.
func TestASeekerFindsTheMissingValues(t *testing.T) {
	const heaps = 1500
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 10 {
		modulus := 2 + random.Int64N(5)
		var amounts []int64
		for amount := int64(1); amount < heaps; amount++ {
			if amount%modulus == 1 && random.IntN(3) > 0 || amount == 2*modulus {
				amounts = append(amounts, amount)
			}
		}
		var values []int
		s, err := NewSeeker(testkit.Meter(1), amounts, heaps, func(heap, value int) bool { return values[heap] == value })
		testkit.Must(t, err)
		for heap := range heaps {
			var options []int
			for _, amount := range amounts {
				if int(amount) <= heap {
					options = append(options, values[heap-int(amount)])
				}
			}
			value := s.Missing(heap, 0)
			if want := testkit.Mex(options); value != want {
				t.Fatalf("trial %d: heap %d misses %d, want %d", trial, heap, value, want)
			}
			if random.IntN(50) == 0 {
				value = random.IntN(9)
			}
			values = append(values, value)
			s.Note(heap, value)
		}
	}
}
