package simd

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/cells"
)

func randomCells[T cells.Cell](random *rand.Rand, n, below int) []T {
	g := make([]T, n+7)
	for i := range g {
		g[i] = T(random.IntN(below))
	}
	return g[random.IntN(8):][:n] // at any alignment
}

func twins[T cells.Cell](t *testing.T, random *rand.Rand, room int) {
	n := 1 + random.IntN(700)
	a, b, want := randomCells[T](random, n, room), randomCells[T](random, n, room), T(random.IntN(room))
	if got, twin := Hunt(a, b, want), huntPortable(a, b, want); got != twin {
		t.Fatalf("Hunt gives %d, its twin %d", got, twin)
	}
	probes := make([]Probe, random.IntN(45))
	for i := range probes {
		probes[i] = Probe{uint32(random.IntN(n)), uint32(random.IntN(room))}
	}
	got, twin := make([]byte, room+16), make([]byte, room+16)
	MarkBehind(got[8:], a, probes)
	if markBehindPortable(twin[8:], a, probes); !slices.Equal(got, twin) {
		t.Fatal("MarkBehind differs from its twin")
	}
}

func TestRoutinesAgreeWithTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		twins[uint8](t, random, 256)
		twins[uint16](t, random, 1024)
		g, probes, asked := randomCells[uint8](random, 200, 16), make([]Probe, random.IntN(40)), random.Uint64()
		for i := range probes {
			probes[i] = Probe{uint32(random.IntN(100)), uint32(random.IntN(16))}
		}
		if got, twin := Unanswered(g, 100, asked, probes), unansweredPortable(g, 100, asked, probes); got != twin {
			t.Fatalf("Unanswered gives %x, its twin %x", got, twin)
		}
		low, high := make([]uint64, 40+Slack), make([]uint64, 40+Slack)
		for i := range random.IntN(39) {
			low[i] = random.Uint64()
			high[i] = ^low[i] &^ uint64(min(random.IntN(20), 1)^1)
		}
		index, union := FirstGap([]*uint64{&low[0], &high[0]}, 1)
		if i, u := firstGapPortable([]*uint64{&low[0], &high[0]}, 1); index != i || union != u {
			t.Fatalf("FirstGap gives word %d, its twin %d", index, i)
		}
	}
}
