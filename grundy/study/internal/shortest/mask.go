package shortest

import "math/bits"

const (
	wordBits   = 64
	signBit    = 1 << (wordBits - 1)
	mostProbes = 4 * wordBits
)

// A mask is a set of probes.
type mask [mostProbes / wordBits]uint64

func (m *mask) set(probe int) { m[probe/wordBits] |= 1 << (probe % wordBits) }

func (m mask) and(other mask) mask {
	return mask{m[0] & other[0], m[1] & other[1], m[2] & other[2], m[3] & other[3]}
}

func (m mask) without(other mask) mask {
	return mask{m[0] &^ other[0], m[1] &^ other[1], m[2] &^ other[2], m[3] &^ other[3]}
}

func (m mask) isEmpty() bool { return m[0]|m[1]|m[2]|m[3] == 0 }

func (m mask) size() int {
	return bits.OnesCount64(m[0]) + bits.OnesCount64(m[1]) + bits.OnesCount64(m[2]) + bits.OnesCount64(m[3])
}

// compare gives the probes at which x is less than y, and those at which they are equal.
func compare(x, y []int32) (less, equal mask) {
	for start := 0; start < len(x); start += wordBits {
		end := min(start+wordBits, len(x))
		others := y[start:end]
		var below, above uint64
		for i, value := range x[start:end] {
			difference := int64(value) - int64(others[i])
			below = below>>1 | uint64(difference)&signBit
			above = above>>1 | uint64(-difference)&signBit
		}
		unused := wordBits - (end - start)
		less[start/wordBits] = below >> unused
		equal[start/wordBits] = ^(below | above) >> unused
	}
	return less, equal
}
