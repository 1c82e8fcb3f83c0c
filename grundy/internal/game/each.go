package game

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// readAtOnce is enough entries to hide the cost of asking for them, and few enough
// for a visit that stops early, as most in a sweep do.
const readAtOnce = 32

// Each visits the positions of a box that are in the game, in order, until visit
// returns false. It must neither keep nor change p. Outcomes are 0 and 1.
func (t Table) Each(box Box, content Content, visit func(p Position, entry int64) bool) error {
	largest := int64(math.MaxInt64)
	if content == Outcomes {
		largest = 1
	}
	axis := box.LastAxis()
	stretch := func(from int64) int64 { return min(box.Most[axis]-from, readAtOnce-1) + 1 }
	buffer := make([]int64, stretch(box.Least[axis]))
	p := box.Start()
	for more := true; more; more = box.Next(p) {
		start := p[axis]
		entries := buffer[:1]
		if t.Read != nil {
			entries = buffer[:stretch(start)]
			t.Read(p, entries)
		} else {
			entry, err := t.At(p)
			if err != nil {
				return err
			}
			entries[0] = entry
		}
		for i, entry := range entries {
			p[axis] = start + int64(i)
			if entry != Outside && !visit(p, min(entry, largest)) {
				return nil
			}
		}
	}
	return nil
}

// EachLosing is like Each for the losing positions of a table that has NextLosing.
func (t Table) EachLosing(box Box, visit func(p Position) bool) {
	axis := box.LastAxis()
	end := box.Most[axis]
	rowStarts := Box{Least: box.Least, Most: slices.Clone(box.Most)}
	rowStarts.Most[axis] = box.Least[axis]
	p := box.Start()
	for more := true; more; more = rowStarts.Next(p) {
		for p[axis] = t.NextLosing(p, end); p[axis] <= end; p[axis] = t.NextLosing(p, end) {
			if !visit(p) {
				return
			}
			p[axis]++
		}
	}
}

// Terms copies the entries along the one free axis of a box that starts at 0.
// Each has 1 added, so that 0 can stand for a position outside the game. The
// caller releases them.
func (t Table) Terms(m *meter.Meter, box Box, axis int, content Content) (*cells.Array, error) {
	terms := &cells.Array{}
	if err := terms.Resize(m, SizeUpTo(box.Most[axis])); err != nil {
		return nil, err
	}
	var full error
	err := t.Each(box, content, func(p Position, entry int64) bool {
		full = terms.Set(m, int(p[axis]), uint32(entry+1))
		return full == nil
	})
	if err != nil {
		return nil, err
	}
	return terms, full
}
