package automaton

import "slices"

// An Interner numbers lists of numbers, from 0 as they come. The zero value is empty.
type Interner struct {
	numbers []int32 // all lists, end to end
	ends    []int
	slots   []int32 // one more than the number of a list, or 0
}

// Len is the number of lists.
func (t *Interner) Len() int { return len(t.ends) }

// Size is their total length.
func (t *Interner) Size() int { return len(t.numbers) }

// At is a list, which must not be changed.
func (t *Interner) At(i int) []int32 {
	if i == 0 {
		return t.numbers[:t.ends[0]]
	}
	return t.numbers[t.ends[i-1]:t.ends[i]]
}

// Has reports whether a list has a number.
func (t *Interner) Has(list []int32) bool { return t.Len() > 0 && *t.slot(list) != 0 }

// Number is that of a list, of which it keeps a copy if it is new.
func (t *Interner) Number(list []int32) int32 {
	if 2*t.Len() >= len(t.slots) {
		const leastSlots = 16
		t.slots = make([]int32, max(4*len(t.slots), leastSlots))
		for i := range t.ends {
			*t.slot(t.At(i)) = int32(i + 1)
		}
	}
	slot := t.slot(list)
	if *slot == 0 {
		t.numbers = append(t.numbers, list...)
		t.ends = append(t.ends, len(t.numbers))
		*slot = int32(t.Len())
	}
	return *slot - 1
}

// slot is that of a list, or the free one where it belongs.
func (t *Interner) slot(list []int32) *int32 {
	const golden = 0x9e3779b97f4a7c15 // 2^64/φ, whose multiples spread evenly
	hash := uint64(len(list))
	for _, x := range list {
		hash = (hash ^ hash>>32 ^ uint64(uint32(x))) * golden
	}
	for i := int(hash >> 33); ; i++ {
		slot := &t.slots[i&(len(t.slots)-1)]
		if *slot == 0 || slices.Equal(t.At(int(*slot-1)), list) {
			return slot
		}
	}
}
