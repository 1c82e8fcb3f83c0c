// Package memo remembers a small code for each position: in an array for the
// positions that fill a box (box.go), and in a hash table with linear probing
// for the others (hash.go).
package memo

import (
	"hash/maphash"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// A Ref names a remembered position: by its index in the box, or if negative,
// by its entry in the hash table, which is ^ref. It lasts until the next Reserve.
type Ref int

// InBox reports whether the position is in the array.
func (r Ref) InBox() bool { return r >= 0 }

// A Memo gives the code 0 to every position at first. The zero Memo is ready.
type Memo struct {
	Size  []int64 // of the box, which starts at 0
	Cells cells.Array

	// The hash table. A slot that is in use has the upper half of a hash, and in
	// its lower half one more than an entry.
	slots  []uint64
	seed   maphash.Seed
	keys   []byte   // of the entries' positions, end to end
	ends   []int    // of each entry's key
	codes  []uint32 // of each entry
	sought []byte   // the key of the latest Find

	numbers    int   // the coordinates in all keys
	numberRoom int   // how many of them are accounted for
	held       int64 // bytes that the meter counts for the hash table
}

// Position writes the position of r over buffer.
func (t *Memo) Position(r Ref, buffer []int64) []int64 {
	if r < 0 {
		return appendPosition(buffer[:0], t.key(int(^r)))
	}
	p := append(buffer[:0], t.Size...) // each size gives way to its coordinate
	i := int64(r)
	for c := len(p) - 1; c > 0; c-- {
		i, p[c] = i/p[c], i%p[c] // one division gives both
	}
	p[0] = i
	return p
}

// Code is the code of r.
func (t *Memo) Code(r Ref) uint32 {
	if r < 0 {
		return t.codes[^r]
	}
	return t.Cells.At(int(r))
}

// Set gives r a code. It fails only if the array must widen and cannot.
func (t *Memo) Set(m *meter.Meter, r Ref, code uint32) error {
	if r < 0 {
		t.codes[^r] = code
		return nil
	}
	return t.Cells.Set(m, int(r), code)
}

// Release stops accounting for a memo that is about to be dropped.
func (t *Memo) Release(m *meter.Meter) {
	t.Cells.Release(m)
	_ = m.Hold(-t.held) // freeing cannot fail
}
