package heapsieve

import (
	"iter"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/kernel/dense"
	"github.com/sprague/sprague/grundy/internal/kernel/subtract"
	"github.com/sprague/sprague/grundy/internal/layers"
)

// A seeker looks for a losing heap among the options of one move. See [subtract.Seeker].
type seeker interface {
	Sure(word int, wanted uint64) uint64
	Reaches(heap int) bool
	Steps() int64
	Bytes() float64
}

// A move has a subtraction set, or else a range of options.
type move struct {
	seeker
	guard   layers.Union
	to      *layer
	amounts []int64
	span    *span
	// applies has the open heaps of the present word at which the guard holds.
	applies uint64
}

// options yields them from the largest down.
func (m *move) options(heap int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if m.span != nil {
			least, most := m.span.at(heap)
			for most >= least && yield(most) {
				most--
			}
		}
		for _, amount := range m.amounts {
			if int(amount) > heap || !yield(heap-int(amount)) {
				return
			}
		}
	}
}

func (s *sieve) listedMove(l *layer, list kernel.List) (*move, error) {
	m := &move{guard: l.status.Union(list.Guards), to: s.layers[list.To], amounts: list.Taken}
	heaps := s.job.System.Size[0]
	if !dense.Fits(len(m.amounts), heaps) {
		m.seeker = subtract.NewSeeker(m.amounts, m.to.losing)
		return m, nil
	}
	loses := func(heap, _ int) bool { return m.to.losing.Has(heap) }
	seeker, err := dense.NewSeeker(s.job.Meter, m.amounts, heaps, loses)
	m.seeker = &denseSeeker{Seeker: seeker, losing: m.to.losing}
	return m, err
}

// A denseSeeker seeks the value 0.
type denseSeeker struct {
	*dense.Seeker
	losing bitset.Set
	noted  int
}

func (d *denseSeeker) noteUpTo(end int) {
	for heap := d.losing.Next(d.noted, end); heap < end; heap = d.losing.Next(heap+1, end) {
		d.Note(heap, 0)
	}
	d.noted = end
}

func (d *denseSeeker) Sure(word int, wanted uint64) uint64 {
	d.noteUpTo(word << 6)
	return wanted & d.Seeker.Sure(word, 0)
}

func (d *denseSeeker) Reaches(heap int) bool {
	d.noteUpTo(heap)
	return d.Seeker.Reaches(heap, 0)
}

func (d *denseSeeker) Bytes() float64 { return 0 }
