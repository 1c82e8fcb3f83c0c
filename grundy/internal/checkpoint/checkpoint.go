// Package checkpoint reads and writes the file that docs/checkpoints.md
// describes. A format that has been released must stay readable.
package checkpoint

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
)

const (
	magic   = "SPRAGUE\n"
	version = 1
)

// State is what a checkpoint holds.
type State struct {
	Fingerprint [sha256.Size]byte
	Heaps       cells.Array // a kernel's values from heap 0 on
	Size        []int64     // of the box of Codes
	Codes       cells.Array // the search's, for the box
	Entries     []int64     // and for other positions: a code, a length, a position
}

// Write replaces the file at path, so that a crash leaves the old or the new.
func Write(path string, s *State) error {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	file, err := os.Create(path + ".tmp")
	if err != nil {
		return err
	}
	if err = cmp.Or(Encode(file, s), file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to report
	}
	return err
}

// Encode writes a state.
func Encode(w io.Writer, s *State) error {
	sum := sha256.New()
	out := bufio.NewWriter(io.MultiWriter(w, sum)) // it keeps its first error for Flush
	_, _ = out.Write(append(binary.LittleEndian.AppendUint32([]byte(magic), version), s.Fingerprint[:]...))
	putCells(out, &s.Heaps)
	put(out, s.Size)
	putCells(out, &s.Codes)
	put(out, s.Entries)
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := w.Write(sum.Sum(nil))
	return err
}

type integer interface{ cells.Cell | int64 }

func put[T integer](out *bufio.Writer, values []T) {
	_, _ = out.Write(binary.LittleEndian.AppendUint64([]byte{byte(binary.Size(T(0)))}, uint64(len(values))))
	for chunk := range slices.Chunk(values, 1<<14) {
		_ = binary.Write(out, binary.LittleEndian, chunk)
	}
}

func putCells(out *bufio.Writer, a *cells.Array) {
	switch a.Width() {
	case 1:
		put(out, a.U8)
	case 2:
		put(out, a.U16)
	default:
		put(out, a.U32)
	}
}

// ErrDamaged says that a checkpoint is not as it was written.
var ErrDamaged = errors.New("it is damaged")

// Decode reads a state.
func Decode(data []byte) (*State, error) {
	const header = len(magic) + 4 + sha256.Size
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("it is not a checkpoint, or is damaged")
	}
	end := len(data) - sha256.Size
	if end < header || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil, ErrDamaged
	} else if v := binary.LittleEndian.Uint32(data[len(magic):]); v != version {
		return nil, fmt.Errorf("it has format version %d, which needs a later release", v)
	}
	s, d := &State{Fingerprint: [sha256.Size]byte(data[header-sha256.Size:])}, &decoder{rest: data[header:end]}
	s.Heaps = d.cells()
	s.Size = take[int64](d)
	s.Codes = d.cells()
	s.Entries = take[int64](d)
	volume := float64(min(len(s.Size), 1))
	for _, n := range s.Size {
		volume *= float64(max(n, 0))
	}
	if d.failed || len(d.rest) > 0 || volume != float64(s.Codes.Len()) || volume == 0 && len(s.Size) > 0 {
		return nil, ErrDamaged
	}
	return s, nil
}

type decoder struct {
	rest   []byte
	failed bool
}

func take[T integer](d *decoder) []T {
	width := binary.Size(T(0))
	if len(d.rest) < 9 || int(d.rest[0]) != width || binary.LittleEndian.Uint64(d.rest[1:]) > uint64((len(d.rest)-9)/width) {
		d.failed = true
		return nil
	}
	values := make([]T, binary.LittleEndian.Uint64(d.rest[1:]))
	_, err := binary.Decode(d.rest[9:], binary.LittleEndian, values)
	d.rest, d.failed = d.rest[9+width*len(values):], d.failed || err != nil
	return values
}

func (d *decoder) cells() cells.Array {
	switch {
	case bytes.HasPrefix(d.rest, []byte{2}):
		return cells.Array{U16: take[uint16](d)}
	case bytes.HasPrefix(d.rest, []byte{4}):
		return cells.Array{U32: take[uint32](d)}
	}
	return cells.Array{U8: take[uint8](d)}
}
