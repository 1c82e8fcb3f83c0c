// Package memo remembers a small code for each position: in an array for the
// positions that fill a box, and in a hash table for the others.
package memo

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// A Ref names a remembered position: by its index in the box, or if negative,
// by its entry in the hash table. It lasts until the next Reserve.
type Ref int

// InBox reports whether the position is in the array.
func (r Ref) InBox() bool { return r >= 0 }

// The work of the hash table, in steps.
const lookupSteps, insertSteps = 6, 80

// A Memo gives the code 0 to every position at first. The zero Memo is ready.
type Memo struct {
	Size  []int64 // of the box, which starts at 0
	Cells cells.Array

	slots []uint64 // half a hash, and one more than an entry
	keys  []int64  // the entries' positions, end to end
	ends  []int
	codes []uint32
	held  int64
}

// Reserve widens the box to at least size, keeping its codes.
func (t *Memo) Reserve(m *meter.Meter, size []int64) error {
	before := t.Cells.Len()
	err := t.widen(m, size)
	for entry := 0; entry < len(t.codes) && err == nil && t.Cells.Len() > before; entry++ {
		if i := t.Index(t.key(entry)); i >= 0 && t.Cells.At(i) == 0 {
			err = t.Cells.Set(m, i, t.codes[entry])
		}
	}
	return err
}

func (t *Memo) widen(m *meter.Meter, size []int64) error {
	size = slices.Clone(size)
	volume := 1.0
	for c := range size {
		if t.Size != nil {
			size[c] = max(size[c], t.Size[c])
		}
		volume *= float64(size[c])
	}
	if slices.Equal(size, t.Size) {
		return nil
	}
	if err := m.Fits(volume * float64(t.Cells.Width())); err != nil {
		return err
	}
	if t.Size == nil || slices.Equal(size[1:], t.Size[1:]) {
		t.Size = size
		return t.Cells.Resize(m, int(volume))
	}
	wider := Memo{Size: size}
	err := wider.Cells.Resize(m, int(volume))
	var p []int64
	for i := 0; i < t.Cells.Len() && err == nil; i++ {
		if code := t.Cells.At(i); code != 0 {
			p = t.Position(Ref(i), p)
			err = wider.Cells.Set(m, wider.Index(p), code)
		}
	}
	if err == nil {
		t.Cells.Release(m)
		t.Size, t.Cells = size, wider.Cells
	}
	return err
}

// Index is p's place in the box, or -1.
func (t *Memo) Index(p []int64) int {
	if len(p) != len(t.Size) || len(p) == 0 {
		return -1
	}
	i := int64(0)
	for c, size := range t.Size {
		if uint64(p[c]) >= uint64(size) {
			return -1
		}
		i = i*size + p[c]
	}
	return int(i)
}

// Indexes is Index for many positions, given coordinate by coordinate. It
// writes over places.
func (t *Memo) Indexes(coordinates [][]int64, places []int) []int {
	places = slices.Grow(places[:0], len(coordinates[0]))[:len(coordinates[0])]
	for i, x := range coordinates[0] {
		if uint64(x) >= uint64(t.Size[0]) {
			x = -1
		}
		places[i] = int(x)
	}
	for c, size := range t.Size[1:] {
		for i, x := range coordinates[c+1][:len(places)] {
			place := places[i]*int(size) + int(x)
			if places[i] < 0 || uint64(x) >= uint64(size) {
				place = -1
			}
			places[i] = place
		}
	}
	return places
}

// Find returns p's Ref, making an entry for it if it has none.
func (t *Memo) Find(m *meter.Meter, p []int64) (Ref, error) {
	if i := t.Index(p); i >= 0 {
		return Ref(i), nil
	}
	if 2*len(t.codes) >= len(t.slots) || len(t.keys)+len(p) > cap(t.keys) {
		if err := t.grow(m, len(p)); err != nil {
			return 0, err
		}
	}
	tag, mask := hash(p)>>32, uint64(len(t.slots)-1)
	for i := tag & mask; ; i = (i + 1) & mask {
		slot := t.slots[i]
		if slot == 0 {
			t.keys = append(t.keys, p...)
			t.ends, t.codes = append(t.ends, len(t.keys)), append(t.codes, 0)
			t.slots[i] = tag<<32 | uint64(len(t.codes))
			return Ref(-len(t.codes)), m.Step(insertSteps + int64(len(p)))
		}
		if entry := int(uint32(slot)); slot>>32 == tag && slices.Equal(t.key(entry-1), p) {
			return Ref(-entry), m.Step(lookupSteps + int64(len(p)))
		}
	}
}

// grow makes room for another entry, and for as many again as there are.
func (t *Memo) grow(m *meter.Meter, length int) error {
	slots, keys := len(t.slots), cap(t.keys)
	if 2*len(t.codes) >= slots {
		slots = max(2*slots, 64)
	}
	if len(t.keys)+length > keys {
		keys = 2 * (len(t.keys) + length)
	}
	if uint64(slots) > 1<<32 {
		return &meter.LimitError{Reason: "the search reaches more than 2^31 positions"}
	}
	bytes := int64(14*slots + 8*keys)
	if err := m.Fits(float64(bytes)); err != nil { // old and new stand side by side
		return err
	}
	t.keys = append(make([]int64, 0, keys), t.keys...)
	if slots > len(t.slots) {
		old, mask := t.slots, uint64(slots-1)
		t.slots = make([]uint64, slots)
		t.ends, t.codes = slices.Grow(t.ends, slots/2-len(t.ends)), slices.Grow(t.codes, slots/2-len(t.codes))
		for _, slot := range old {
			i := slot >> 32 & mask
			for slot != 0 && t.slots[i] != 0 {
				i = (i + 1) & mask
			}
			t.slots[i] |= slot
		}
	}
	bytes, t.held = bytes-t.held, bytes
	return m.Hold(bytes)
}

func hash(p []int64) uint64 {
	h := uint64(len(p))
	for _, x := range p {
		h = (h ^ uint64(x)) * 0x9e3779b97f4a7c15
		h ^= h >> 29
	}
	return h * 0xbf58476d1ce4e5b9
}

func (t *Memo) key(entry int) []int64 {
	if entry == 0 {
		return t.keys[:t.ends[0]]
	}
	return t.keys[t.ends[entry-1]:t.ends[entry]]
}

// Entries is the size of the hash table, whose Refs run from -1 down.
func (t *Memo) Entries() int { return len(t.codes) }

// Position writes the position of r over buffer.
func (t *Memo) Position(r Ref, buffer []int64) []int64 {
	if r < 0 {
		return append(buffer[:0], t.key(int(^r))...)
	}
	p, i := append(buffer[:0], t.Size...), int64(r)
	for c := len(p) - 1; c > 0; c-- {
		i, p[c] = i/p[c], i%p[c]
	}
	p[0] = i
	return p
}

// Code is the code of r.
func (t *Memo) Code(r Ref) uint32 {
	if r < 0 {
		return t.codes[^r]
	}
	return t.Cells.At(int(r))
}

// Set gives r a code. It fails only if the array must widen and cannot.
func (t *Memo) Set(m *meter.Meter, r Ref, code uint32) error {
	if r < 0 {
		t.codes[^r] = code
		return nil
	}
	return t.Cells.Set(m, int(r), code)
}

// Release stops accounting for a memo that is about to be dropped.
func (t *Memo) Release(m *meter.Meter) {
	t.Cells.Release(m)
	_ = m.Hold(-t.held) // freeing cannot fail
}
