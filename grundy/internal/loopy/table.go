package loopy

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
)

const (
	// Method names this package for users.
	Method = "retrograde analysis"
	// A box is kept in an array if it fills one part in so many of that.
	mostSparse = 8
	// The effort beyond a box grows by so many times the work of listing it.
	beyondPerBox = 16
	// listedPerTick is about a millisecond of work.
	listedPerTick = 1 << 12
)

// Fill evaluates a box in a new graph.
func (g *Graph) Fill(box game.Box, content game.Content, effort Effort) (game.Table, error) {
	if err := g.reserve(box); err != nil {
		return game.Table{}, err
	}
	g.meter.Total = int64(box.Volume())
	start := g.meter.Steps()
	roots := make([]node, 0, g.meter.Total)
	p := box.Start()
	for done, more := 0, true; more; done, more = done+1, box.Next(p) {
		n, err := g.own(p)
		if err == nil && done%listedPerTick == 0 {
			g.foreseeOptions(done + 1)
			err = g.meter.Tick(done)
		}
		if err != nil {
			return game.Table{}, err
		}
		if n != outside {
			roots = append(roots, n)
		}
		g.meter.Advance()
	}
	// A large box has much to decide beyond it.
	more := beyondPerBox * (g.meter.Steps() - start)
	effort.Outcomes += more
	effort.Remoteness += more
	_, err := g.decide(roots, content, effort)
	return g.Table(content), err
}

func (g *Graph) reserve(box game.Box) error {
	if err := g.meter.Fits(nodeBytes * box.Volume()); err != nil {
		return err
	}
	const spareShare = 16 // for the options beyond the box
	g.records = slices.Grow(g.records, max(int(box.Volume())+int(box.Volume())/spareShare-len(g.records), 0))
	size := make([]int64, len(box.Most))
	volume := 1.0
	for c, most := range box.Most {
		size[c] = int64(game.SizeUpTo(most))
		volume *= float64(size[c])
	}
	// Another array would change the places of the positions in this one.
	if volume > min(mostSparse*box.Volume(), math.MaxInt32) || g.memo.Size != nil {
		return nil
	}
	return g.memo.Reserve(g.meter, size)
}

// foreseeOptions makes room for those of the whole box, by the positions done, so that they are seldom copied.
func (g *Graph) foreseeOptions(done int) {
	const spare = 1.125
	all := float64(len(g.options)) / float64(done) * float64(g.meter.Total)
	if more := spare*all - float64(len(g.options)); all > float64(cap(g.options)) && g.meter.Fits(optionBytes*more) == nil {
		g.options = slices.Grow(g.options, int(more))
	}
}

// Table reads what is known by now.
func (g *Graph) Table(content game.Content) game.Table {
	at := func(p game.Position) (int64, error) {
		g.meter.Advance()
		n, err := g.find(p)
		return g.entryOf(n, content), err
	}
	finite := func(p game.Position) ([]int64, error) {
		known, err := g.Known(p)
		return known.Finite, err
	}
	return game.Table{At: at, Finite: finite}
}
