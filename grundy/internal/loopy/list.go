package loopy

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/memo"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// list finds the options of an unlisted node. After an error it is still unlisted.
func (g *Graph) list(n node) error {
	first := len(g.options)
	g.listing = n
	g.fault = nil
	g.splitParts = g.splitParts[:0]
	g.position = g.memo.Position(memo.Ref(g.records[n].ref), g.position)
	err := cmp.Or(g.game.Moves(g.position, (*lister)(g)), g.fault)
	if err == nil && len(g.options) == first && g.game.Misere {
		(*lister)(g).keep(ended)
		err = g.fault
	}
	count := len(g.options) - first
	if err == nil && len(g.options)+len(g.splitParts) > math.MaxUint32 {
		err = &meter.LimitError{Reason: "play has more than 2^32 moves"}
	}
	if err == nil {
		err = g.meter.Step(nodeSteps)
	}
	if err != nil {
		g.options = g.options[:first]
		return cmp.Or(err, g.hold(-optionBytes*int64(count)))
	}
	r := &g.records[n]
	r.first = uint32(first)
	r.count = uint32(count)
	r.state = listed
	g.placeSplits(n)
	return nil
}

// placeSplits puts the parts of a node's splits after its options.
func (g *Graph) placeSplits(n node) {
	if len(g.splitParts) == 0 {
		return
	}
	for _, option := range g.optionsOf(n) {
		if r := &g.records[option]; r.state == split {
			r.first += uint32(len(g.options))
		}
	}
	g.options = append(g.options, g.splitParts...)
	g.hasSplits = true
}

// lister is Graph as a game.Moves.
type lister Graph

func (l *lister) To(p game.Position) {
	if l.fault != nil || game.HasNegative(p) {
		return
	}
	var n node
	n, l.fault = (*Graph)(l).find(p)
	l.keep(n)
}

func (l *lister) keep(n node) {
	if l.fault != nil || n == outside {
		return
	}
	l.options = append(l.options, n)
	l.fault = (*Graph)(l).hold(optionBytes)
	if l.fault == nil {
		l.fault = l.meter.Step(optionSteps)
	}
}

func (l *lister) Split(parts ...game.Position) {
	switch {
	case l.fault != nil || slices.ContainsFunc(parts, game.HasNegative):
	case len(parts) == 1:
		l.To(parts[0])
	case len(parts) == 0:
		l.keep(nothing)
	default:
		var n node
		n, l.fault = (*Graph)(l).addSum(parts)
		l.keep(n)
	}
}

func (l *lister) Run(count int64, first, step []game.Position) {
	if l.fault != nil {
		return
	}
	run, err := game.NewRun(count, first, step)
	length := float64(run.Len())
	l.fault = cmp.Or(err, l.meter.Allows(optionSteps*length), l.meter.Fits(optionBytes*length))
	for i := run.Start; i < run.End && l.fault == nil; i++ {
		l.parts = run.Option(i, l.parts)
		l.Split(l.parts...)
	}
}

// addSum makes the node of an option of several parts, or gives outside.
func (g *Graph) addSum(parts []game.Position) (node, error) {
	first := len(g.splitParts)
	for _, part := range parts {
		n, err := g.find(part)
		if n == outside || err != nil {
			g.splitParts = g.splitParts[:first]
			return outside, err
		}
		g.splitParts = append(g.splitParts, n)
	}
	if g.game.Misere {
		return outside, fmt.Errorf("a move splits %v, and no rule adds up the parts of a loopy game under misère play; "+
			"if play always ends, leave out loopy play", g.shown(g.listing))
	}
	return g.add(record{ref: g.records[g.listing].ref, first: uint32(first), count: uint32(len(parts)), state: split})
}
