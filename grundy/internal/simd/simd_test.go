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
}

func markTwins(t *testing.T, random *rand.Rand) {
	const stride = Tile + 8 // which leaves a gap that must stay as it is
	words := 1 + random.IntN(5)
	codes, parts := randomCells[uint32](random, 300, 256), make([]Part, random.IntN(45))
	for i := range parts {
		parts[i] = Part{uint32(random.IntN(200)), uint32(random.IntN(256))}
	}
	got := slices.Repeat([]uint32{7}, stride*(words+1))
	twin := slices.Clone(got)
	Mark(got, stride, words, codes, 200, parts)
	if markPortable(twin, stride, words, codes, 200, parts); !slices.Equal(got[:stride*words], twin[:stride*words]) {
		t.Fatal("Mark differs from its twin")
	}
}

func strikeTwins(t *testing.T, random *rand.Rand) {
	planes, probes := make([]uint64, 40), make([]Probe, random.IntN(40))
	for i := range planes {
		planes[i] = random.Uint64() & random.Uint64() & random.Uint64()
	}
	for i := range probes {
		probes[i] = NewProbe(random.IntN(2000) - 640)
	}
	got := Lanes{random.Uint64(), 0, random.Uint64(), ^uint64(0)}
	twin := got
	Strike(&got, planes, 640, probes)
	if strikePortable(&twin, planes, 640, probes); got != twin {
		t.Fatalf("Strike gives %x, its twin %x", got, twin)
	}
}

func TestRoutinesAgreeWithTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		twins[uint8](t, random, 256)
		twins[uint16](t, random, 1024)
		markTwins(t, random)
		strikeTwins(t, random)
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
