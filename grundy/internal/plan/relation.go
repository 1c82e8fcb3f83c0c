package plan

import (
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/moves"
)

const (
	// A kernel fills all of the table below a box, and the search only what play reaches.
	// So the search gets a brief try at a box that is less than a part in sparseShare of
	// a table of at least largeTable positions, with a step for so many of those.
	largeTable  = 1 << 20
	sparseShare = 16
	// The search takes about so many steps for a position, and one for so many of its options.
	positionSteps  = 5
	optionsPerStep = 16
)

// statesOf is the box of the coordinates after the heaps.
func statesOf(g *game.Game, box game.Box) game.Box {
	return game.Box{Least: box.Least[g.Heaps:], Most: box.Most[g.Heaps:]}
}

// hull is the least box that holds two. The first may be the zero box, which holds nothing.
func hull(a, b game.Box) (both game.Box, grew bool) {
	if a.Least != nil && a.Holds(b.Least) && a.Holds(b.Most) {
		return a, false
	}
	both = game.Box{Least: append(game.Position{}, b.Least...), Most: slices.Clone(b.Most)}
	for c := range a.Least {
		both.Least[c] = min(a.Least[c], b.Least[c])
		both.Most[c] = max(a.Most[c], b.Most[c])
	}
	return both, true
}

// tableVolume is the number of positions from 0 up to the heaps of a box.
func tableVolume(g *game.Game, box game.Box) float64 {
	volume := 1.0
	for _, most := range box.Most[:g.Heaps] {
		volume *= float64(most) + 1
	}
	return volume
}

// A rivalry remembers how the ladder and the search have done on a relation, so that a
// batch of positions does not keep trying the one that fails.
type rivalry struct {
	searchFailed, ladderFailed bool
	// searchRestored says that a checkpoint had the search's work, which may be all that is needed.
	searchRestored bool
}

// byRelation answers for a shape that is a relation. That may turn out to suit no kernel,
// or to be far slower by one, and then the search gets all its effort.
func (p *Planner) byRelation(r Request) (*Source, error) {
	if r.Purpose == Proving {
		return p.byShape(r)
	}
	searchesFirst := r.Purpose == Solving && p.rivalry.ladderFailed
	var searchErr error
	if searchesFirst || p.maySearchSooner(r) {
		source, err := p.searchFirst(r, searchesFirst)
		if !meter.IsLimit(err) {
			return source, err
		}
		p.rivalry.searchFailed = true
		searchErr = err
	}
	source, err := p.byShapeWithValue(r)
	if !errors.Is(err, meter.ErrUnfit) && !p.maySearchLater(r, err) {
		return source, err
	}
	if searchesFirst {
		return nil, searchErr
	}
	p.rivalry.ladderFailed = r.Purpose == Solving
	return p.explainedSearch(r)
}

// byShapeWithValue gives a position its value, though its outcome would do, if the search
// could have found that. So a rule that a kernel fits is told no less than one that none does.
func (p *Planner) byShapeWithValue(r Request) (*Source, error) {
	source, err := p.byShape(r)
	if err != nil || r.Purpose != Solving || source.Content != game.Outcomes || !p.searchReaches(r) {
		return source, err
	}
	r.Content = game.Values
	if values, err := p.byShape(r); err == nil {
		return values, nil
	}
	return source, p.meter.Cancelled()
}

// searchReaches estimates, by the options of a position, whether the search could fill the table below it.
func (p *Planner) searchReaches(r Request) bool {
	finder := moves.Finder{Meter: p.meter}
	err := p.meter.Within(firstPatience, func() error { return finder.List(p.game, r.position(), false) })
	steps := tableVolume(p.game, r.Box) * (positionSteps + float64(finder.Options.Count)/optionsPerStep)
	return err == nil && steps <= float64(r.SearchEffort)
}

func (p *Planner) isSparse(box game.Box) bool {
	volume := tableVolume(p.game, box)
	return volume >= largeTable && box.Volume()*sparseShare < volume
}

// maySearchSooner reports whether a brief search is worth a try.
func (p *Planner) maySearchSooner(r Request) bool {
	if p.rivalry.searchFailed {
		return false
	}
	return p.rivalry.searchRestored || p.isSparse(r.Box) && !p.ladder.boundFor(r.Box)
}

// maySearchLater reports whether the search may do what a kernel could not. It takes
// less memory, but is no quicker at a whole table.
func (p *Planner) maySearchLater(r Request, err error) bool {
	limit, isLimit := errors.AsType[*meter.LimitError](err)
	return isLimit && (r.Purpose == Solving || limit.Limit != meter.Steps || p.isSparse(r.Box))
}

func (p *Planner) searchFirst(r Request, fully bool) (source *Source, err error) {
	if fully {
		return p.explainedSearch(r)
	}
	steps := int64(min(tableVolume(p.game, r.Box)/sparseShare, firstPatience))
	if p.rivalry.searchRestored {
		steps = firstPatience
	}
	err = p.meter.Within(steps, func() error {
		source, err = p.bySearch.answer(r)
		return err
	})
	return source, err
}

// explainedSearch adds to the name of the method what kept the rule from a kernel.
func (p *Planner) explainedSearch(r Request) (*Source, error) {
	source, err := p.bySearch.answer(r)
	if err != nil || p.ladder == nil {
		return source, err
	}
	if obstacle := p.ladder.obstacle(); obstacle != nil {
		source.Method += "; no kernel fits: " + obstacle.Error()
	}
	return source, nil
}
