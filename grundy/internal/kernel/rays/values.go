package rays

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/relay"
	"github.com/sprague/sprague/grundy/internal/simd"
	"github.com/sprague/sprague/grundy/shape"
)

// A worker takes a band of rows and crosses it a block of columns at a time,
// so that the sets of the lines in the block stay in cache. A band must divide a
// block, or a symmetric table would copy cells that are not yet final.
const band, block = 64, 64

// family is the lines of one ray, with the values seen on each.
type family struct {
	lines
	start []int64
	words int      // for each line
	seen  []uint64 // the lines' sets, end to end
	full  []int32  // how many words of each line's set are full
}

type solver struct {
	grid
	moves    shape.Rays
	earlier  []*partial.Table
	misere   bool
	mirrored bool // two heaps that may be swapped
	families []family
	words    int
}

// Values fills in the Cells of t, taking over what earlier tables hold.
func Values(m *meter.Meter, s shape.Rays, t *partial.Table, earlier []*partial.Table, misere bool) error {
	size := t.Size
	k := &solver{grid: newGrid(size), earlier: earlier, misere: misere}
	k.moves = k.fit(s)
	k.mirrored = len(size) == 2 && size[0] <= size[1] && symmetric(k.moves)
	// A value is at most the number of options, and mostly far less. So try a
	// byte, then about the longest heap, starting again if that is too little.
	most := len(k.moves.Jumps) + 1
	for _, ray := range k.moves.Rays {
		most += newLines(k.grid, ray.Step).turns + 1
	}
	for room := min(most, 255); ; room = min(most, 2*max(room, slices.Max(size))) {
		t.Cells.Release(m)
		t.Done, t.Cells = 0, cells.Array{}
		if done, err := k.attempt(m, &t.Cells, room); done || err != nil {
			return err
		} else if room == most { // an earlier table has a value that no position can have
			return checkpoint.ErrDamaged
		}
	}
}

// attempt computes the table if no value is above room.
func (k *solver) attempt(m *meter.Meter, a *cells.Array, room int) (done bool, err error) {
	switch {
	case room > cells.Max[uint16]():
		a.U32 = []uint32{}
	case room > cells.Max[uint8]():
		a.U16 = []uint16{}
	}
	k.words = (room+1)/64 + 1 + simd.Slack
	k.families = nil
	bytes := Volume(k.size) * float64(a.Width())
	for _, ray := range k.moves.Rays {
		f := family{lines: newLines(k.grid, ray.Step), start: ray.First, words: k.words}
		bytes += Volume(f.extent) * float64(8*k.words+4)
		if err := m.Fits(bytes); err != nil {
			return false, err
		}
		count := int(Volume(f.extent))
		f.seen, f.full = make([]uint64, count*k.words), make([]int32, count)
		k.families = append(k.families, f)
	}
	if err := a.Resize(m, k.rows*k.width); err != nil {
		return false, err
	}
	switch a.Width() {
	case 1:
		return fill(m, k, a.U8, room)
	case 2:
		return fill(m, k, a.U16, room)
	}
	return fill(m, k, a.U32, room)
}

func fill[T cells.Cell](m *meter.Meter, k *solver, g []T, room int) (done bool, err error) {
	workers := min(m.Workers, k.width/(4*block)+1, k.rows/band+1)
	// Each worker's relay says how far it is, as the index of a position in
	// the first row of its band.
	relays := make([]*relay.Relay, workers)
	for w := range relays {
		relays[w] = relay.New(0)
	}
	stop := func() {
		for _, r := range relays {
			r.Stop()
		}
	}
	relay.Run(workers, func(w int) {
		rows := make([]*row[T], min(band, k.rows))
		for i := range rows {
			rows[i] = newRow(k, g, room)
		}
		before := relays[(w+workers-1)%workers]
		for top := w * band; top < k.rows; top += workers * band {
			height := min(band, k.rows-top)
			for i, r := range rows[:height] {
				r.moveTo(top + i)
			}
			for from := 0; from < k.width; from += block {
				to := min(from+block, k.width)
				if w == 0 && from%(64*block) == 0 {
					// The first row is final as far as it goes, as is all to the end of a finished band.
					final := max(top-(workers-1)*band, 0) * k.width
					if top == 0 {
						final = from
					}
					if err = m.Tick(final); err != nil {
						stop()
					}
				}
				needed := to
				if k.mirrored {
					needed = max(to, top+height)
				}
				if !before.Wait((top-band)*k.width + needed) {
					return
				}
				for _, r := range rows[:height] {
					if !r.fill(from, to) {
						stop()
						return
					}
				}
				relays[w].Pass(top*k.width + to)
			}
		}
	})
	return relays[0].Wait(0), err
}

// symmetric reports whether swapping two heaps leaves the moves as they are.
func symmetric(s shape.Rays) bool {
	mirrors := func(u, v []int64) bool { return u[0] == v[1] && u[1] == v[0] }
	for _, u := range s.Jumps {
		if !slices.ContainsFunc(s.Jumps, func(v []int64) bool { return mirrors(u, v) }) {
			return false
		}
	}
	for _, u := range s.Rays {
		if !slices.ContainsFunc(s.Rays, func(v shape.Ray) bool { return mirrors(u.First, v.First) && mirrors(u.Step, v.Step) }) {
			return false
		}
	}
	return true
}
