package memo

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
)

const (
	// recordHead is the numbers of a record before its position: a code and a length.
	recordHead = 2
	// cellsPerNumber is how many cells a listed number must save: it takes 8 bytes,
	// and the list is to be at most a quarter of the array.
	cellsPerNumber = 32
)

// Table gives the memo in the form that a checkpoint holds, sharing its array.
// List has a record for each entry that has a code, and in place of an array that
// is nearly empty, for each of its cells that has one.
func (t *Memo) Table(kind string) *partial.Table {
	saved := &partial.Table{Kind: kind, List: make([]int64, 0, recordHead*len(t.codes)+t.numbers)}
	for _, n := range t.Size {
		saved.Size = append(saved.Size, int(n))
	}
	if refs, ok := t.fewCells(); ok {
		for _, ref := range refs {
			saved.List = appendRecord(saved.List, t.Code(ref), t.Position(ref, nil))
		}
	} else {
		saved.Done = t.Cells.Len()
		saved.Cells = t.Cells
	}
	var p []int64
	for entry, code := range t.codes {
		if code != 0 {
			p = t.Position(Ref(^entry), p)
			saved.List = appendRecord(saved.List, code, p)
		}
	}
	return saved
}

// fewCells lists the cells that are set, if those are far fewer than the others.
func (t *Memo) fewCells() (refs []Ref, ok bool) {
	most := t.Cells.Len() / (cellsPerNumber * (recordHead + len(t.Size)))
	for i := range t.Cells.Len() {
		if t.Cells.At(i) == 0 {
			continue
		}
		if len(refs) == most {
			return nil, false
		}
		refs = append(refs, Ref(i))
	}
	return refs, true
}

func appendRecord(list []int64, code uint32, p []int64) []int64 {
	list = append(list, int64(code), int64(len(p)))
	return append(list, p...)
}

// firstRecord reads a record from the start of a list, if a sound one is there.
func firstRecord(list []int64) (code uint32, p []int64, ok bool) {
	if len(list) < recordHead {
		return 0, nil, false
	}
	value, length := list[0], list[1]
	rest := list[recordHead:]
	if value < 0 || value > math.MaxUint32 || length < 0 || length > int64(len(rest)) {
		return 0, nil, false
	}
	return uint32(value), rest[:length], true
}

// Restore fills an empty memo from its Table, and reports whether that was sound.
func (t *Memo) Restore(m *meter.Meter, saved *partial.Table) (sound bool, err error) {
	if !t.restoreBox(m, saved) {
		return false, nil
	}
	for list := saved.List; len(list) > 0; {
		code, p, ok := firstRecord(list)
		if !ok {
			return false, nil
		}
		ref, err := t.Find(m, p)
		if err == nil {
			err = t.Set(m, ref, code)
		}
		m.Advance()
		if err != nil {
			return false, err
		}
		list = list[recordHead+len(p):]
	}
	return true, nil
}

// restoreBox takes over the saved array, or makes an empty one for cells that were listed.
func (t *Memo) restoreBox(m *meter.Meter, saved *partial.Table) (sound bool) {
	volume := 1
	for _, n := range saved.Size {
		t.Size = append(t.Size, int64(n))
		volume *= n
	}
	if len(saved.Size) == 0 { // there is no box
		volume = 0
	}
	t.Cells = saved.Cells
	if t.Cells.Len() > 0 {
		return t.Cells.Len() == volume
	}
	if err := t.Cells.Resize(m, volume); err != nil { // the hash table will do
		t.Size = nil
		t.Cells = cells.Array{}
	}
	return true
}
