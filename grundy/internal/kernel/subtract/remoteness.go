package subtract

import "github.com/sprague/sprague/grundy/internal/meter"

// Remoteness fills in remote[from:] with how long the game lasts from each
// heap, for normal play. Only the losing heaps visit the amounts: each looks
// back for its longest defence, and offers itself to the heaps that reach it.
func Remoteness(m *meter.Meter, amounts []int64, remote []uint32, from int) error {
	work := 0
	for h := range remote {
		if remote[h]%2 == 1 {
			continue
		}
		ahead := below(amounts, len(remote)-h)
		if h < from {
			ahead = ahead[len(below(ahead, from-h)):]
		} else {
			for _, amount := range below(amounts, h+1) {
				remote[h] = max(remote[h], remote[h-int(amount)]+1)
			}
		}
		for _, amount := range ahead {
			if r := &remote[h+int(amount)]; *r == 0 || *r > remote[h] {
				*r = remote[h] + 1
			}
		}
		if work += len(amounts) + 8; work > 1<<20 {
			work = 0
			if err := m.Tick(h); err != nil {
				return err
			}
		}
	}
	return nil
}
