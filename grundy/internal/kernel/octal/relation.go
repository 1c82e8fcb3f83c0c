package octal

import (
	"errors"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// fillRelation takes a relation whose moves are codes.
func fillRelation(job *kernel.Job) (*kernel.Table, error) {
	l := job.System.Layers[0]
	if len(l.Moves) == 0 || l.Moves[0].Code == nil {
		return nil, meter.ErrUnfit
	}
	if job.Content == game.Remoteness {
		return nil, meter.ErrUnfit
	}
	if job.Misere {
		return nil, job.Unfit(l.Moves[0].Place, "under misère play the values of broken heaps do not add up")
	}
	v, err := variantOf(job, l)
	if err != nil {
		return nil, err
	}
	t, err := fillVariant(job, v)
	if errors.Is(err, meter.ErrUnfit) {
		return nil, job.Unfit(l.Moves[0].Place, "only some of the splits forbid equal parts")
	}
	return t, err
}

// variantOf evaluates the guards of a layer at the job's heaps.
func variantOf(job *kernel.Job, l *layers.Layer) (v Variant, err error) {
	heaps := job.Size[0]
	if err := job.Meter.Fits(float64(heaps) * (1 + float64(1+len(l.Moves))/8)); err != nil {
		return v, err
	}
	if err := job.Meter.Allows(float64(heaps)); err != nil {
		return v, err
	}
	status := layers.NewStatus(l, 1)
	guards := make([]layers.Union, len(l.Moves))
	status.Bind(nil, 0, heaps)
	for i, move := range l.Moves {
		guards[i] = status.Union([]relation.Region{move.Region})
		guards[i].Bind(status.MovingFrom, status.MovingTo)
		v.Codes = append(v.Codes, *move.Code)
		v.Applies = append(v.Applies, bitset.New(heaps))
	}
	if len(l.Outside) > 0 {
		v.Outside = bitset.New(heaps)
	}
	for word := range (heaps + 63) / 64 {
		inside := status.Inside(word)
		moving := status.Moving(word, inside)
		for i := range guards {
			v.Applies[i][word] = guards[i].Filter(word, moving)
		}
		if v.Outside != nil {
			v.Outside[word] = layers.Between(0, heaps-word<<6) &^ inside
		}
	}
	return v, job.Fault(status.Err)
}
