package study

import (
	"cmp"
	"context"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study/internal/detect"
)

const (
	// oracleSteps is what one position or one line may take: about a tenth of a second.
	oracleSteps = 20_000_000
	// lineReach is enough for a period of some thousands.
	lineReach = 1 << 16
)

// An oracle answers a detector's questions about positions beyond a table, from the moves alone.
type oracle struct {
	ctx     context.Context
	table   *grundy.Table
	content grundy.Content
	opt     grundy.Options
	game    *grundy.Game
	solver  *grundy.Solver
}

func newOracle(ctx context.Context, t *grundy.Table, content grundy.Content, opt grundy.Options) *oracle {
	opt.Steps = min(oracleSteps, cmp.Or(opt.Steps, oracleSteps))
	opt.Effort = opt.Steps
	opt.Progress = nil
	return &oracle{ctx: ctx, table: t, content: content, opt: opt, game: unclaimed(t.Game), solver: grundy.NewSolver(opt)}
}

func unclaimed(g *grundy.Game) *grundy.Game {
	plain := *g
	plain.Claim = grundy.Claim{}
	return &plain
}

// boxAt is the table's box, narrowed to one value of each free coordinate.
func (o *oracle) boxAt(free []int64) grundy.Box {
	box := slices.Clone(o.table.Box)
	for i, c := range o.table.Box.Free() {
		box[c].Min, box[c].Max = free[i], free[i]
	}
	return box
}

func (o *oracle) At(free []int64) (int64, bool) {
	part := grundy.Part{Game: o.game, Position: leastPosition(o.game, o.boxAt(free))}
	solution, err := o.solver.Solve(o.ctx, []grundy.Part{part}, grundy.Question{})
	switch {
	case err != nil || solution.Undecided:
		return 0, false
	case o.content == grundy.Values:
		return solution.Grundy, solution.Grundy != grundy.Unknown
	case solution.Grundy == o.table.Value:
		return 0, true
	}
	return 1, o.table.Value == 0 || solution.Grundy != grundy.Unknown
}

func (o *oracle) Line(through []int64, axis int) *detect.Sample {
	box := o.boxAt(through)
	along := &box[o.table.Box.Free()[axis]]
	along.Min, along.Max = 0, lineReach
	t, err := grundy.Tabulate(o.ctx, o.game, box, grundy.Values, o.opt)
	if err != nil { // a rule may fail beyond the box that was asked for
		return nil
	}
	s, err := newSample(t, grundy.Values)
	if err != nil {
		return nil
	}
	return s.Sample
}

// leastPosition is the corner of a box, with all the coordinates of the game.
func leastPosition(g *grundy.Game, box grundy.Box) grundy.Position {
	p := g.Position(make([]int64, g.Heaps())...)
	for _, r := range box {
		p[coordinateOf(g, r.Name)] = r.Min
	}
	return p
}

func coordinateOf(g *grundy.Game, name string) int {
	return slices.IndexFunc(g.Coordinates, func(c grundy.Coordinate) bool { return c.Name == name })
}

// closedRanges says of each free range of a table whether the rule gives it, and the game ends with it.
func closedRanges(t *grundy.Table) ([]bool, error) {
	g := t.Game
	if g.Legal == nil || g.Unordered {
		return nil, nil
	}
	var closed []bool
	for _, c := range t.Box.Free() {
		r := t.Box[c]
		own := g.Coordinates[coordinateOf(g, r.Name)].Range
		isClosed := own != nil && own.Max == r.Max
		beyond := slices.Clone(t.Box)
		err := t.Each(func(p grundy.Position, _ int64) bool {
			if isClosed && p[c] == r.Max {
				for i, x := range p {
					beyond[i].Min = x
				}
				beyond[c].Min++
				isLegal, err := g.Legal(leastPosition(g, beyond))
				isClosed = err == nil && !isLegal
			}
			return isClosed
		})
		if err != nil {
			return nil, err
		}
		closed = append(closed, isClosed)
	}
	return closed, nil
}
