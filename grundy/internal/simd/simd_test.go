package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
)

func randomCells[T cells.Cell](random *rand.Rand, n, below int) []T {
	g := make([]T, n+7)
	for i := range g {
		g[i] = T(random.IntN(below))
	}
	return g[random.IntN(8):][:n] // at any alignment
}

func huntTwins[T cells.Cell](t *testing.T, random *rand.Rand, room int) {
	n := 1 + random.IntN(700)
	a := randomCells[T](random, n, room)
	b := randomCells[T](random, n, room)
	want := T(random.IntN(room))
	got := Hunt(a, b, want)
	twin := huntPortable(a, b, want)
	if got != twin {
		t.Fatalf("Hunt gives %d, its twin %d", got, twin)
	}
}

func markTwins(t *testing.T, random *rand.Rand) {
	const stride = Tile + 8 // which leaves a gap that must stay as it is
	words := 1 + random.IntN(5)
	codes := randomCells[uint32](random, 300, 256)
	parts := make([]Part, random.IntN(45))
	for i := range parts {
		parts[i] = Part{Size: random.Uint32N(200), Code: random.Uint32N(256)}
	}
	got := slices.Repeat([]uint32{7}, stride*(words+1))
	twin := slices.Clone(got)
	Mark(got, stride, words, codes, 200, parts)
	markPortable(twin, stride, words, codes, 200, parts)
	if !slices.Equal(got[:stride*words], twin[:stride*words]) {
		t.Fatal("Mark differs from its twin")
	}
}

func strikeTwins(t *testing.T, random *rand.Rand) {
	planes := make(bitset.Set, 40)
	probes := &Probes{}
	for i := range planes {
		planes[i] = random.Uint64() & random.Uint64() & random.Uint64() & random.Uint64()
	}
	got := Lanes{random.Uint64(), 0, random.Uint64(), ^uint64(0)}
	twin, want := got, got
	for range random.IntN(100) {
		distance := random.IntN(2000) - 640
		probes.Add(distance)
		for j := range Block {
			if planes.Has(640 + j + distance) {
				want[j/64] &^= 1 << (j % 64)
			}
		}
	}
	Strike(&got, planes, 640, probes)
	strikePortable(&twin, planes, 640, probes)
	if got != want || twin != want {
		t.Fatalf("Strike gives %x, its twin %x, want %x", got, twin, want)
	}
}

func classifyTwins[T cells.Cell](t *testing.T, random *rand.Rand) {
	block := randomCells[T](random, Block-random.IntN(2)*random.IntN(Block), 1+random.IntN(256))
	got := slices.Repeat([]Lanes{{1, 2, 3, 4}}, random.IntN(300))
	twin := slices.Clone(got)
	if Classify(got, block) != classifyPortable(twin, block) || !slices.Equal(got, twin) {
		t.Fatal("Classify differs from its twin")
	}
}

func chainTwins(t *testing.T, random *rand.Rand) {
	reach := 1 + random.IntN(Reach)
	var effects Effects
	for code := range effects {
		for range 8 {
			effects[code][1+random.IntN(reach)] |= 1 << random.IntN(64)
		}
	}
	var got Pending
	for j := range got {
		got[j] = 1<<random.IntN(65) - 1
	}
	twin := got
	var codes, twinCodes [Tile]uint32
	Chain(&codes, &got, &effects, reach)
	chainPortable(&twinCodes, &twin, &effects, reach)
	if codes != twinCodes || !slices.Equal(got[Tile:], twin[Tile:]) {
		t.Fatal("Chain differs from its twin")
	}
}

func spreadTwins(t *testing.T, random *rand.Rand) {
	var got Pending
	for j := range got {
		got[j] = random.Uint64()
	}
	twin := got
	low := (*[Tile]uint32)(randomCells[uint32](random, Tile, math.MaxInt32))
	high := (*[Tile]uint32)(randomCells[uint32](random, Tile, math.MaxInt32))
	offset := random.IntN(Reach)
	Spread(&got, offset, low, high)
	spreadPortable((*[Tile]uint64)(twin[offset:]), low, high)
	if got != twin {
		t.Fatal("Spread differs from its twin")
	}
}

func pairsTwins[T cells.Cell](t *testing.T, random *rand.Rand, below int) {
	n := random.IntN(1 << random.IntN(14))
	a := randomCells[T](random, n, 1+random.IntN(below))
	b := randomCells[T](random, n, 1+random.IntN(below))
	room := 1 + random.IntN(below)
	got := randomCells[uint8](random, max(below, Page), 2)
	twin := slices.Clone(got)
	MarkPairs(got, room, a, b, new(Sieve))
	markPairsPortable(twin, a, b)
	if !slices.Equal(got[:room], twin[:room]) {
		t.Fatal("MarkPairs differs from its twin")
	}
}

func gapTwins(t *testing.T, random *rand.Rand) {
	// Two sets fill each other's gaps in all the words before the wanted one.
	low := make([]uint64, 40+Slack)
	high := make([]uint64, 40+Slack)
	want := random.IntN(40)
	for i := range want + 1 {
		low[i] = random.Uint64()
		high[i] = ^low[i]
	}
	gap := uint64(1) << random.IntN(64)
	low[want] &^= gap
	high[want] &^= gap
	for _, find := range []func([]*uint64, int) (int, uint64){FirstGap, firstGapPortable} {
		index, union := find([]*uint64{&low[0], &high[0]}, random.IntN(want+1))
		if index != want || union != ^gap {
			t.Fatalf("got word %d with the union %x, want %d with %x", index, union, want, ^gap)
		}
	}
}

func TestRoutinesAgreeWithTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		huntTwins[uint8](t, random, 256)
		huntTwins[uint16](t, random, 1024)
		huntTwins[uint32](t, random, 1024)
		markTwins(t, random)
		strikeTwins(t, random)
		classifyTwins[uint8](t, random)
		classifyTwins[uint16](t, random)
		chainTwins(t, random)
		spreadTwins(t, random)
		pairsTwins[uint8](t, random, 256)
		pairsTwins[uint16](t, random, mostPages*Page)
		gapTwins(t, random)
	}
}
