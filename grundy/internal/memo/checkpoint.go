package memo

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// Table gives the memo in the form that a checkpoint holds, sharing its array.
// List has a code, a length and a position for each entry, and in place of an
// array that is nearly empty, for each of its cells.
func (t *Memo) Table(kind string) *partial.Table {
	saved := &partial.Table{Kind: kind, Done: t.Cells.Len(), Cells: t.Cells}
	for _, n := range t.Size {
		saved.Size = append(saved.Size, int(n))
	}
	saved.List = make([]int64, 0, 2*len(t.codes)+len(t.keys))
	if refs, sparse := t.few(); sparse {
		saved.Done, saved.Cells = 0, cells.Array{}
		for _, ref := range refs {
			saved.List = append(append(saved.List, int64(t.Code(ref)), int64(len(t.Size))), t.Position(ref, nil)...)
		}
	}
	for entry, code := range t.codes {
		if p := t.key(entry); code != 0 {
			saved.List = append(append(saved.List, int64(code), int64(len(p))), p...)
		}
	}
	return saved
}

// few lists the cells that are set, if those are far fewer than the others.
func (t *Memo) few() (refs []Ref, sparse bool) {
	n, most := t.Cells.Len(), t.Cells.Len()/(32*(2+len(t.Size)))
	for i := range n {
		if t.Cells.At(i) == 0 {
			continue
		} else if refs = append(refs, Ref(i)); len(refs) > most {
			return nil, false
		}
	}
	return refs, true
}

// Restore fills an empty memo from its Table, and reports whether that was sound.
func (t *Memo) Restore(m *meter.Meter, saved *partial.Table) (sound bool, err error) {
	volume := min(len(saved.Size), 1)
	for _, n := range saved.Size {
		t.Size, volume = append(t.Size, int64(n)), volume*n
	}
	if t.Cells = saved.Cells; t.Cells.Len() == 0 && t.Cells.Resize(m, volume) != nil {
		t.Size, t.Cells = nil, cells.Array{} // the hash table will do
	} else if t.Cells.Len() != volume {
		return false, nil
	}
	for rest := saved.List; len(rest) > 0; rest = rest[2+rest[1]:] {
		if len(rest) < 2 || uint64(rest[0]) >= 1<<32 || uint64(rest[1]) > uint64(len(rest)-2) {
			return false, nil
		}
		ref, err := t.Find(m, rest[2:2+rest[1]])
		if err == nil {
			err = t.Set(m, ref, uint32(rest[0]))
		}
		if m.Advance(); err != nil {
			return false, err
		}
	}
	return true, nil
}
