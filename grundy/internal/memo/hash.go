package memo

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// The work of the hash table in steps, beside one for each coordinate. An
// insertion mostly misses the cache, and pays its share of the table's growth.
const (
	lookupSteps = 6
	insertSteps = 80
)

const (
	slotsPerEntry = 2 // at least, which keeps the probes short
	leastSlots    = 64
	mostSlots     = 1 << 32 // as half a hash picks a slot
	// slotBytes is a slot, and its share of an entry's end and code.
	slotBytes = 8 + (8+4)/slotsPerEntry
)

// Entries is the size of the hash table, whose Refs run from -1 down.
func (t *Memo) Entries() int { return len(t.codes) }

// Find returns p's Ref, making an entry for it if it has none.
func (t *Memo) Find(m *meter.Meter, p []int64) (Ref, error) {
	if i := t.Index(p); i >= 0 {
		return Ref(i), nil
	}
	if t.crowded() || len(t.keys)+len(p) > cap(t.keys) {
		if err := t.grow(m, len(p)); err != nil {
			return 0, err
		}
	}
	tag := hash(p) >> 32
	mask := uint64(len(t.slots) - 1)
	for i := tag & mask; ; i = (i + 1) & mask {
		slot := t.slots[i]
		if slot == 0 {
			t.keys = append(t.keys, p...)
			t.ends = append(t.ends, len(t.keys))
			t.codes = append(t.codes, 0)
			t.slots[i] = tag<<32 | uint64(len(t.codes))
			return Ref(-len(t.codes)), m.Step(insertSteps + int64(len(p)))
		}
		entry := int(uint32(slot)) - 1
		if slot>>32 == tag && slices.Equal(t.key(entry), p) {
			return Ref(^entry), m.Step(lookupSteps + int64(len(p)))
		}
	}
}

func (t *Memo) crowded() bool { return slotsPerEntry*len(t.codes) >= len(t.slots) }

// grow makes room for another entry of some length, and for as many again as there are.
func (t *Memo) grow(m *meter.Meter, length int) error {
	slots := len(t.slots)
	if t.crowded() {
		slots = max(2*slots, leastSlots)
	}
	keys := cap(t.keys)
	if len(t.keys)+length > keys {
		keys = 2 * (len(t.keys) + length)
	}
	if uint64(slots) > mostSlots {
		return &meter.LimitError{Reason: "the search reaches more than 2^31 positions"}
	}
	bytes := int64(slotBytes*slots + 8*keys)
	if err := m.Fits(float64(bytes)); err != nil { // old and new stand side by side
		return err
	}
	t.keys = append(make([]int64, 0, keys), t.keys...)
	if slots > len(t.slots) {
		t.rehash(slots)
	}
	more := bytes - t.held
	t.held = bytes
	return m.Hold(more)
}

// rehash moves the entries to so many slots. A slot has all that it takes to place it.
func (t *Memo) rehash(slots int) {
	old := t.slots
	t.slots = make([]uint64, slots)
	entries := slots / slotsPerEntry
	t.ends = slices.Grow(t.ends, entries-len(t.ends))
	t.codes = slices.Grow(t.codes, entries-len(t.codes))
	mask := uint64(slots - 1)
	for _, slot := range old {
		i := (slot >> 32) & mask
		for slot != 0 && t.slots[i] != 0 {
			i = (i + 1) & mask
		}
		t.slots[i] |= slot // an empty slot changes nothing
	}
}

// hash mixes in each coordinate: a product carries its bits up, and a shift
// brings them down again. The multipliers are constants of SplitMix64.
func hash(p []int64) uint64 {
	const (
		goldenRatio = 0x9e3779b97f4a7c15
		finalMix    = 0xbf58476d1ce4e5b9
		foldBits    = 29
	)
	h := uint64(len(p))
	for _, x := range p {
		h = (h ^ uint64(x)) * goldenRatio
		h ^= h >> foldBits
	}
	return h * finalMix
}

// key is the position of an entry.
func (t *Memo) key(entry int) []int64 {
	if entry == 0 {
		return t.keys[:t.ends[0]]
	}
	return t.keys[t.ends[entry-1]:t.ends[entry]]
}
