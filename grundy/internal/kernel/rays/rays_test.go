package rays

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/internal/wavefront"
	"github.com/sprague/sprague/grundy/shape"
)

const band = wavefront.Height

// queenMoves are those of Wythoff's game.
func queenMoves() (s shape.Rays) {
	for _, v := range [][]int64{{1, 0}, {0, 1}, {1, 1}} {
		s.Rays = append(s.Rays, shape.Ray{First: v, Step: v})
	}
	return s
}

// plainOptions appends the indexes of the options of the position at an index.
func plainOptions(options []int, s shape.Rays, size []int, index int) []int {
	// fits is how often v can be taken after taking first.
	fits := func(first, v []int64) (times, firstOffset, offset int) {
		times = index
		stride := 1
		for c := len(size) - 1; c >= 0; c-- {
			left := index/stride%size[c] - int(first[c])
			if left < 0 {
				return -1, 0, 0
			}
			if v[c] > 0 {
				times = min(times, left/int(v[c]))
			}
			firstOffset += stride * int(first[c])
			offset += stride * int(v[c])
			stride *= size[c]
		}
		return times, firstOffset, offset
	}
	for _, ray := range s.Rays {
		times, first, step := fits(ray.First, ray.Step)
		for k := 0; k <= times; k++ {
			options = append(options, index-first-k*step)
		}
	}
	for _, v := range s.Jumps {
		times, first, _ := fits(v, v)
		if times >= 0 {
			options = append(options, index-first)
		}
	}
	return options
}

func plainValues(s shape.Rays, size []int, misere bool) []int {
	g := make([]int, int(kernel.Volume(size)))
	var options []int
	for i := range g {
		options = plainOptions(options[:0], s, size, i)
		for j, option := range options {
			options[j] = g[option]
		}
		g[i] = testkit.Mex(options)
		if misere && len(options) == 0 {
			g[i] = 1
		}
	}
	return g
}

func drawVector(random *rand.Rand, heaps, below int) []int64 {
	v := make([]int64, heaps)
	for slices.Max(v) == 0 {
		for c := range v {
			v[c] = random.Int64N(2) * random.Int64N(int64(below))
		}
	}
	return v
}

func drawMoves(random *rand.Rand, heaps int) (s shape.Rays) {
	for range random.IntN(4) {
		s.Rays = append(s.Rays, shape.Ray{First: drawVector(random, heaps, 4), Step: drawVector(random, heaps, 3)})
	}
	for range random.IntN(4) {
		s.Jumps = append(s.Jumps, drawVector(random, heaps, 6))
	}
	return s
}

// withMirrors adds the mirror image of each move on two heaps.
func withMirrors(s shape.Rays) shape.Rays {
	swapped := func(v []int64) []int64 { return []int64{v[1], v[0]} }
	for _, ray := range s.Rays {
		s.Rays = append(s.Rays, shape.Ray{First: swapped(ray.First), Step: swapped(ray.Step)})
	}
	for _, v := range s.Jumps {
		s.Jumps = append(s.Jumps, swapped(v))
	}
	return s
}

func drawSize(random *rand.Rand, heaps int) []int {
	longest := map[int]int{1: 600, 2: 80, 3: 14, 4: 7}[heaps]
	size := make([]int, heaps)
	for c := range size {
		size[c] = 1 + random.IntN(longest)
	}
	return size
}

func losersOf(l *Losers) []bool {
	loses := make([]bool, int(kernel.Volume(l.Size)))
	for row := range len(loses) / l.width {
		for _, column := range l.appendColumns(nil, row) {
			loses[row*l.width+column] = true
		}
	}
	return loses
}

// checkBox compares the values and the losing positions with the plain loop. Each
// takes over from the first half of an earlier table, which has another size.
func checkBox(t *testing.T, s shape.Rays, earlierSize, size []int, misere bool, workers int) (cells.Array, *Losers) {
	t.Helper()
	what := fmt.Sprintf("%v on %v after %v, misère %v", s, size, earlierSize, misere)
	want := plainValues(s, size, misere)
	m := testkit.Meter(workers)

	earlier := &partial.Table{Size: earlierSize}
	testkit.Must(t, Values(m, s, earlier, nil, misere))
	earlier.Done = int(kernel.Volume(earlierSize)) / 2
	values := &partial.Table{Size: size}
	testkit.Must(t, Values(m, s, values, []*partial.Table{earlier}, misere))
	testkit.Equal(t, "values of "+what, testkit.Ints(&values.Cells), want)

	earlier = &partial.Table{Size: earlierSize}
	_, err := Losing(m, s, earlier, nil, misere)
	testkit.Must(t, err)
	earlier.Done = int(kernel.Volume(earlierSize)) / 2
	losers, err := Losing(m, s, &partial.Table{Size: size}, []*partial.Table{earlier}, misere)
	testkit.Must(t, err)
	testkit.Equal(t, "losing positions of "+what, losersOf(losers), testkit.Zeros(want))
	return values.Cells, losers
}

func TestRandomMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		heaps := 1 + random.IntN(4)
		s := drawMoves(random, heaps)
		if heaps == 2 && random.IntN(2) == 0 {
			s = withMirrors(s)
		}
		checkBox(t, s, drawSize(random, heaps), drawSize(random, heaps), random.IntN(3) == 0, 1)
	}
}

