package subtract

import (
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// maskTickMask ticks the meter once in 2^16 heaps, so that ticks cost next to nothing.
const maskTickMask = 1<<16 - 1

// An amountSet hands the amounts to a [cells.Filler].
type amountSet struct{ amounts []int64 }

// Values extends the Grundy values of the ascending amounts to n heaps.
func Values(m *meter.Meter, amounts []int64, a *cells.Array, n int) error {
	s := &amountSet{amounts: below(amounts, n)}
	if len(s.amounts) < 64 {
		return cells.Extend(m, a, n, s, byMask[uint8], byMask[uint16], byMask[uint32])
	}
	return cells.Extend(m, a, n, s, byTiles[uint8], byTiles[uint16], byTiles[uint32])
}

// byMask needs fewer than 64 amounts, so that every value is a bit of a word.
func byMask[T cells.Cell](m *meter.Meter, s *amountSet, g []T, n int) (int, error) {
	legal := below(s.amounts, n)
	for ; n < len(g); n++ {
		if n&maskTickMask == maskTickMask {
			if err := m.Tick(n); err != nil {
				return n, err
			}
		}
		if len(legal) < len(s.amounts) && s.amounts[len(legal)] == int64(n) {
			legal = s.amounts[:len(legal)+1]
		}
		var seen uint64
		for _, amount := range legal {
			seen |= 1 << (g[n-int(amount)] & 63) // the mask spares the test for a long shift
		}
		g[n] = T(bits.TrailingZeros64(^seen))
	}
	return n, nil
}
