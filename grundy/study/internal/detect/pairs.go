package detect

import (
	"github.com/sprague/sprague/grundy/internal/law"
)

// proposePairs proposes B = s·A + t·k with s > 1, from the pair (1, s + t) and the last one.
// With s = 1 they are Beatty pairs.
func proposePairs(s *Sample, b *budget) ([]law.Law, error) {
	if !b.spend(len(s.Entries)) {
		return nil, nil
	}
	pairs := losingPairs(s)
	if len(pairs) < leastPairs {
		return nil, nil
	}
	sum := pairs[1].lower + pairs[1].gap // of s and t
	last := int64(len(pairs) - 1)
	var proposals []law.Law
	for factor := int64(2); factor < sum; factor++ {
		if (factor-1)*pairs[last].lower+(sum-factor)*last == pairs[last].gap {
			proposals = append(proposals, law.Pairs{S: factor, T: sum - factor})
		}
	}
	return proposals, nil
}
