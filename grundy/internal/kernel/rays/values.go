package rays

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/simd"
	"github.com/sprague/sprague/grundy/shape"
)

// A family is the lines of one ray, with the values seen on each.
type family struct {
	lines
	first []int64  // the ray's first vector
	words int      // for each line
	seen  []uint64 // the lines' sets, end to end
	full  []int32  // how many words of each line's set are known to be full
}

// A solver holds what all the rows of a table of values share.
type solver struct {
	grid
	moves    shape.Rays
	earlier  []*partial.Table
	misere   bool
	mirrored bool // two heaps that may be swapped, so half the table is a copy

	// Of the current attempt:
	room     int // the largest value that the sets hold
	words    int // of a set
	families []family
}

// Values fills in the Cells of t, taking over what earlier tables hold.
func Values(m *meter.Meter, s shape.Rays, t *partial.Table, earlier []*partial.Table, misere bool) error {
	k := &solver{grid: newGrid(t.Size), earlier: earlier, misere: misere}
	k.moves = k.fit(s)
	k.mirrored = len(t.Size) == 2 && t.Size[0] <= t.Size[1] && symmetric(k.moves)

	// Values are mostly far below their bound. So try a byte, then about the
	// longest heap, starting again whenever that is too little.
	bound := k.valueBound()
	k.room = min(bound, cells.Max[uint8]())
	for {
		t.Cells.Release(m)
		t.Cells = cells.Array{}
		t.Done = 0
		done, err := k.attempt(m, &t.Cells)
		if done || err != nil {
			return err
		}
		if k.room == bound { // an earlier table has a value that no position can have
			return checkpoint.ErrDamaged
		}
		k.room = min(bound, 2*max(k.room, slices.Max(t.Size)))
	}
}

// valueBound is more than the number of options of any position, and so at least its value.
func (k *solver) valueBound() int {
	bound := len(k.moves.Jumps) + 1
	for _, ray := range k.moves.Rays {
		bound += newLines(k.grid, ray.Step).maxSteps + 1
	}
	return bound
}

// attempt computes the table in an empty array, if no value is above room.
func (k *solver) attempt(m *meter.Meter, a *cells.Array) (done bool, err error) {
	switch {
	case k.room > cells.Max[uint16]():
		a.U32 = []uint32{}
	case k.room > cells.Max[uint8]():
		a.U16 = []uint16{}
	}
	if err := k.makeFamilies(m, kernel.Volume(k.size)*float64(a.Width())); err != nil {
		return false, err
	}
	if err := a.Resize(m, k.rows*k.width); err != nil {
		return false, err
	}
	switch a.Width() {
	case 1:
		return fillBands(m, k, a.U8)
	case 2:
		return fillBands(m, k, a.U16)
	}
	return fillBands(m, k, a.U32)
}

// makeFamilies gives each line an empty set, if they fit beside a table of so many bytes.
func (k *solver) makeFamilies(m *meter.Meter, bytes float64) error {
	k.words = (k.room+1)/64 + 1 + simd.Slack // the mex may be one above room
	k.families = nil
	lineBytes := float64(8*k.words + 4) // its set, and its count of full words
	for _, ray := range k.moves.Rays {
		l := newLines(k.grid, ray.Step)
		bytes += kernel.Volume(l.extent) * lineBytes
		if err := m.Fits(bytes); err != nil {
			return err
		}
		count := int(kernel.Volume(l.extent))
		k.families = append(k.families, family{
			lines: l,
			first: ray.First,
			words: k.words,
			seen:  make([]uint64, count*k.words),
			full:  make([]int32, count),
		})
	}
	return nil
}
