// Package moves finds the winning moves of a position.
//
// It first gathers the options as runs, because judging one of them may call on
// the game's moves again. It then asks a judge about each. Where the values are
// known to repeat, it judges only the two ends of a long run.
package moves

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
)

const (
	runSteps = 30
	// A stored position takes its coordinates, and a share of the run's slices.
	coordinateBytes = 8
	positionBytes   = 150
)

// Options is the options of one position.
type Options struct {
	Runs []game.Run
	// Count is their number, with repeats. It stops at the largest int64.
	Count int64
}

// List gathers the options of p that have no negative coordinate.
func List(g *game.Game, m *meter.Meter, p game.Position) (Options, error) {
	c := &collector{meter: m}
	if err := g.Moves(p, c); err != nil {
		return Options{}, err
	}
	return c.Options, c.err
}

// A collector is the game.Moves behind List. It keeps the first error.
type collector struct {
	Options
	meter *meter.Meter
	bytes float64
	err   error
}

func (c *collector) To(p game.Position) { c.Split(p) }

func (c *collector) Split(parts ...game.Position) {
	if c.err == nil && !slices.ContainsFunc(parts, game.HasNegative) {
		c.err = c.keep(game.Run{End: 1, First: parts})
	}
}

func (c *collector) Run(count int64, first, step []game.Position) {
	if c.err != nil {
		return
	}
	var run game.Run
	run, c.err = game.NewRun(count, first, step)
	if run.Len() > 0 {
		c.err = c.keep(run)
	}
}

func (c *collector) keep(run game.Run) error {
	parts := len(run.First)
	run.First = c.clone(run.First, parts)
	run.Step = c.clone(run.Step, parts)
	c.Runs = append(c.Runs, run)
	c.Count += min(run.Len(), math.MaxInt64-c.Count)
	if err := c.meter.Step(runSteps); err != nil {
		return err
	}
	return c.meter.Fits(c.bytes)
}

// clone copies some positions into a list of a length, whose rest stays empty.
func (c *collector) clone(positions []game.Position, length int) []game.Position {
	copied := make([]game.Position, length)
	for i, p := range positions {
		copied[i] = slices.Clone(p)
		c.bytes += float64(coordinateBytes*len(p) + positionBytes)
	}
	return copied
}
