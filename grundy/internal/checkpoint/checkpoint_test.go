package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/partial"
)

func encoded(t testing.TB, s *State) []byte {
	var file bytes.Buffer
	if err := Encode(&file, s); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func sample(t testing.TB) []byte {
	return encoded(t, &State{Tables: []*partial.Table{
		{Kind: "heaps", Done: 2, Cells: cells.Array{U16: []uint16{0, 300}}},
		{Kind: "losing", Size: []int{3, 2}, Done: 4, Bits: []uint64{9}, List: []int64{3, 1}},
	}})
}

func TestAnyDamageIsNoticed(t *testing.T) {
	whole := sample(t)
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		for _, data := range [][]byte{flipped, whole[:i]} {
			if _, err := Decode(bytes.NewReader(data), int64(len(data))); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

// The checksum is mended, so that the fuzzer gets past it.
func FuzzDecode(f *testing.F) {
	f.Add(sample(f)[:len(sample(f))-sha256.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		sum := sha256.Sum256(body)
		data := slices.Concat(body, sum[:])
		if s, err := Decode(bytes.NewReader(data), int64(len(data))); err == nil && !bytes.Equal(encoded(t, s), data) {
			t.Errorf("%+v does not encode to what it was read from", s)
		}
	})
}
