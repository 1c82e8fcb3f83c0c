package checkpoint

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// Encode writes a state. It reads only final entries, so workers may be
// filling in the others.
func Encode(w io.Writer, s *State) error {
	sum := sha256.New()
	out := bufio.NewWriter(io.MultiWriter(w, sum))
	write(out, fileHeader{Magic: [len(magic)]byte([]byte(magic)), Version: version, Fingerprint: s.Fingerprint})
	for _, t := range s.Tables {
		writeTable(out, t)
	}
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := w.Write(sum.Sum(nil))
	return err
}

func writeTable(out *bufio.Writer, t *partial.Table) {
	extent := []int64{int64(t.Done)}
	for _, n := range t.Size {
		extent = append(extent, int64(n))
	}
	writeArray(out, []byte(t.Kind))
	writeArray(out, extent)
	writeCells(out, t.Cells.Prefix(min(t.Done, t.Cells.Len())))
	writeArray(out, t.Bits[:min(words(t.Done), len(t.Bits))])
	writeArray(out, t.List)
}

func writeCells(out *bufio.Writer, a cells.Array) {
	switch a.Width() {
	case 1:
		writeArray(out, a.U8)
	case 2:
		writeArray(out, a.U16)
	default:
		writeArray(out, a.U32)
	}
}

func writeArray[T integer](out *bufio.Writer, values []T) {
	write(out, arrayHeader{Width: uint8(binary.Size(T(0))), Count: uint64(len(values))})
	for chunk := range slices.Chunk(values, chunkLength) {
		write(out, chunk)
	}
}

func write[T any](out *bufio.Writer, data T) {
	_ = binary.Write(out, binary.LittleEndian, data) // out keeps its first error for Flush
}
