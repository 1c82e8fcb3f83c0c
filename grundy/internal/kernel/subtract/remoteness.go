package subtract

import "github.com/sprague/sprague/grundy/internal/meter"

const (
	remotenessTickWork = 1 << 20 // amounts that are visited between two ticks
	remotenessHeapWork = 8       // what a losing heap counts for, beside its amounts
)

// Remoteness fills in remote[from:], which must be 0, with how long the game
// lasts from each heap, for normal play. It is even exactly for losing heaps.
//
// Only the losing heaps visit the amounts: each looks back for its longest
// defence, and offers itself to the heaps that reach it. A heap that has had no
// offer when its turn comes is still 0, and so is known to lose.
func Remoteness(m *meter.Meter, amounts []int64, remote []uint32, from int) error {
	work := 0
	for h := range remote {
		if remote[h]%2 == 1 {
			continue
		}
		ahead := below(amounts, len(remote)-h)
		if h < from { // it is final, and so are the heaps below from that reach it
			ahead = ahead[len(below(ahead, from-h)):]
		} else {
			for _, amount := range below(amounts, h+1) {
				remote[h] = max(remote[h], remote[h-int(amount)]+1)
			}
		}
		for _, amount := range ahead {
			quickest := &remote[h+int(amount)]
			if *quickest == 0 || *quickest > remote[h] {
				*quickest = remote[h] + 1
			}
		}
		work += len(amounts) + remotenessHeapWork
		if work > remotenessTickWork {
			work = 0
			if err := m.Tick(h); err != nil {
				return err
			}
		}
	}
	return nil
}
