package subtract

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// Remoteness computes, for normal play, how long the game lasts from each
// heap below n. Only the losing heaps visit the amounts: each looks back for
// its longest defence, and offers itself to the heaps that can reach it.
func Remoteness(m *meter.Meter, amounts []int64, n int) (*cells.Array, error) {
	if err := m.Fits(4 * float64(n)); err != nil {
		return nil, err
	}
	remote := make([]uint32, n)
	work := 0
	for h := range remote {
		if remote[h] != 0 {
			continue
		}
		for _, amount := range below(amounts, h+1) {
			remote[h] = max(remote[h], remote[h-int(amount)]+1)
		}
		for _, amount := range below(amounts, n-h) {
			if r := &remote[h+int(amount)]; *r == 0 || *r > remote[h] {
				*r = remote[h] + 1
			}
		}
		if work += len(amounts) + 8; work > 1<<20 {
			work = 0
			if err := m.Tick(h); err != nil {
				return nil, err
			}
		}
	}
	return &cells.Array{U32: remote}, nil
}
