// Package kernel is the interface to the kernels: algorithms that fill a table
// far faster than a search, each for the moves of one shape.
//
// A kernel charges its steps beforehand, by a formula of the shape and the size, so
// work beyond a budget is refused before it starts. Where the cost also depends on
// the values, it counts that part as it goes. What it computes it keeps in a Store,
// from which it goes on later, and of which a checkpoint is a copy.
//
// The kernels are the packages under this one. Package kernels lists them.
package kernel

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Kernel serves one game, and may keep what it has learned about it.
type Kernel interface {
	// Fill makes the table that a job asks for. It returns meter.ErrUnfit if the
	// shape, the content or the play is not its own, which it may find out midway.
	// After any error the store holds only final entries.
	Fill(job *Job) (*Table, error)
	// Kinds lists the kinds of table that it keeps in the store.
	Kinds() []Kind
}

// A Kind is one sort of stored table. docs/checkpoints.md describes each.
type Kind struct {
	// Name is written in checkpoints, and so must never change.
	Name string
	// IsSound reports whether a table from a checkpoint has all that the kernel
	// will read, in a game of so many heaps.
	IsSound func(t *partial.Table, heaps int) bool
}

// A Request asks for the entries of the positions whose heaps are below Size.
type Request struct {
	Size    []int
	Content game.Content
	// Positions is how many will be read, which other coordinates may multiply.
	Positions float64
	// Openings says that the other coordinates will have their opening values.
	Openings bool
	// States is the box of the other coordinates, for a relation.
	States game.Box
}

// A Job is a request, with all that a kernel needs for it.
type Job struct {
	Request
	Shape  shape.Shape
	Misere bool
	Meter  *meter.Meter
	Store  *Store
	// HasLast and HasFirst say whether the heaps are followed by the last take, and the mark of a first move.
	HasLast, HasFirst bool
	// System stands for the Shape, if that is a relation of few layers.
	System *layers.System
	// Obstacle is set by a kernel that can say why it is unfit.
	Obstacle *relation.Obstacle

	amounts []int64
	listed  bool
}

const (
	valueBytes      = 1
	outcomeBytes    = 1.0 / 8
	remotenessBytes = 4
)

// EntryBytes is the memory for one entry of a table, while its values are small.
func EntryBytes(content game.Content) float64 {
	switch content {
	case game.Outcomes:
		return outcomeBytes
	case game.Remoteness:
		return remotenessBytes
	}
	return valueBytes
}

// Amounts lists what a subtraction set takes from the job's heaps, once for all
// the kernels that look at it. Any other shape is meter.ErrUnfit.
func (j *Job) Amounts() ([]int64, error) {
	heaps := int64(j.Size[0])
	switch s := j.Shape.(type) {
	case shape.Amounts:
		end, _ := slices.BinarySearch(s, heaps)
		return s[:end], nil
	case shape.Endless:
		if j.listed {
			return j.amounts, nil
		}
		// Listing may be long, and is in vain if the table has no room.
		if err := j.Meter.Fits(float64(heaps) * EntryBytes(j.Content)); err != nil {
			return nil, err
		}
		amounts, err := s.UpTo(heaps - 1)
		if err != nil {
			return nil, err
		}
		if err := game.ValidateShape(shape.Amounts(amounts), 1); err != nil {
			return nil, err
		}
		j.amounts = amounts
		j.listed = true
		return amounts, nil
	}
	return nil, meter.ErrUnfit
}
