package heapsieve

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	losersKind = "layer losers"
	method     = "the sieve for one heap with guards"
	// heapSteps is the least cost of a heap in one layer.
	heapSteps = 0.5
	// heapBytes is its memory: a bit in the table, and three while that is filled.
	heapBytes = 4.0 / 8
)

// Kernel takes the outcomes of a relation of one heap whose moves are subtraction sets and ranges.
type Kernel struct{}

// Kinds implements kernel.Kernel.
func (Kernel) Kinds() []kernel.Kind {
	return []kernel.Kind{{Name: losersKind, IsSound: kernel.HasBits}}
}

func fits(system *layers.System) bool {
	if system == nil || system.Heaps() > 1 || system.HasOwnAxes() {
		return false
	}
	var moves []relation.Move
	for _, l := range system.Layers {
		moves = append(moves, l.Moves...)
	}
	misfits := func(m relation.Move) bool { return m.Code != nil || m.IsLinear() && optionRegion(m) == nil }
	return !slices.ContainsFunc(moves, misfits)
}

// Fill implements kernel.Kernel.
func (Kernel) Fill(job *kernel.Job) (*kernel.Table, error) {
	system := job.System
	if job.Content != game.Outcomes || !fits(system) {
		return nil, meter.ErrUnfit
	}
	heaps := system.Size[0]
	count := len(system.Layers)
	cells := float64(heaps) * float64(count)
	if err := job.Meter.Fits(cells * heapBytes); err != nil {
		return nil, err
	}
	if err := job.Meter.Afford(cells * heapSteps); err != nil {
		return nil, err
	}
	s, err := newSieve(job)
	if err != nil {
		return nil, err
	}
	words := (heaps + 63) / 64
	job.Meter.Total = int64(cells)
	t, err := job.Store.FillBox(losersKind, []int{heaps * count}, func(t *partial.Table, earlier []*partial.Table) error {
		t.List = system.Signature
		t.Bits = make(bitset.Set, words*count)
		for _, old := range earlier {
			done := min(old.Done, heaps*count) / (64 * count) * (64 * count)
			if slices.Equal(old.List, t.List) && done > t.Done {
				t.Done = done
				copy(t.Bits, old.Bits[:done/64])
			}
		}
		return s.run(t)
	})
	if err != nil {
		return nil, err
	}
	t.Done = heaps * count
	return s.table(), nil
}

func newSieve(job *kernel.Job) (*sieve, error) {
	s := &sieve{job: job}
	heaps := job.System.Size[0]
	for _, written := range job.System.Layers {
		l := &layer{status: layers.NewStatus(written, 1), losing: bitset.New(heaps)}
		l.before = make([]int, len(l.losing))
		if job.Misere {
			l.inside = bitset.New(heaps)
		}
		s.layers = append(s.layers, l)
	}
	for i, l := range s.layers {
		if err := s.addMoves(l, job.System.Layers[i]); err != nil {
			return nil, err
		}
		l.status.Bind(nil, 0, heaps)
		for _, m := range l.moves {
			if m.guard.Bind(l.status.MovingFrom, l.status.MovingTo) && m.span != nil {
				m.span.bind()
			}
		}
	}
	return s, nil
}

func (s *sieve) addMoves(l *layer, written *layers.Layer) error {
	lists, err := s.job.Lists(written)
	if err != nil {
		return err
	}
	for _, list := range lists {
		m, err := s.listedMove(l, list)
		if err != nil {
			return err
		}
		l.moves = append(l.moves, m)
	}
	for i, linear := range written.Moves {
		if linear.IsLinear() {
			l.moves = append(l.moves, s.spanMove(l, linear, written.To[i]))
		}
	}
	return nil
}

// table reads the layers, and asks the rule which of the heaps that do not lose are in the game.
func (s *sieve) table() *kernel.Table {
	system := s.job.System
	layerOf := func(p game.Position) *layer { return s.layers[system.LayerOf(p[1:])] }
	t := &kernel.Table{Method: method}
	t.At = func(p game.Position) (int64, error) {
		switch heap := int(p[0]); {
		case system.LayerOf(p[1:]) < 0 || !layerOf(p).status.IsInside(heap):
			return game.Outside, nil
		case layerOf(p).losing.Has(heap):
			return 0, nil
		}
		return 1, nil
	}
	if !s.job.ReadsRows() {
		return t
	}
	t.NextLosing = func(p game.Position, most int64) int64 {
		return int64(layerOf(p).losing.Next(int(p[0]), int(most)+1))
	}
	t.CountInside = func(p game.Position, most int64) int64 {
		return int64(layerOf(p).status.CountInside(int(p[0]), int(most)+1))
	}
	return t
}
