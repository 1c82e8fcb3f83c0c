package misere

import (
	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/search"
)

// SumEngines returns the engines behind Value and Remoteness, for a checkpoint.
func (f *Forms) SumEngines(misere bool) (values, remoteness *search.Engine) {
	return f.values, f.remoteness[game.LosingParity(misere)]
}

// Saved lists each form's count of options, and for each option its count of
// parts and their forms.
func (f *Forms) Saved() []int64 {
	var list []int64
	for _, options := range f.options {
		list = append(list, int64(len(options)))
		for _, sum := range options {
			list = append(list, int64(len(sum)))
			list = append(list, sum...)
		}
	}
	return list
}

// Restore numbers the forms of a Saved list again, in a new table.
func (f *Forms) Restore(list []int64) error {
	fold := (*formFold)(f)
	in := listReader{rest: list}
	for form := 0; len(in.rest) > 0; form++ {
		fold.Begin()
		for range in.count() {
			sum := make(game.Position, in.count())
			for i := range sum {
				sum[i] = in.next(form - 1) // an option is an older form
			}
			fold.listed = append(fold.listed, sum)
		}
		number, err := fold.End()
		if err != nil {
			return err
		}
		if in.damaged || int(number) != form {
			return checkpoint.ErrDamaged
		}
	}
	return nil
}

// A listReader gives 0 from the first number on that is missing or out of range.
type listReader struct {
	rest    []int64
	damaged bool
}

// next reads a number from 0 to most.
func (r *listReader) next(most int) int64 {
	if r.damaged || len(r.rest) == 0 || r.rest[0] < 0 || r.rest[0] > int64(most) {
		r.damaged = true
		return 0
	}
	x := r.rest[0]
	r.rest = r.rest[1:]
	return x
}

// count reads how many things follow, each of which takes a number or more.
func (r *listReader) count() int64 { return r.next(len(r.rest)) }
