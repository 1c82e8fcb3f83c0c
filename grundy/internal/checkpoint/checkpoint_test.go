package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

func encoded(t testing.TB, s *State) []byte {
	var file bytes.Buffer
	if err := Encode(&file, s); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func decoded(data []byte) (*State, error) { return Decode(bytes.NewReader(data), int64(len(data))) }

func withSum(body []byte) []byte {
	sum := sha256.Sum256(body)
	return slices.Concat(body, sum[:])
}

func sample(t testing.TB) []byte {
	return encoded(t, &State{Tables: []*partial.Table{
		{Kind: "heaps", Done: 2, Cells: cells.Array{U16: []uint16{0, 300}}},
		{Kind: "losing", Size: []int{3, 2}, Done: 4, Bits: []uint64{9}, List: []int64{3, 1}},
	}})
}

func randomArray[T integer](random *rand.Rand, n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(random.Uint64())
	}
	return values
}

func TestRandomStatesComeBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10 {
		n := 1 + random.IntN(3*chunkLength)
		want := &State{Fingerprint: [sha256.Size]byte(randomArray[uint8](random, sha256.Size))}
		for _, a := range []cells.Array{
			{U8: randomArray[uint8](random, n)},
			{U16: randomArray[uint16](random, n)},
			{U32: randomArray[uint32](random, n)},
		} {
			want.Tables = append(want.Tables, &partial.Table{
				Kind:  "all",
				Size:  []int{2, n},
				Done:  n,
				Cells: a,
				Bits:  randomArray[uint64](random, words(n)),
				List:  randomArray[int64](random, random.IntN(9)),
			})
		}
		got, err := decoded(encoded(t, want))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("tables of %d entries do not come back; the error is %v", n, err)
		}
	}
}

func TestLayoutHasOnlyFinalEntries(t *testing.T) {
	table := &partial.Table{
		Kind:  "k",
		Size:  []int{3},
		Done:  2,
		Cells: cells.Array{U16: []uint16{1, 0x302, 7}},
		Bits:  []uint64{1, 7},
		List:  []int64{-1},
	}
	rest, err := hex.DecodeString(strings.ReplaceAll(
		"01000000"+strings.Repeat("00", sha256.Size)+ // version and fingerprint
			"01 0100000000000000 6b"+
			"08 0200000000000000 0200000000000000 0300000000000000"+
			"02 0200000000000000 0100 0203"+
			"08 0100000000000000 0100000000000000"+
			"08 0100000000000000 ffffffffffffffff", " ", ""))
	testkit.Must(t, err)
	want := withSum(append([]byte("SPRAGUE\n"), rest...))
	testkit.Equal(t, "file", encoded(t, &State{Tables: []*partial.Table{table}}), want)
}

func TestLaterVersionIsNotCalledDamage(t *testing.T) {
	whole := sample(t)
	whole[len(magic)]++
	_, err := decoded(withSum(whole[:len(whole)-sha256.Size]))
	if err == nil || !strings.Contains(err.Error(), "format version 2") {
		t.Errorf("got %v", err)
	}
}

func TestInconsistentTablesAreDamage(t *testing.T) {
	for _, table := range []partial.Table{
		{Size: []int{2, 2}, Done: 5},
		{Size: []int{0}},
		{Size: []int{-1}},
		{Done: 3, Cells: cells.Array{U8: []uint8{0, 1}}},
		{Done: 65, Bits: []uint64{1}},
	} {
		if _, err := decoded(encoded(t, &State{Tables: []*partial.Table{&table}})); !errors.Is(err, ErrDamaged) {
			t.Errorf("%+v: got %v", table, err)
		}
	}
}

func TestAnyDamageIsNoticed(t *testing.T) {
	whole := sample(t)
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		for _, data := range [][]byte{flipped, whole[:i]} {
			if _, err := decoded(data); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

// The checksum is mended, so that the fuzzer gets past it.
func FuzzDecode(f *testing.F) {
	f.Add(sample(f)[:len(sample(f))-sha256.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		data := withSum(body)
		s, err := decoded(data)
		if err == nil && !bytes.Equal(encoded(t, s), data) {
			t.Errorf("%+v does not encode to what it was read from", s)
		}
	})
}
