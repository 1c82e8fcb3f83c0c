package checkpoint

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// largestExtent bounds a table's sizes and volume, so that sums of indexes do not overflow.
const largestExtent = math.MaxInt / 2

// Decode reads a state from a file of a known size. It holds no more than the
// state itself, and trusts nothing until the checksum is right.
func Decode(file io.Reader, size int64) (*State, error) {
	sum := sha256.New()
	bodySize := size - sha256.Size
	body := io.TeeReader(io.LimitReader(file, bodySize), sum)
	d := &decoder{in: bufio.NewReader(body), left: bodySize}

	var header fileHeader
	read(d, &header)
	if string(header.Magic[:]) != magic {
		return nil, errors.New("it is not a checkpoint, or is damaged")
	}
	s := &State{Fingerprint: header.Fingerprint}
	sound := true
	if header.Version == version {
		s.Tables, sound = d.tables()
	}

	// The sum covers what was not understood too, and so tells a later version from damage.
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

// A decoder reads the body of a file. After a failure it reads nothing more.
type decoder struct {
	in     *bufio.Reader
	left   int64 // bytes
	failed bool
}

// tables reads to the end of the body.
func (d *decoder) tables() (tables []*partial.Table, sound bool) {
	for d.left > 0 {
		t, ok := d.table()
		if !ok {
			return nil, false
		}
		tables = append(tables, t)
	}
	return tables, true
}

func (d *decoder) table() (t *partial.Table, ok bool) {
	t = &partial.Table{}
	t.Kind = string(readArray[uint8](d))
	extent := readArray[int64](d) // Done, and then Size
	t.Cells = d.cells()
	t.Bits = readArray[uint64](d)
	t.List = readArray[int64](d)
	if d.failed || len(extent) == 0 || slices.Min(extent) < 0 || slices.Max(extent) > largestExtent {
		return nil, false
	}
	t.Done = int(extent[0])
	for _, n := range extent[1:] {
		t.Size = append(t.Size, int(n))
	}
	return t, consistent(t)
}

// consistent reports whether a table's box and arrays agree with its number of final entries.
func consistent(t *partial.Table) bool {
	volume := 1.0
	for _, n := range t.Size {
		volume *= float64(n)
	}
	boxAgrees := t.Size == nil || (volume >= max(float64(t.Done), 1) && volume <= largestExtent)
	cellsAgree := t.Cells.Len() == 0 || t.Cells.Len() == t.Done
	bitsAgree := len(t.Bits) == 0 || len(t.Bits) == words(t.Done)
	return boxAgrees && cellsAgree && bitsAgree
}

func (d *decoder) cells() cells.Array {
	width, _ := d.in.Peek(1) // readArray notices if there is none
	switch {
	case bytes.Equal(width, []byte{2}):
		return cells.Array{U16: readArray[uint16](d)}
	case bytes.Equal(width, []byte{4}):
		return cells.Array{U32: readArray[uint32](d)}
	}
	return cells.Array{U8: readArray[uint8](d)}
}

// readArray allocates no more than the rest of the body could hold.
func readArray[T integer](d *decoder) []T {
	var header arrayHeader
	read(d, &header)
	width := int64(binary.Size(T(0)))
	if d.failed || int64(header.Width) != width || header.Count > uint64(d.left/width) {
		d.failed = true
		return nil
	}
	values := make([]T, header.Count)
	for chunk := range slices.Chunk(values, chunkLength) {
		read(d, chunk)
	}
	return values
}

func read[T any](d *decoder, into T) {
	d.left -= int64(binary.Size(into))
	if d.failed {
		return
	}
	err := binary.Read(d.in, binary.LittleEndian, into)
	d.failed = err != nil
}
