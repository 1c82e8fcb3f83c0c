package loopy

import (
	"errors"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
)

const (
	// A round lists at least leastGrowth positions, and one for so many that the next pass will label.
	// The passes then cost about as much as the listing.
	leastGrowth   = 256
	passPerGrowth = 2
	// confinedSteps is what a position of few moves may take, where play is confined to a box.
	confinedSteps = 400
	// stillGrowing is the least factor by which that box counts as larger.
	stillGrowing = 1.001
)

// ErrSplitRemoteness refuses the remoteness of a game with a move that splits.
var ErrSplitRemoteness = errors.New("a move splits a position, and the remoteness of a sum does not follow from " +
	"its parts; if play always ends, leave out loopy play")

// openFor tells the nodes of which some content is still wanted.
func (g *Graph) openFor(content game.Content) func(node) bool {
	switch content {
	case game.Outcomes:
		return func(n node) bool { return g.records[n].outcome == game.Unsettled }
	case game.Remoteness:
		return func(n node) bool { return !g.records[n].isExact }
	}
	return func(n node) bool { return g.records[n].value == unknownValue }
}

// settle labels and grows in turn, until the roots have some content or the effort is spent. It
// returns those that are still open, in the same space. The first labelling is not part of the effort.
func (g *Graph) settle(roots []node, content game.Content, effort int64) (open []node, err error) {
	isOpen := g.openFor(content)
	isSettled := func(n node) bool { return !isOpen(n) }
	roots = slices.DeleteFunc(roots, isSettled)
	deadline := g.meter.Steps() + max(effort, g.meter.Limit())
	volume, owedVolume := 0.0, 0.0
	for isFirst := true; len(roots) > 0; isFirst = false {
		if content == game.Values {
			err = g.labelValues(roots, deadline)
		} else {
			err = g.labelOutcomes(roots, content)
		}
		if err == nil && g.hasSplits && content == game.Remoteness {
			err = ErrSplitRemoteness
		}
		if isFirst {
			deadline = g.meter.Steps() + effort
		}
		roots = slices.DeleteFunc(roots, isSettled)
		if err != nil || g.hasSplits && content == game.Outcomes { // which only values can add up
			return roots, err
		}
		before := volume
		volume = g.volume()
		// One box is owed only once, or positions of many moves would have no limit.
		isConfined := content != game.Values && volume > stillGrowing*owedVolume && g.isConfined(volume, before, effort)
		if isConfined {
			owedVolume = volume
		}
		if grew, err := g.grow(roots, content, deadline, isConfined); !grew || err != nil {
			return roots, err
		}
	}
	return nil, nil
}

// volume is that of the box from 0 that holds all the positions so far.
func (g *Graph) volume() float64 {
	if g.corner == nil {
		return math.Inf(1)
	}
	return game.Box{Least: make(game.Position, len(g.corner)), Most: g.corner}.Volume()
}

// isConfined reports whether play is filling a box that has stopped growing. To list all of that is then owed, as
// for a table, since it comes to an end.
func (g *Graph) isConfined(volume, before float64, effort int64) bool {
	const (
		stepsPerPosition = 50
		mostEmpty        = 32
	)
	met := float64(len(g.records))
	return volume <= stillGrowing*before && volume <= min(float64(effort/stepsPerPosition), mostEmpty*met) &&
		g.meter.Fits(2*nodeBytes*volume) == nil
}

// grow lists the positions on which the open roots depend, and goes on from those, breadth first.
func (g *Graph) grow(roots []node, content game.Content, deadline int64, isConfined bool) (grew bool, err error) {
	if len(roots) == 0 || g.meter.Steps() >= deadline && !isConfined {
		return false, nil
	}
	r := g.walk(roots, g.openFor(content))
	r.close()
	pass := len(r.members)
	if content == game.Values { // which goes through all that is settled too
		pass = len(g.records) / passPerGrowth
	}
	if err := r.charge(); err != nil {
		return false, err
	}
	queue := slices.DeleteFunc(r.members, func(n node) bool { return g.records[n].state != unlisted })
	most := max(len(queue), pass/passPerGrowth, leastGrowth)
	if isConfined {
		most = max(most, int(g.volume()))
		deadline = max(deadline, g.meter.Steps()+confinedSteps*int64(most))
		if err := g.reserve(game.Box{Least: make(game.Position, len(g.corner)), Most: g.corner}); err != nil {
			return false, err
		}
	}
	count, err := g.listFrom(queue, most, deadline)
	return count > 0, err
}

