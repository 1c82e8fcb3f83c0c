package memo

import (
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// Table gives the memo in the form that a checkpoint holds, sharing its array.
// List has, for each position outside the box, its code, its length and itself.
func (t *Memo) Table(kind string) *partial.Table {
	saved := &partial.Table{Kind: kind, Done: t.Cells.Len(), Cells: t.Cells}
	for _, n := range t.Size {
		saved.Size = append(saved.Size, int(n))
	}
	saved.List = make([]int64, 0, 2*len(t.codes)+len(t.keys))
	for entry, code := range t.codes {
		if p := t.key(entry); code != 0 {
			saved.List = append(append(saved.List, int64(code), int64(len(p))), p...)
		}
	}
	return saved
}

// Restore fills an empty memo from its Table, and reports whether that was sound.
func (t *Memo) Restore(m *meter.Meter, saved *partial.Table) (sound bool, err error) {
	volume := min(len(saved.Size), 1)
	for _, n := range saved.Size {
		t.Size, volume = append(t.Size, int64(n)), volume*n
	}
	if t.Cells = saved.Cells; t.Cells.Len() != volume {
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
