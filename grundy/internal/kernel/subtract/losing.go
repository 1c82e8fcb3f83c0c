package subtract

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// sieveFrom is the least number of amounts that is sieved. With fewer, byWords
// does less than one shift for each heap, while the sieve has a byte to clear and read.
const sieveFrom = 64

// Losing adds the losing heaps below n to those below from, a multiple of 64.
// It goes a word at a time while they are common, and sieves once they are
// rarer than one in a word.
func Losing(m *meter.Meter, amounts []int64, losing bitset.Set, from, n int) error {
	amounts = below(amounts, n)
	canSieve := len(amounts) >= sieveFrom && n <= math.MaxUint32 // the sieve lists heaps in 32 bits
	for start := from; start < n; start += segment {
		if err := m.Tick(start); err != nil {
			return err
		}
		end := min(start+segment, n)
		found := byWords(amounts, losing, start, end)
		if canSieve && found < segment/64 && end < n {
			return sieve(m, amounts, losing, end, n)
		}
	}
	return nil
}

// byWords fills in the heaps from..to and counts those that lose.
func byWords(amounts []int64, losing bitset.Set, from, to int) (found int) {
	var near uint64 // the amounts that can stay within a word
	for _, amount := range below(amounts, 64) {
		near |= 1 << amount
	}
	for n := from; n < to; n += 64 {
		var wins uint64 // by a move to an earlier word
		for _, amount := range amounts {
			if int(amount) >= n+64 {
				break
			}
			wins |= losing.Window(n - int(amount))
		}
		// The first heap that is left loses, and those that reach it win.
		var loses uint64
		for decided := wins; decided != math.MaxUint64; {
			j := bits.TrailingZeros64(^decided)
			loses |= 1 << j
			decided |= (near | 1) << j
		}
		losing[n>>6] = loses
		found += bits.OnesCount64(loses)
	}
	return found
}
