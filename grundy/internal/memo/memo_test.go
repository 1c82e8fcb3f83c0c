package memo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

// A plainMemo has the position and the code of each printed position.
type plainMemo map[string]plainEntry

type plainEntry struct {
	p    []int64
	code uint32
}

// setRandom gives codes to some positions, most of which have two coordinates.
func setRandom(t *testing.T, random *rand.Rand, m *meter.Meter, memo *Memo, want plainMemo, count int) {
	t.Helper()
	codes := uint32(1) << (4 + random.IntN(16))
	for range count {
		p := make([]int64, []int{0, 1, 2, 2, 2, 2, 3}[random.IntN(7)])
		for c := range p {
			p[c] = random.Int64N(60) - 2
		}
		ref, err := memo.Find(m, p)
		testkit.Must(t, err)
		if memo.Code(ref) != want[fmt.Sprint(p)].code {
			t.Fatalf("%v has the code %d, want %d", p, memo.Code(ref), want[fmt.Sprint(p)].code)
		}
		code := 1 + random.Uint32N(codes)
		testkit.Must(t, memo.Set(m, ref, code))
		want[fmt.Sprint(p)] = plainEntry{p: p, code: code}
	}
}

func checkMemo(t *testing.T, m *meter.Meter, memo *Memo, want plainMemo) {
	t.Helper()
	for _, entry := range want {
		ref, err := memo.Find(m, entry.p)
		testkit.Must(t, err)
		testkit.Equal(t, "position", memo.Position(ref, nil), entry.p)
		if memo.Code(ref) != entry.code || ref.InBox() != (memo.Index(entry.p) >= 0) {
			t.Fatalf("%v is at %d with the code %d, want the code %d", entry.p, ref, memo.Code(ref), entry.code)
		}
	}
}

func TestCodesOutlastGrowingBoxes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		m := testkit.Meter(1)
		var memo Memo
		want := plainMemo{}
		for range 4 {
			setRandom(t, random, m, &memo, want, 300)
			testkit.Must(t, memo.Reserve(m, []int64{1 + random.Int64N(50), 1 + random.Int64N(50)}))
			checkMemo(t, m, &memo, want)
		}
		memo.Release(m)
		if m.Held() != 0 {
			t.Fatalf("%d bytes are still held", m.Held())
		}
	}
}

func TestRestoreFromAListOrAnArray(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for count, listed := range map[int]bool{0: true, 15: true, 500: false} {
		m := testkit.Meter(1)
		var memo, restored Memo
		want := plainMemo{}
		testkit.Must(t, memo.Reserve(m, []int64{50, 50}))
		setRandom(t, random, m, &memo, want, count)
		saved := memo.Table("search")
		if listed != (saved.Cells.Len() == 0) {
			t.Errorf("%d codes are saved with %d cells", count, saved.Cells.Len())
		}
		if sound, err := restored.Restore(m, saved); !sound || err != nil {
			t.Fatalf("%d codes: got %v, %v", count, sound, err)
		}
		checkMemo(t, m, &restored, want)
	}
}

func TestRestoreWithoutRoomForTheBox(t *testing.T) {
	m := meter.New(context.Background(), 1e4, 1e9)
	var memo Memo
	saved := &partial.Table{Size: []int{1000, 1000}, List: []int64{7, 2, 3, 4}}
	if sound, err := memo.Restore(m, saved); !sound || err != nil || memo.Entries() != 1 {
		t.Fatalf("got %v, %v and %d entries", sound, err, memo.Entries())
	}
	checkMemo(t, m, &memo, plainMemo{"[3 4]": {p: []int64{3, 4}, code: 7}})
}

func TestUnsoundTablesAreNotRestored(t *testing.T) {
	for _, saved := range []partial.Table{
		{Size: []int{3}, Cells: cells.Array{U8: []uint8{1, 2}}},
		{List: []int64{1}},
		{List: []int64{1, 2, 5}},
		{List: []int64{1, -1}},
		{List: []int64{-1, 0}},
		{List: []int64{1 << 32, 0}},
	} {
		if sound, err := new(Memo).Restore(testkit.Meter(1), &saved); sound || err != nil {
			t.Errorf("%+v: got %v, %v", saved, sound, err)
		}
	}
}

func TestIndexesAgreeWithIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	memo := Memo{Size: []int64{4, 6, 5}}
	coordinates := make([][]int64, len(memo.Size))
	var want []int
	for range 500 {
		p := make([]int64, len(memo.Size))
		for c := range p {
			p[c] = random.Int64N(8) - 1
			coordinates[c] = append(coordinates[c], p[c])
		}
		want = append(want, memo.Index(p))
	}
	testkit.Equal(t, "places", memo.Indexes(coordinates, nil), want)
}

func TestHashTableStopsAtTheMemory(t *testing.T) {
	const memory = 10000
	m := meter.New(context.Background(), memory, 1e9)
	var memo Memo
	var err error
	for x := int64(0); err == nil && x < memory; x++ {
		_, err = memo.Find(m, []int64{x})
	}
	if !meter.IsLimit(err) {
		t.Errorf("got %v with %d entries", err, memo.Entries())
	}
}
