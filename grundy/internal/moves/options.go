// Package moves finds the winning moves of a position.
//
// It first gathers the options as runs, because judging one of them may call on
// the game's moves again. It then asks a judge about each. Where the values are
// known to repeat, it judges only the two ends of a long run.
package moves

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
)

const (
	runSteps = 10
	// mostNumbers is 256 MB, or eight million options of one heap listed singly.
	mostNumbers = 1 << 25
	// numberBytes leaves room for the list to be copied as it grows.
	numberBytes = 24
)

// Options is the options of one position. The zero value is ready for Gather.
type Options struct {
	// Count is their number, with repeats. It stops at the largest int64.
	Count int64

	// Each run is its length and its number of parts, and for each part its number
	// of coordinates, the first position, and unless the length is 1, the step.
	numbers []int64
	runs    int64
	meter   *meter.Meter
	err     error // the first of the listing

	// Space that is kept between calls:
	first, step, parts []game.Position
}

// Gather lists the options of p that have no negative coordinate, in place of any
// earlier ones. After an error it has those that were listed before it.
func (o *Options) Gather(g *game.Game, m *meter.Meter, p game.Position) error {
	o.Count = 0
	o.numbers = o.numbers[:0]
	o.runs = 0
	o.meter = m
	o.err = nil
	return m.Within(math.MaxInt64, func() error { return cmp.Or(g.Moves(p, (*collector)(o)), o.err) })
}

// Runs yields the options as runs, each of which lasts until the next.
func (o *Options) Runs() iter.Seq[game.Run] {
	return func(yield func(game.Run) bool) {
		rest := o.numbers
		take := func(count int64) []int64 {
			taken := rest[:count]
			rest = rest[count:]
			return taken
		}
		for len(rest) > 0 {
			run := game.Run{End: take(1)[0]}
			o.first = o.first[:0]
			o.step = o.step[:0]
			for range take(1)[0] {
				coordinates := take(1)[0]
				o.first = append(o.first, take(coordinates))
				if run.End == 1 {
					coordinates = 0
				}
				o.step = append(o.step, take(coordinates))
			}
			run.First = o.first
			run.Step = o.step
			if !yield(run) {
				return
			}
		}
	}
}

// Sample yields all the options if there are at most so many, and else about that
// many: from runs that are evenly spaced, both ends and some in between. Each
// option lasts until the next, and may be changed.
func (o *Options) Sample(most int64) iter.Seq[[]game.Position] {
	return func(yield func([]game.Position) bool) {
		if o.runs == 0 {
			return
		}
		runsApart := (o.runs + most - 1) / most
		perRun := max(most/o.runs, 1)
		if o.Count <= most {
			perRun = most
		}
		var index int64
		for run := range o.Runs() {
			index++
			if (index-1)%runsApart != 0 {
				continue
			}
			for k := range min(perRun, run.End) {
				o.parts = run.Option(sampled(k, perRun, run.End), o.parts)
				if !yield(o.parts) {
					return
				}
			}
		}
	}
}

// sampled is the index of sample k of count, in a run of a length. In turn it is
// near the start, near the end, and scattered by Fibonacci hashing, so that no
// period of the values hides from it.
func sampled(k, count, length int64) int64 {
	const goldenRatio = 0x9e3779b97f4a7c15 // in units of 2^-64
	switch {
	case length <= count:
		return k
	case k%3 == 0:
		return k / 3
	case k%3 == 1:
		return length - 1 - k/3
	}
	return int64(uint64(k) * goldenRatio % uint64(length))
}

// collector is Options as a game.Moves.
type collector Options

func (c *collector) To(p game.Position) {
	if c.err == nil && !game.HasNegative(p) {
		c.numbers = append(c.numbers, 1, 1, int64(len(p)))
		c.numbers = append(c.numbers, p...)
		c.finishRun(1)
	}
}

func (c *collector) Split(parts ...game.Position) {
	if c.err == nil && !slices.ContainsFunc(parts, game.HasNegative) {
		c.keep(game.Run{End: 1, First: parts})
	}
}

func (c *collector) Run(count int64, first, step []game.Position) {
	if c.err != nil {
		return
	}
	var run game.Run
	run, c.err = game.NewRun(count, first, step)
	if run.Len() > 0 {
		c.keep(run)
	}
}

func (c *collector) keep(run game.Run) {
	c.numbers = append(c.numbers, run.Len(), int64(len(run.First)))
	for j, first := range run.First {
		c.numbers = append(c.numbers, int64(len(first)))
		for coordinate, x := range first {
			if run.Start > 0 {
				x += run.Start * run.Step[j][coordinate]
			}
			c.numbers = append(c.numbers, x)
		}
		if run.Len() > 1 {
			c.numbers = append(c.numbers, run.Step[j]...)
		}
	}
	c.finishRun(run.Len())
}

func (c *collector) finishRun(length int64) {
	c.runs++
	c.Count += min(length, math.MaxInt64-c.Count)
	if len(c.numbers) > mostNumbers {
		c.err = &meter.LimitError{Reason: "a position has too many options to list"}
	}
	if c.err == nil {
		c.err = c.meter.Fits(numberBytes * float64(len(c.numbers)))
	}
	if c.err == nil {
		c.err = c.meter.Step(runSteps)
	}
	if c.err != nil {
		c.meter.Abandon(c.err) // or the game would go on listing until its steps ran out
	}
}

// Near yields all the options that could be made of some numbers: the first of each run, and those in which a
// coordinate that changes is one of the numbers. Each lasts until the next.
func (o *Options) Near(numbers []int64) iter.Seq[[]game.Position] {
	return func(yield func([]game.Position) bool) {
		for run := range o.Runs() {
			for _, i := range placesOf(numbers, run) {
				o.parts = run.Option(i, o.parts)
				if !yield(o.parts) {
					return
				}
			}
		}
	}
}

func placesOf(numbers []int64, run game.Run) []int64 {
	places := []int64{0}
	for j, step := range run.Step {
		for c, by := range step {
			for _, x := range numbers {
				if by != 0 && (x-run.First[j][c])/by > 0 && (x-run.First[j][c])/by < run.End {
					places = append(places, (x-run.First[j][c])/by)
				}
			}
		}
	}
	return places
}
