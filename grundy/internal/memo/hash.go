package memo

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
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
	// numberBytes is for a coordinate. A key mostly needs less, but a checkpoint does not.
	numberBytes = 8
	// oneByte is above the numbers whose varint is one byte.
	oneByte = 1 << 7
)

// Entries is the size of the hash table, whose Refs run from -1 down.
func (t *Memo) Entries() int { return len(t.codes) }

// Find returns p's Ref, making an entry for it if it has none.
func (t *Memo) Find(m *meter.Meter, p []int64) (Ref, error) {
	if i := t.Index(p); i >= 0 {
		return Ref(i), nil
	}
	if t.crowded() || t.numbers+len(p) > t.numberRoom {
		if err := t.grow(m, len(p)); err != nil {
			return 0, err
		}
	}
	t.sought = appendKey(t.sought[:0], p)
	tag := maphash.Bytes(t.seed, t.sought) >> 32
	mask := uint64(len(t.slots) - 1)
	for i := tag & mask; ; i = (i + 1) & mask {
		slot := t.slots[i]
		if slot == 0 {
			t.keys = append(t.keys, t.sought...)
			t.numbers += len(p)
			t.ends = append(t.ends, len(t.keys))
			t.codes = append(t.codes, 0)
			t.slots[i] = tag<<32 | uint64(len(t.codes))
			return Ref(-len(t.codes)), m.Step(insertSteps + int64(len(p)))
		}
		entry := int(uint32(slot)) - 1
		if slot>>32 == tag && bytes.Equal(t.key(entry), t.sought) {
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
	room := t.numberRoom
	if t.numbers+length > room {
		room = 2 * (t.numbers + length)
	}
	if uint64(slots) > mostSlots {
		return &meter.LimitError{Reason: "the search reaches more than 2^31 positions"}
	}
	size := int64(slotBytes*slots + numberBytes*room)
	if err := m.Fits(float64(size)); err != nil { // old and new stand side by side
		return err
	}
	if t.slots == nil {
		t.seed = maphash.MakeSeed() // neither a Ref nor a count of steps depends on it
	}
	if room > t.numberRoom {
		t.numberRoom = room
		t.keys = slices.Grow(t.keys, len(t.keys))
	}
	if slots > len(t.slots) {
		t.rehash(slots)
	}
	more := size - t.held
	t.held = size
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

// appendKey writes a position as varints. Most coordinates then take a byte, so that
// a key is quickly hashed and compared, and many keys stay in the cache.
func appendKey(key []byte, p []int64) []byte {
	for len(p) > 0 {
		if len(p) >= 4 && uint64(p[0]|p[1]|p[2]|p[3]) < oneByte { // the same bytes, with one test
			key = binary.LittleEndian.AppendUint32(key, uint32(p[0]|p[1]<<8|p[2]<<16|p[3]<<24))
			p = p[4:]
			continue
		}
		key = binary.AppendUvarint(key, uint64(p[0]))
		p = p[1:]
	}
	return key
}

// appendPosition reverses appendKey.
func appendPosition(p []int64, key []byte) []int64 {
	for len(key) > 0 {
		if key[0] < oneByte {
			p = append(p, int64(key[0]))
			key = key[1:]
			continue
		}
		x, length := binary.Uvarint(key)
		p = append(p, int64(x))
		key = key[length:]
	}
	return p
}

func (t *Memo) key(entry int) []byte {
	if entry == 0 {
		return t.keys[:t.ends[0]]
	}
	return t.keys[t.ends[entry-1]:t.ends[entry]]
}