// listFrom lists up to so many nodes: those of the queue, and then the new ones that it meets.
func (g *Graph) listFrom(queue []node, most int, deadline int64) (count int, err error) {
	for i := 0; i < len(queue) && count < most && g.meter.Steps() < deadline; i++ {
		n := queue[i]
		if g.records[n].state != unlisted {
			continue
		}
		met := len(g.records)
		err := g.meter.Within(deadline-g.meter.Steps(), func() error { return g.list(n) })
		switch {
		case errors.Is(err, game.ErrOverflow):
			g.records[n].state = tooFar
		case meter.IsLimit(err): // another may have fewer options
		case err != nil:
			return count, err
		default:
			count++
			for added := met; added < len(g.records); added++ {
				queue = append(queue, node(added))
			}
		}
		if err := g.meter.Step(nodeSteps); err != nil {
			return count, err
		}
		if g.meter.Fits(spareBytes) != nil {
			break
		}
	}
	return count, nil
}

// spareBytes is kept free of a growing graph, for what is then done with it.
const spareBytes = 1 << 16

// An Effort is the most steps for each thing that is wanted of positions, beyond listing their own moves.
type Effort struct{ Outcomes, Values, Remoteness int64 }

// decide finds the outcomes of the roots, and their values or their remoteness if that is the content.
// It reports whether all of that is now known.
func (g *Graph) decide(roots []node, content game.Content, effort Effort) (isComplete bool, err error) {
	switch content {
	case game.Remoteness:
		_, err := g.settle(slices.Clone(roots), game.Outcomes, effort.Outcomes)
		if err != nil {
			return false, err
		}
		open, err := g.settle(roots, game.Remoteness, effort.Remoteness)
		return len(open) == 0, err
	case game.Values:
		if roots, err = g.tryValues(roots, effort.Values); err != nil {
			return false, err
		}
	}
	const leastGain = 16 // a graph that has grown by less is not labelled again
	met := len(g.records)
	open, err := g.settle(slices.Clone(roots), game.Outcomes, effort.Outcomes)
	switch {
	case err != nil:
	case len(open) > 0 && g.hasSplits:
		open, err = g.settle(roots, game.Values, effort.Outcomes)
	case content == game.Values && len(g.records) > met+met/leastGain:
		open, err = g.settle(roots, game.Values, 0)
	case content == game.Values:
		open = roots
	}
	return len(open) == 0, err
}

// tryValues is settle, but does not label a graph again whose values have fallen short, if that alone is beyond the effort.
func (g *Graph) tryValues(roots []node, effort int64) (open []node, err error) {
	const passes = 4
	if g.valuesFellShort && !g.hasSplits && effort < passes*passSteps*int64(len(g.records)+len(g.options)) {
		isOpen := g.openFor(game.Values)
		return slices.DeleteFunc(roots, func(n node) bool { return !isOpen(n) }), nil
	}
	open, err = g.settle(roots, game.Values, effort)
	g.valuesFellShort = g.valuesFellShort || len(open) > 0
	return open, err
}

// own lists the moves of a position that was asked about. That is owed, whatever it takes.
func (g *Graph) own(p game.Position) (node, error) {
	n, err := g.find(p)
	switch {
	case err != nil:
		return outside, err
	case n == outside:
		return outside, g.meter.Step(nodeSteps)
	case g.records[n].state == listed:
		return n, nil
	}
	return n, g.list(n)
}
