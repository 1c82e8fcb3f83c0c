package grundy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// An oracle evaluates a position and all its options by one means.
type oracle struct {
	basis     Basis
	method    string
	checkedTo int64 // for a claim or a guess
	// exact says that value gives Grundy values, and not just 0 or 1 for a
	// loss or a win.
	exact bool
	value func(p Position) (int64, error)
	// quick, if set, is value without the test that p is in the game. It serves
	// to rule options out.
	quick func(p Position) (int64, error)
	// moves, if set, finds the options with a given value without listing all.
	moves func(p Position, target int64, keep *picker) error
	cycle *Period // if the values are known to repeat
}

// certain finds an oracle for p that rests on the rules alone, and takes no
// more than about effort steps. With exact, it must give Grundy values.
func (e *evaluator) certain(p Position, exact bool, effort, searchEffort int64) (*oracle, error) {
	o, err := e.shaped(p, exact, effort)
	unfit := errors.Is(err, meter.ErrUnfit)
	if !unfit && !meter.IsLimit(err) {
		return o, err
	}
	if !unfit { // where a kernel is too slow, only a tiny search can be quicker
		searchEffort = min(searchEffort, e.patience)
	}
	s := e.search()
	e.lendOracles(effort)
	searchErr := e.meter.Within(searchEffort, func() error {
		s.reserve(&s.mex, p, 0)
		_, err := s.value(p)
		return err
	})
	if meter.IsLimit(searchErr) && !unfit {
		return nil, err
	}
	o = &oracle{basis: e.laterBasis, method: "memoized search", exact: true, value: s.value}
	if o.basis == Proved {
		o.method = "a theorem on the moves after the first"
	}
	return o, searchErr
}

// lendOracles lets the search ask the shape about positions after a first move.
func (e *evaluator) lendOracles(effort int64) {
	if _, bounded := e.shape.(shape.LastTake); e.shape == nil || bounded || !e.game.hasFirst() {
		return
	}
	e.search().mex.known = func(p Position) (uint32, bool, error) {
		o, err := e.shaped(p, true, effort)
		if errors.Is(err, meter.ErrUnfit) {
			return 0, false, nil
		} else if err != nil {
			return 0, false, err
		}
		v, err := o.value(p)
		e.laterBasis = weaker(e.laterBasis, o.basis)
		return uint32(v), v < 1<<28, err
	}
}

// shaped finds an oracle for p among the kernels and theorems.
func (e *evaluator) shaped(p Position, exact bool, effort int64) (*oracle, error) {
	g := e.game
	bounded, isBounded := e.shape.(shape.LastTake)
	opening := g.hasFirst() && p[len(p)-1] != 0
	if s, ok := e.shape.(shape.Interval); ok && !opening {
		return e.intervalOracle(s), nil
	}
	switch {
	case e.shape == nil, !isBounded && opening:
		return nil, meter.ErrUnfit
	case g.Heaps() == 1 && !isBounded:
		return e.heapOracle(p[0], effort)
	}
	var theorem *oracle
	if isBounded && bounded.Times > 0 && !g.Misere {
		theorem = e.multiplesOracle(bounded)
	} else if isWythoff(e.shape) && !g.Misere {
		theorem = outcomeTheorem("Wythoff's theorem", wythoffWins)
	}
	if exact {
		return e.tableOracle(p, Values, effort)
	}
	o, err := e.tableOracle(p, Values, min(effort, 30_000_000))
	if !meter.IsLimit(err) {
		return o, err
	} else if theorem != nil {
		return theorem, nil
	}
	return e.tableOracle(p, Outcomes, effort)
}

// heapOracle computes the heaps up to n, or up to the proof of their period.
func (e *evaluator) heapOracle(n, effort int64) (*oracle, error) {
	if e.game.Misere && !e.subtraction() {
		return nil, meter.ErrUnfit
	}
	if have := int64(e.heaps.Len()); n >= have && e.cycle == nil {
		found, err := e.prove(Range{e.game.Coordinates[0].Name, 0, max(n, have+have/8)}, Values, effort)
		if errors.Is(err, meter.ErrUnfit) {
			err = e.meter.Within(effort, func() error { return e.extend(int(min(max(n, have+have/8), 1<<61)) + 1) })
		}
		if err != nil {
			return nil, err
		} else if found.Length > 0 {
			e.cycle = &found
		} else if n >= int64(e.heaps.Len()) {
			return nil, &LimitError{Limit: meter.Steps, Reason: fmt.Sprintf("no period is proved up to heap %d, which is as far as %d steps reach", e.heaps.Len()-1, effort)}
		}
	}
	o := &oracle{basis: Computed, method: e.heapMethod, exact: true, cycle: e.cycle}
	if n >= int64(e.heaps.Len()) {
		o.basis, o.method = Proved, fmt.Sprintf("period %d from heap %d", e.cycle.Length, e.cycle.Preperiod)
	}
	o.value = func(p Position) (int64, error) {
		heap := p[0]
		if heap >= int64(e.heaps.Len()) {
			heap = e.cycle.Preperiod + (heap-e.cycle.Preperiod)%e.cycle.Length
		}
		return e.played(int64(e.heaps.At(int(heap)))), nil
	}
	return o, nil
}

// tableOracle makes a kernel's table up to p, unless the latest one holds p.
func (e *evaluator) tableOracle(p Position, content Content, effort int64) (*oracle, error) {
	g, t := e.game, e.tables[content]
	heaps := g.Heaps()
	box := g.Box(0)
	for c := range box {
		if box[c].Max = p[c]; g.Unordered {
			box[c].Max = slices.Max(p[:heaps])
		}
	}
	if t == nil || slices.ContainsFunc(box, func(r Range) bool { return r.Max > t.Box[g.coordinate(r.Name)].Max }) {
		if t != nil {
			// Rather than start again for each line of a batch, grow with room to spare.
			wider := slices.Clone(box)
			for c, old := range t.Box[:heaps] {
				if wider[c].Max = old.Max; box[c].Max > old.Max {
					wider[c].Max = max(box[c].Max, old.Max+old.Max/2)
				}
			}
			if wider.volume() <= 16*max(box.volume(), t.Box.volume()) {
				box = wider
			}
		}
		t = &Table{Game: g, Box: box, Content: content, Basis: Computed}
		fill := e.byShape
		if s, ok := e.shape.(shape.LastTake); ok {
			// The other coordinates only give the limit, so any range will do.
			for _, c := range g.Coordinates[1:] {
				t.Box = append(t.Box, Range{Name: c.Name})
			}
			fill = func(t *Table) error { return e.byLastTake(t, s) }
		}
		if err := e.meter.Within(effort, func() error { return fill(t) }); err != nil {
			return nil, err
		}
		e.tables[content] = t
	}
	value := func(p Position) (int64, error) { return t.at(p[:len(t.Box)]) }
	return &oracle{basis: t.Basis, method: t.Method, exact: content == Values, value: value}, nil
}
