// Package kernels lists the kernels, and does around them what is the same for
// all: it offers a job to each in turn, reuses stored values, turns misère
// subtraction games into normal ones, and checks what a checkpoint holds.
package kernels

import (
	"errors"

	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/kernel/dense"
	"github.com/sprague/sprague/grundy/internal/kernel/heapsieve"
	"github.com/sprague/sprague/grundy/internal/kernel/lasttake"
	"github.com/sprague/sprague/grundy/internal/kernel/lines"
	"github.com/sprague/sprague/grundy/internal/kernel/octal"
	"github.com/sprague/sprague/grundy/internal/kernel/rays"
	"github.com/sprague/sprague/grundy/internal/kernel/subtract"
	"github.com/sprague/sprague/grundy/internal/kernel/window"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/theorem"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// all makes the kernels for one game. The first that takes a job does it, so a
// kernel for a special case stands before the general one.
func all() []kernel.Kernel {
	return []kernel.Kernel{
		dense.Kernel{},
		subtract.Kernel{},
		window.Kernel{},
		&octal.Kernel{},
		rays.Kernel{},
		lasttake.Kernel{},
		heapsieve.Kernel{},
		lines.Kernel{},
	}
}

// A Set is the kernels for one game, with what they have computed.
type Set struct {
	game    *game.Game
	meter   *meter.Meter
	store   *kernel.Store
	kernels []kernel.Kernel
	reader  *layers.Reader // nil unless the shape is a relation

	// Obstacle says why the latest request was unfit, if that is known.
	Obstacle *relation.Obstacle
}

// New returns the kernels for a game that Game.Shaped gave. With saved, they keep
// all that a checkpoint should hold.
func New(g *game.Game, m *meter.Meter, saved bool) *Set {
	return &Set{game: g, meter: m, store: kernel.NewStore(m, saved), kernels: all(), reader: layers.NewReader(g)}
}

// Fill makes a table under the game's own play, or returns meter.ErrUnfit.
func (s *Set) Fill(r kernel.Request) (*kernel.Table, error) {
	if s.game.Shape == nil {
		return nil, meter.ErrUnfit
	}
	if !s.game.Misere || !theorem.IsSubtraction(s.game) || r.Content == game.Remoteness {
		return s.fill(r, s.game.Misere)
	}
	r.Content = game.Values
	normal, err := s.fill(r, false)
	if err != nil {
		return nil, err
	}
	swapped := &kernel.Table{Method: normal.Method, Cells: normal.Cells}
	swapped.At = func(p game.Position) (int64, error) {
		value, err := normal.At(p)
		return theorem.MisereSwap(value), err
	}
	return swapped, nil
}

func (s *Set) fill(r kernel.Request, misere bool) (*kernel.Table, error) {
	valuesServe := s.game.Width == 1 && !misere && r.Content != game.Remoteness
	if valuesServe && s.KnownHeaps() >= r.Size[0] {
		return s.store.ValueTable(), nil
	}
	job := &kernel.Job{Request: r, Shape: s.game.Shape, Misere: misere, Meter: s.meter, Store: s.store}
	job.HasLast = s.game.HasLast
	job.HasFirst = s.game.HasFirst
	t, err := s.offer(job)
	s.Obstacle = job.Obstacle
	return t, err
}

// offer gives a job to each kernel in turn.
func (s *Set) offer(job *kernel.Job) (_ *kernel.Table, err error) {
	if s.reader != nil {
		job.System, err = s.reader.System(job.Size, job.States)
		job.Obstacle, _ = errors.AsType[*relation.Obstacle](err)
		if err != nil && job.Obstacle == nil {
			return nil, err
		}
	}
	for _, k := range s.kernels {
		t, err := k.Fill(job)
		if !errors.Is(err, meter.ErrUnfit) {
			return t, err
		}
	}
	return nil, meter.ErrUnfit
}

// Bound is the bound on the period of a relation of one heap, in some states, if it has one.
func (s *Set) Bound(states game.Box) (theorem.Bound, bool) {
	system, err := s.reader.Reach(states)
	if err != nil {
		return theorem.Bound{}, false
	}
	return theorem.BoundOfLayers(system, s.game.Misere)
}

// KnownHeaps is the number of heaps whose values are stored.
func (s *Set) KnownHeaps() int { return s.store.Values().Len() }

// Saved lists all that the kernels have computed.
func (s *Set) Saved() []*partial.Table { return s.store.Saved() }

// Restore takes over a saved table, if its kind is that of a kernel.
func (s *Set) Restore(t *partial.Table) (own bool, err error) {
	for _, k := range s.kernels {
		for _, kind := range k.Kinds() {
			if kind.Name != t.Kind {
				continue
			}
			if !kind.IsSound(t, s.game.Heaps) {
				return true, checkpoint.ErrDamaged
			}
			s.store.Add(t)
			return true, nil
		}
	}
	return false, nil
}
