package memo

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// Reserve widens the box to at least size, keeping its codes.
func (t *Memo) Reserve(m *meter.Meter, size []int64) error {
	before := t.Cells.Len()
	if err := t.widen(m, size); err != nil {
		return err
	}
	if t.Cells.Len() <= before {
		return nil
	}
	// Some entries of the hash table may have come to lie in the box.
	var p []int64
	for entry, code := range t.codes {
		p = t.Position(Ref(^entry), p)
		i := t.Index(p)
		if i < 0 || t.Cells.At(i) != 0 {
			continue
		}
		if err := t.Cells.Set(m, i, code); err != nil {
			return err
		}
	}
	return nil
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
	if t.Size == nil || slices.Equal(size[1:], t.Size[1:]) { // every cell keeps its index
		t.Size = size
		return t.Cells.Resize(m, int(volume))
	}
	return t.moveTo(m, size, int(volume))
}

// moveTo copies the box's codes into a larger one.
func (t *Memo) moveTo(m *meter.Meter, size []int64, volume int) error {
	wider := Memo{Size: size}
	if err := wider.Cells.Resize(m, volume); err != nil {
		return err
	}
	var p []int64
	for i := range t.Cells.Len() {
		code := t.Cells.At(i)
		if code == 0 {
			continue
		}
		p = t.Position(Ref(i), p)
		if err := wider.Cells.Set(m, wider.Index(p), code); err != nil {
			return err
		}
	}
	t.Cells.Release(m)
	t.Size = size
	t.Cells = wider.Cells
	return nil
}

// Index is p's place in the box, or -1.
func (t *Memo) Index(p []int64) int {
	if len(p) != len(t.Size) || len(p) == 0 {
		return -1
	}
	i := int64(0)
	for c, size := range t.Size {
		if uint64(p[c]) >= uint64(size) { // without a sign, a negative coordinate is too large too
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
