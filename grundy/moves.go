package grundy

import (
	"errors"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// errUnlisted says that the winning moves of a part cannot all be told.
var errUnlisted = errors.New("the moves cannot be listed")

// A picker keeps the first of a part's winning moves in the order of the
// answer, and one more to show that there are more.
type picker struct {
	game  *Game
	most  int
	found [][]Position
}

func (k *picker) full() bool { return len(k.found) > k.most }

func (k *picker) add(parts ...Position) {
	to := make([]Position, len(parts))
	for i, p := range parts {
		p = append(Position{}, p...)
		k.game.arrange(p)
		to[i] = k.game.shown(p)
	}
	slices.SortFunc(to, func(a, b Position) int { return slices.Compare(b, a) })
	if k.found = append(k.found, to); len(k.found)/2 > k.most+8 {
		k.sort()
	}
}

func (k *picker) sort() {
	compare := func(a, b []Position) int { return slices.CompareFunc(b, a, slices.Compare) }
	slices.SortFunc(k.found, compare)
	k.found = slices.CompactFunc(k.found, func(a, b []Position) bool { return compare(a, b) == 0 })
	if k.full() {
		k.found = k.found[:k.most+1]
	}
}

// A lister receives a position's options and picks those that win.
type lister struct {
	*picker
	meter *meter.Meter
	wins  func(parts []Position) (bool, error) // of arranged parts
	cycle *Period
	// formula says that the options are judged by a claim or a guess, which may
	// be asked about allowance options in all the parts of a sum.
	formula   bool
	allowance int64
	parts     []Position
	err       error
}

// list runs the game's moves on p. The options are gathered first, because
// judging one may need those same moves.
func (l *lister) list(p Position) error {
	options, effort := &gatherer{meter: l.meter}, int64(math.MaxInt64)
	if l.formula {
		effort = 10 * l.allowance
	}
	err := l.meter.Within(effort, func() error { return errors.Join(l.game.Moves(p, options), options.err) })
	if err != nil {
		l.allowance /= 2
		return err
	}
	if l.formula {
		if options.count > float64(l.allowance) {
			return errUnlisted
		}
		l.allowance -= int64(options.count)
	}
	for _, r := range options.runs {
		l.run(r)
	}
	return l.err
}

func (l *lister) try(r run, i int64) bool {
	if l.parts = r.at(i, l.parts); l.err != nil {
		return false
	}
	for _, part := range l.parts {
		l.game.arrange(part)
	}
	wins, err := l.wins(l.parts)
	if l.err = errors.Join(err, l.meter.Step(10)); wins && err == nil {
		l.add(l.parts...)
	}
	return wins
}

func (l *lister) run(r run) {
	length := r.hi - r.lo
	if l.cycle == nil || length/4 <= l.cycle.Preperiod+l.cycle.Length {
		for i := r.lo; i < r.hi && l.err == nil; i++ {
			l.try(r, i)
		}
		return
	}
	// The largest parts lie at the ends of a run, and further in than the
	// preperiod its values repeat: a period without a win has none to follow.
	for _, end := range [][2]int64{{r.lo, 1}, {r.hi - 1, -1}} {
		for k, won, lastWin := int64(0), 0, l.cycle.Preperiod; k <= min(length/2, lastWin+l.cycle.Length) && won <= l.most && l.err == nil; k++ {
			if l.try(r, end[0]+k*end[1]) {
				won, lastWin = won+1, max(lastWin, k)
			}
		}
	}
}

// A gatherer keeps options as runs.
type gatherer struct {
	meter *meter.Meter
	runs  []run
	count float64
	bytes float64
	err   error
}

func (g *gatherer) To(p Position) { g.Split(p) }

func (g *gatherer) Split(parts ...Position) {
	if !slices.ContainsFunc(parts, func(p Position) bool { return slices.ContainsFunc(p, negative) }) {
		g.keep(run{hi: 1, first: parts})
	}
}

func (g *gatherer) Run(count int64, first, step []Position) {
	r, err := newRun(count, first, step)
	if g.err = errors.Join(g.err, err); r.lo < r.hi {
		g.keep(r)
	}
}

func (g *gatherer) keep(r run) {
	if g.err != nil {
		return
	}
	clone := func(parts []Position) []Position {
		copied := make([]Position, len(r.first))
		for i, p := range parts {
			copied[i] = slices.Clone(p)
			g.bytes += float64(8*len(p) + 150)
		}
		return copied
	}
	g.runs = append(g.runs, run{r.lo, r.hi, clone(r.first), clone(r.step)})
	g.count = min(g.count+float64(r.hi-r.lo), math.MaxInt64)
	g.err = errors.Join(g.meter.Step(30), g.meter.Fits(g.bytes))
}
