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
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/partial"
)

const (
	magic   = "SPRAGUE\n"
	version = 1
)

// State is what a checkpoint holds.
type State struct {
	Fingerprint [sha256.Size]byte
	Tables      []*partial.Table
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

// Encode writes a state. It reads only final entries, so workers may be
// filling in the others.
func Encode(w io.Writer, s *State) error {
	sum := sha256.New()
	out := bufio.NewWriter(io.MultiWriter(w, sum)) // it keeps its first error for Flush
	_, _ = out.Write(append(binary.LittleEndian.AppendUint32([]byte(magic), version), s.Fingerprint[:]...))
	for _, t := range s.Tables {
		extent := []int64{int64(t.Done)}
		for _, n := range t.Size {
			extent = append(extent, int64(n))
		}
		put(out, []byte(t.Kind))
		put(out, extent)
		putCells(out, t.Cells.Prefix(min(t.Done, t.Cells.Len())))
		put(out, t.Bits[:min(words(t.Done), len(t.Bits))])
		put(out, t.List)
	}
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := w.Write(sum.Sum(nil))
	return err
}

func words(bits int) int { return (bits + 63) / 64 }

type integer interface{ cells.Cell | int64 | uint64 }

func put[T integer](out *bufio.Writer, values []T) {
	_, _ = out.Write(binary.LittleEndian.AppendUint64([]byte{byte(binary.Size(T(0)))}, uint64(len(values))))
	for chunk := range slices.Chunk(values, 1<<14) {
		_ = binary.Write(out, binary.LittleEndian, chunk)
	}
}

func putCells(out *bufio.Writer, a cells.Array) {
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

// Decode reads a state from a file of a known size. It holds no more than the
// state itself, and trusts nothing until the checksum is right.
func Decode(file io.Reader, size int64) (*State, error) {
	sum, body := sha256.New(), &io.LimitedReader{R: file, N: size - sha256.Size}
	d := &decoder{in: bufio.NewReader(io.TeeReader(body, sum)), left: body.N}
	var header struct {
		Magic       [len(magic)]byte
		Version     uint32
		Fingerprint [sha256.Size]byte
	}
	if read(d, &header); string(header.Magic[:]) != magic {
		return nil, errors.New("it is not a checkpoint, or is damaged")
	}
	s, sound := &State{Fingerprint: header.Fingerprint}, true
	for sound && d.left > 0 && header.Version == version {
		var t *partial.Table
		t, sound = d.table()
		s.Tables = append(s.Tables, t)
	}
	if _, err := io.Copy(io.Discard, d.in); err != nil {
		return nil, err
	}
	written, err := io.ReadAll(io.LimitReader(file, sha256.Size))
	switch {
	case err != nil:
		return nil, err
	case !sound || !bytes.Equal(written, sum.Sum(nil)):
		return nil, ErrDamaged
	case header.Version != version:
		return nil, fmt.Errorf("it has format version %d, which needs a later release", header.Version)
	}
	return s, nil
}

type decoder struct {
	in     *bufio.Reader
	left   int64
	failed bool
}

func read[T any](d *decoder, into T) {
	d.left -= int64(binary.Size(into))
	d.failed = d.failed || binary.Read(d.in, binary.LittleEndian, into) != nil
}

func (d *decoder) table() (t *partial.Table, ok bool) {
	kind, extent := take[uint8](d), take[int64](d)
	t = &partial.Table{Kind: string(kind), Cells: d.cells(), Bits: take[uint64](d), List: take[int64](d)}
	if d.failed || len(extent) == 0 || slices.Min(extent) < 0 || slices.Max(extent) > math.MaxInt/2 {
		return nil, false
	}
	t.Done = int(extent[0])
	volume := 1.0
	for _, n := range extent[1:] {
		t.Size, volume = append(t.Size, int(n)), volume*float64(n)
	}
	fits := t.Size == nil || volume >= max(float64(t.Done), 1) && volume <= math.MaxInt/2
	return t, fits && (t.Cells.Len() == 0 || t.Cells.Len() == t.Done) && (len(t.Bits) == 0 || len(t.Bits) == words(t.Done))
}

func take[T integer](d *decoder) []T {
	var head struct {
		Width uint8
		Count uint64
	}
	width := int64(binary.Size(T(0)))
	if read(d, &head); d.failed || int64(head.Width) != width || head.Count > uint64(d.left/width) {
		d.failed = true
		return nil
	}
	values := make([]T, head.Count)
	for chunk := range slices.Chunk(values, 1<<14) {
		read(d, chunk)
	}
	return values
}

func (d *decoder) cells() cells.Array {
	width, _ := d.in.Peek(1) // take notices if there is none
	switch {
	case bytes.Equal(width, []byte{2}):
		return cells.Array{U16: take[uint16](d)}
	case bytes.Equal(width, []byte{4}):
		return cells.Array{U32: take[uint32](d)}
	}
	return cells.Array{U8: take[uint8](d)}
}
