package bitset

import (
	"math"
	"math/bits"
)

// A Tiered is a set in which a long run of members is skipped at once.
type Tiered struct {
	// Set is the members. Only the methods of Tiered may change it.
	Set
	// A bit of a tier says that a word of the one below is full.
	tiers []Set
}

// NewTiered returns an empty set for members below n.
func NewTiered(n int) Tiered {
	n += 64 // a spare word ends every search
	t := Tiered{Set: New(n)}
	for n /= 64; n > 0; n /= 64 {
		t.tiers = append(t.tiers, New(n))
	}
	return t
}

// Add puts i in the set.
func (t *Tiered) Add(i int) { t.AddWord(i>>6, 1<<(i&63)) }

// AddWord adds 64·word + j for the bits j of members.
func (t *Tiered) AddWord(word int, members uint64) {
	t.Set[word] |= members
	if t.Set[word] == math.MaxUint64 {
		t.noteFull(word)
	}
}

func (t *Tiered) noteFull(word int) {
	for _, tier := range t.tiers {
		tier.Add(word)
		word >>= 6
		if tier[word] != math.MaxUint64 {
			return
		}
	}
}

// Remove takes i out of the set.
func (t *Tiered) Remove(i int) {
	t.Set[i>>6] &^= 1 << (i & 63)
	for _, tier := range t.tiers {
		i >>= 6
		tier[i>>6] &^= 1 << (i & 63)
	}
}

// NextGap is the least non-member from i on.
func (t *Tiered) NextGap(i int) int { return nextGap(t.Set, t.tiers, i) }

func nextGap(s Set, above []Set, i int) int {
	gaps := ^s[i>>6] >> (i & 63)
	if gaps != 0 {
		return i + bits.TrailingZeros64(gaps)
	}
	word := nextGap(above[0], above[1:], i>>6+1)
	return word<<6 + bits.TrailingZeros64(^s[word])
}
