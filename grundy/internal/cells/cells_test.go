package cells_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

func TestArrayKeepsItsValuesAsItWidens(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	m := testkit.Meter(1)
	var a cells.Array
	var want []int
	for _, width := range []int{1, 2, 4} {
		want = append(want, make([]int, 50)...)
		testkit.Must(t, a.Resize(m, len(want)))
		for range 100 {
			i := random.IntN(len(want))
			want[i] = random.IntN(1 << min(8*width, 30))
			testkit.Must(t, a.Set(m, i, uint32(want[i])))
		}
		testkit.Equal(t, "values", testkit.Ints(&a), want)
		prefix := a.Prefix(7)
		testkit.Equal(t, "prefix", testkit.Ints(&prefix), want[:7])

		read := make([]int64, 2)
		a.Read(read, 5, 3, 1)
		testkit.Equal(t, "read", read, []int64{int64(want[5] - 1), int64(want[8] - 1)})
		if a.Width() != width || a.Largest() != slices.Max(want) || m.Held() != int64(width*len(want)) {
			t.Fatalf("got width %d, the largest value %d and %d bytes held", a.Width(), a.Largest(), m.Held())
		}
	}
	a.Release(m)
	if m.Held() != 0 {
		t.Errorf("%d bytes are still held", m.Held())
	}
}

func TestWidthIsTheLeastThatFits(t *testing.T) {
	for value, width := range map[uint32]int{255: 1, 256: 2, 65535: 2, 65536: 4} {
		a := cells.Array{U8: []uint8{0}}
		testkit.Must(t, a.Set(testkit.Meter(1), 0, value))
		if a.At(0) != value || a.Width() != width {
			t.Errorf("%d is stored as %d, in %d bytes", value, a.At(0), a.Width())
		}
	}
}

func TestArrayIsUnchangedBeyondTheMemory(t *testing.T) {
	m := meter.New(context.Background(), 20, 1)
	var a cells.Array
	testkit.Must(t, a.Resize(m, 10))
	if !meter.IsLimit(a.Resize(m, 21)) || !meter.IsLimit(a.Set(m, 0, 300)) {
		t.Error("more than 20 bytes were allowed")
	}
	if a.Len() != 10 || a.Width() != 1 {
		t.Errorf("the array has %d values of %d bytes", a.Len(), a.Width())
	}
}

func TestReserveSparesCopiesWhereMemoryIsAmple(t *testing.T) {
	m := meter.New(context.Background(), 1000, 1)
	a := cells.Array{}
	testkit.Must(t, a.Resize(m, 10))
	testkit.Must(t, a.Set(m, 9, 7))
	testkit.Must(t, a.Reserve(m, 100))
	testkit.Must(t, a.Reserve(m, 900))
	if a.Len() != 10 || a.At(9) != 7 || cap(a.U8) != 100 || m.Held() != 100 {
		t.Errorf("got %v with room for %d, and %d bytes held", a.U8, cap(a.U8), m.Held())
	}
}

var errStop = errors.New("stop")

// squares is a [cells.Filler] that fails at the index stop.
func squares[T cells.Cell](_ *meter.Meter, stop int, g []T, from int) (int, error) {
	for i := from; i < len(g); i++ {
		if i == stop {
			return i, errStop
		}
		if i*i > cells.Max[T]() {
			return i, nil
		}
		g[i] = T(i * i)
	}
	return len(g), nil
}

func TestExtendWidensAndKeepsWhatWasFinished(t *testing.T) {
	want := make([]int, 300)
	for i := range want {
		want[i] = i * i
	}
	m := testkit.Meter(1)
	var a cells.Array
	extend := func(n, stop int) error {
		return cells.Extend(m, &a, n, stop, squares[uint8], squares[uint16], squares[uint32])
	}
	if err := extend(300, 100); !errors.Is(err, errStop) {
		t.Fatalf("got %v", err)
	}
	testkit.Equal(t, "after an error", testkit.Ints(&a), want[:100])
	testkit.Must(t, extend(300, -1))
	testkit.Must(t, extend(5, -1))
	testkit.Equal(t, "at the end", testkit.Ints(&a), want)
}
