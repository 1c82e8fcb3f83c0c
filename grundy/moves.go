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

// listNone is for a part whose options cannot be judged: only if it has none
// is the list of moves still whole.
func (c *piece) listNone(l *lister) error {
	l.wins = func([]Position) (bool, error) { return false, errUnlisted }
	return l.list(c.p)
}

// listTo picks the options whose value is target.
func (c *piece) listTo(target int64, l *lister) error {
	o := c.oracle
	if o.moves != nil {
		return o.moves(c.p, target, l.picker)
	}
	l.cycle, l.formula = o.cycle, o.basis == Claimed || o.basis == Observed
	l.wins = func(parts []Position) (bool, error) {
		if o.quick != nil && len(parts) == 1 {
			if v, err := o.quick(parts[0]); err == nil && v != target {
				return false, nil
			}
		}
		var xor, winners int64
		for _, p := range parts {
			v, err := o.value(p)
			if err != nil || v == Outside {
				return false, err
			}
			xor, winners = xor^v, winners+min(v, 1)
		}
		if c.game.Misere && len(parts) > 1 || !o.exact && winners > 1 {
			return false, errUnlisted
		}
		return xor == target && (!c.game.Misere || len(parts) == 1), nil
	}
	return l.list(c.p)
}

// listMoves gathers the winning moves that list finds in each part. Where that
// is too much work, it leaves the list incomplete.
func (s *Solver) listMoves(pieces []piece, q Question, answer *Solution, list func(part int, l *lister) error) error {
	if q.MaxMoves <= 0 {
		return nil
	}
	answer.Moves, answer.Complete = []Move{}, true
	l, end := &lister{meter: s.meter, allowance: 2_000_000}, s.meter.Steps()+min(s.meter.Limit(), 1<<60)
	for i := 0; i < len(pieces) && !answer.Losing; i++ {
		c := &pieces[i]
		l.picker, l.cycle, l.formula, l.err = &picker{game: c.game, most: q.MaxMoves}, nil, false, nil
		err := s.meter.Within(end-s.meter.Steps(), func() error { return list(i, l) })
		if errors.Is(err, errUnlisted) || meter.IsLimit(err) {
			answer.Complete = false
			continue
		} else if err != nil {
			return err
		}
		l.sort()
		answer.Complete = answer.Complete && !l.full()
		for _, to := range l.found[:min(len(l.found), q.MaxMoves)] {
			answer.Moves = append(answer.Moves, Move{i, c.game.shown(c.p), to})
		}
	}
	if len(answer.Moves) == 0 && !answer.Complete {
		answer.Moves = nil
	}
	return nil
}
