package grundy

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/kernel/rays"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

const raysMethod = "the kernel for rays and jumps"

func (e *evaluator) byRays(t *Table, size []int) error {
	if t.Content == Outcomes {
		losing, err := e.rayLosers(t, size)
		t.setLosing(size, losing)
		return err
	}
	t.Method = raysMethod
	values, err := e.rayValues(size, e.game.Misere)
	if err == nil {
		t.setCells(values.Size, &values.Cells)
	}
	return err
}

// rays gives the moves that can be made below size as rays and jumps.
func (e *evaluator) rays(size []int) (shape.Rays, error) {
	switch s := e.shape.(type) {
	case shape.Rays:
		return s, nil
	case shape.Vectors:
		corner := make([]int64, len(size))
		for c, n := range size {
			corner[c] = int64(n - 1)
		}
		vectors, err := s.Within(corner)
		if slices.ContainsFunc(vectors, func(v []int64) bool { return len(v) != len(size) }) {
			err = errShape
		} else if err == nil {
			err = e.meter.Step(60 * int64(len(vectors)))
		}
		if err != nil {
			return shape.Rays{}, err
		}
		if found, ok := rays.Decompose(vectors, size, 1024); ok {
			return found, nil
		}
	}
	return shape.Rays{}, meter.ErrUnfit
}

func (e *evaluator) rayValues(size []int, misere bool) (*partial.Table, error) {
	if t := e.covering(rayValues, size); t != nil {
		return t, nil
	}
	volume := rays.Volume(size)
	if err := e.meter.Fits(volume); err != nil {
		return nil, err
	}
	s, err := e.rays(size)
	if err == nil {
		err = e.meter.Afford(volume * float64(4+len(s.Rays)+len(s.Jumps)))
	}
	if err != nil {
		return nil, err
	}
	return e.fillBox(rayValues, size, func(t *partial.Table, earlier []*partial.Table) error {
		return rays.Values(e.meter, s, t, earlier, misere)
	})
}

func (e *evaluator) rayLosers(t *Table, size []int) (nexter, error) {
	rows := rays.Volume(size[:len(size)-1])
	if err := e.meter.Fits(8 * rows); err != nil {
		return nil, err
	}
	s, err := e.rays(size)
	if err == nil {
		err = e.meter.Afford(rays.Volume(size) * float64(1+len(s.Rays)+len(s.Jumps)) / 16)
	}
	if err != nil {
		return nil, err
	}
	t.Method = fmt.Sprintf("the sieve for %d rays and %d jumps", len(s.Rays), len(s.Jumps))
	var losers *rays.Losers
	_, err = e.fillBox(rayLosers, size, func(t *partial.Table, earlier []*partial.Table) (err error) {
		losers, err = rays.Losing(e.meter, s, t, earlier, e.game.Misere)
		return err
	})
	return losers, err
}
