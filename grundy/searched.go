package grundy

import (
	"fmt"

	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/memo"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// gameTrees is the kind of the table of forms. It comes before those that use them.
const gameTrees = "forms"

// A namedEngine has the kind of its table in a checkpoint.
type namedEngine struct {
	kind string
	*engine
}

func (s *search) namedEngines() []namedEngine {
	all := []namedEngine{{"search values", &s.mex}, {"search remoteness", &s.remote}, {"search genus", &s.genus}}
	if s.forms == nil {
		return all
	}
	return append(all, namedEngine{"search forms", &s.form},
		namedEngine{"sum values", s.forms.misere}, namedEngine{"sum remoteness", s.forms.remote[losingParity(s.game)]})
}

// saved lists all that the search has found.
func (s *search) saved() (tables []*partial.Table) {
	if s.forms != nil {
		trees := &partial.Table{Kind: gameTrees}
		for _, options := range s.forms.options {
			trees.List = append(trees.List, int64(len(options)))
			for _, sum := range options {
				trees.List = append(append(trees.List, int64(len(sum))), sum...)
			}
		}
		tables = append(tables, trees)
	}
	for _, e := range s.namedEngines() {
		tables = append(tables, e.memo.Table(e.kind))
	}
	return tables
}

func (s *search) restore(t *partial.Table) error {
	if t.Kind == gameTrees && s.forms == nil {
		s.forms = newForms(s.meter)
		s.form.fold = s.forms
		return s.forms.restore(t.List)
	}
	for _, e := range s.namedEngines() {
		if e.kind != t.Kind {
			continue
		}
		top, err := e.restore(t)
		if err == nil && e.engine == &s.form && int(top) >= len(s.forms.options) {
			return checkpoint.ErrDamaged
		}
		return err
	}
	return fmt.Errorf("it has a table of %q, which needs a later release", t.Kind)
}

// restore fills the memo, and returns the largest value in it.
func (e *engine) restore(t *partial.Table) (top uint32, err error) {
	if e.memo.Size != nil || t.Size != nil && len(t.Size) != len(e.game.Coordinates) && !e.game.AnyLength {
		return 0, checkpoint.ErrDamaged
	} else if sound, err := e.memo.Restore(e.meter, t); err != nil {
		return 0, err
	} else if !sound {
		return 0, checkpoint.ErrDamaged
	}
	for ref := memo.Ref(-e.memo.Entries()); int(ref) < e.memo.Cells.Len(); ref++ {
		if code := e.memo.Code(ref); code == open { // it was saved in the middle of a search
			e.set(ref, unknown)
		} else if code >= valued {
			top = max(top, code-valued)
		}
	}
	sets := []*marks{&e.seen}
	if f, ok := e.fold.(*genusFold); ok {
		sets = []*marks{&f.normal, &f.misere}
	} else if e.fold != nil {
		return top, nil
	}
	if err := e.meter.Fits(16 * float64(top)); err != nil {
		return 0, err
	}
	for _, set := range sets {
		set.reset()
		set.admit(top)
	}
	return top, nil
}

// restore numbers the saved forms again, in their order.
func (f *forms) restore(list []int64) error {
	// next reads a number, which is sound if it is at most limit.
	sound := true
	next := func(limit int) int {
		if sound = sound && len(list) > 0 && list[0] >= 0 && list[0] <= int64(limit); !sound {
			return 0
		}
		x := list[0]
		list = list[1:]
		return int(x)
	}
	for form := 0; len(list) > 0; form++ {
		f.begin()
		for range next(len(list)) {
			sum := make(Position, next(len(list)))
			for i := range sum {
				sum[i] = int64(next(form - 1))
			}
			f.listed = append(f.listed, sum)
		}
		if number, err := f.end(); err != nil {
			return err
		} else if !sound || int(number) != form {
			return checkpoint.ErrDamaged
		}
	}
	return nil
}