func TestBandsOnTwoWorkers(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 8 {
		s := drawMoves(random, 2)
		if trial%2 == 0 {
			s = withMirrors(s)
		}
		size := []int{2*band + 1 + random.IntN(band), wavefront.WorkerColumns + random.IntN(band)}
		checkBox(t, s, drawSize(random, 2), size, trial%3 == 0, 2)
	}
}

func TestWideRowsWidenCellsAndListLosersOnTwoWorkers(t *testing.T) {
	values, losers := checkBox(t, queenMoves(), []int{40, 300}, []int{200, 400}, false, 2)
	if values.Width() != 2 || !losers.listed() {
		t.Errorf("cells have %d bytes; the losing positions are listed: %v", values.Width(), losers.listed())
	}
}

func TestNimNeedsTheWidestCells(t *testing.T) {
	want := make([]int, 1<<16+10)
	for heap := range want {
		want[heap] = heap
	}
	nim := shape.Rays{Rays: []shape.Ray{{First: []int64{1}, Step: []int64{1}}}}
	table := &partial.Table{Size: []int{len(want)}}
	testkit.Must(t, Values(testkit.Meter(1), nim, table, nil, false))
	testkit.Equal(t, "Nim", testkit.Ints(&table.Cells), want)
}

func TestCancelledWorkersReportOnlyFinalValues(t *testing.T) {
	size := []int{5 * band, wavefront.WorkerColumns}
	table := &partial.Table{Size: size}
	s := shape.Rays{Jumps: [][]int64{{1, 2}, {0, 3}, {2, 0}}}
	m := testkit.CancelledAt(1, 2)
	m.Final = &table.Done
	err := Values(m, s, table, nil, false)
	if !errors.Is(err, context.Canceled) || table.Done == 0 {
		t.Fatalf("got %v after %d positions", err, table.Done)
	}
	testkit.Equal(t, "values", testkit.Ints(&table.Cells)[:table.Done], plainValues(s, size, false)[:table.Done])
}

func TestImpossibleEarlierValueIsDamage(t *testing.T) {
	earlier := &partial.Table{Size: []int{1, 2}, Done: 2, Cells: cells.Array{U8: []uint8{0, 200}}}
	err := Values(testkit.Meter(1), queenMoves(), &partial.Table{Size: []int{4, 4}}, []*partial.Table{earlier}, false)
	if !errors.Is(err, checkpoint.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestNextFreeLineSkipsFullWords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	const count = 20000
	w := newWinningLines(lines{extent: []int{count}}, shape.Ray{})
	nextFree := count
	for line := count - 1; line >= 0; line-- {
		if random.IntN(5000) == 0 {
			nextFree = line
		} else {
			w.set.Add(line)
		}
		if w.nextFree(line) != nextFree {
			t.Fatalf("from line %d: got %d, want %d", line, w.nextFree(line), nextFree)
		}
	}
}

// vectorsOf lists the moves from the far corner of a box, in order and once each.
func vectorsOf(s shape.Rays, size []int) (vectors [][]int64) {
	corner := int(kernel.Volume(size)) - 1
	options := plainOptions(nil, s, size, corner)
	slices.Sort(options)
	for _, option := range slices.Compact(options) {
		v := make([]int64, len(size))
		rest := corner - option
		for c := len(size) - 1; c >= 0; c-- {
			v[c] = int64(rest % size[c])
			rest /= size[c]
		}
		vectors = append(vectors, v)
	}
	return vectors
}

func TestDecomposeKeepsTheVectors(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 300 {
		size := drawSize(random, 1+random.IntN(4))
		want := vectorsOf(drawMoves(random, len(size)), size)
		s, ok := Decompose(slices.Concat(want, want), size, len(want))
		if !ok || !slices.EqualFunc(vectorsOf(s, size), want, slices.Equal) {
			t.Fatalf("%v in %v: got %v, %v", want, size, s, ok)
		}
	}
}

func TestDecomposeFindsRaysWithinItsLimit(t *testing.T) {
	size := []int{30, 30}
	vectors := vectorsOf(queenMoves(), size)
	if s, ok := Decompose(vectors, size, 3); !ok || len(s.Rays) != 3 {
		t.Errorf("got %v, %v", s, ok)
	}
	if _, ok := Decompose(vectors, size, 2); ok {
		t.Error("two moves describe three rays")
	}
	for _, v := range [][]int64{{1, -1}, {0, 0}} {
		if _, ok := Decompose([][]int64{v}, size, 3); ok {
			t.Errorf("the vector %v is accepted", v)
		}
	}
}

func BenchmarkWythoff(b *testing.B) {
	s := queenMoves()
	size := []int{512, 512}
	testkit.Compare(b, "values",
		func(m *meter.Meter) error { return Values(m, s, &partial.Table{Size: size}, nil, false) },
		func() { plainValues(s, size, false) })
	testkit.Compare(b, "losing",
		func(m *meter.Meter) error {
			_, err := Losing(m, s, &partial.Table{Size: size}, nil, false)
			return err
		},
		func() { testkit.Zeros(plainValues(s, size, false)) })
}
