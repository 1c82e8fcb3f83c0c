package lines

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/internal/integer"
)

// reachesLoser looks at the options from one column.
func (s *sieve) reachesLoser(k *striker, column int) bool {
	if column < k.guard.From || column >= k.guard.To {
		return false
	}
	if !k.guard.IsInterval() && !k.guard.Passes(column) {
		return false
	}
	least, most := k.acrossAt(column)
	for i := least; i <= most; i++ {
		s.work += askingWork
		var e int32
		if k.index != nil {
			if e = k.index.first(k.line(column, i)); e == 0 {
				continue
			}
		}
		w, found := k.window(column, i)
		if found && s.hasLoser(k, w, e) {
			return true
		}
	}
	return false
}

// hasLoser looks in a window, whose line has its latest losing position at the entry e.
func (s *sieve) hasLoser(k *striker, w window, e int32) bool {
	if k.index == nil {
		return s.loses(w.near/s.layers, k.to)
	}
	for ; e != 0; e = k.index.entries[e-1].next {
		cell := k.index.entries[e-1].position*s.layers + k.to
		if cell <= w.near {
			return cell >= w.far
		}
		s.work++
	}
	return false
}

// A glance spares most of the asking about a run. It keeps one losing position of
// each line, and strikes in one quick pass the columns whose windows have that.
type glance struct {
	*pencil
	// keepsLatest is for a run that starts near its position. Another keeps the first.
	keepsLatest bool
	// places has how many steps along its line each lies, or nowhere.
	places []int32

	// Of the present row: the columns whose lines exist, and what is demanded of a place.
	columns              interval
	firstLine, lineSlope int
	least, most          int64
	near, far            placeTest
}

// nowhere lies before every window.
const nowhere = -1

// newGlance is nil unless the line and the bounds of a run are affine along a row, with at
// most one bound at each end that changes along it.
func newGlance(f *finder, g *grid) *glance {
	if f.isCone() || !f.key.IsAffine() || !f.pivot.IsAffine() || g.size[f.pencil.pivot] > math.MaxInt32 {
		return nil
	}
	if f.pencil.pivotStep > 1 && f.pivot.Slope != 0 {
		return nil
	}
	isSimple := func(bounds []bound, sign int64) bool {
		changing := 0
		for _, b := range bounds {
			if !b.form.IsAffine() {
				return false
			}
			if b.form.Slope+sign*b.divisor*f.pivot.Slope != 0 {
				changing++
			}
		}
		return changing <= 1
	}
	if !isSimple(f.steps.lower, 1) || !isSimple(f.steps.upper, -1) {
		return nil
	}
	places := slices.Repeat([]int32{nowhere}, int(f.pencil.count))
	return &glance{pencil: f.pencil, keepsLatest: translation(f.base) != nil, places: places}
}

func (g *glance) add(q []int64) {
	place := &g.places[g.through(q)]
	if g.keepsLatest || *place == nowhere {
		*place = int32(q[g.pivot] / g.pivotStep)
	}
}

// A placeTest demands that base + slope·column + times·place is at least 0.
type placeTest struct{ base, slope, times int64 }

// placeTests turns the bounds at one end into those on the place of an option. With sign
// 1 they are lower bounds of j, and give the most that the place may be; with −1, the least, negated.
func (g *glance) placeTests(f *finder, bounds []bound, sign int64) (most int64, changing placeTest) {
	most = math.MaxInt32
	basePlace := integer.FloorDivide(f.pivot.Base, g.pivotStep)
	for i := range bounds {
		times := sign * bounds[i].divisor // j is the place of the base less that of the option
		form := &bounds[i].form
		test := placeTest{base: form.Base + times*basePlace, slope: form.Slope + times*f.pivot.Slope, times: -times}
		if test.slope == 0 {
			most = min(most, integer.FloorDivide(test.base, bounds[i].divisor))
		} else {
			changing = test
		}
	}
	return most, changing
}

// bind starts on the present row.
func (g *glance) bind(f *finder) {
	g.most, g.near = g.placeTests(f, f.steps.lower, 1)
	g.least, g.far = g.placeTests(f, f.steps.upper, -1)
	g.least = max(-g.least, 0)
	g.firstLine = f.line(0, 0)
	g.lineSlope = f.line(1, 0) - g.firstLine
	// Where the window has options, their line exists.
	from, to := layers.Clip(f.guard.From, f.guard.To, int64(g.firstLine), int64(g.lineSlope))
	from, to = layers.Clip(from, to, int64(len(g.places)-1-g.firstLine), int64(-g.lineSlope))
	g.columns = interval{from: from, to: max(to, 0)}
}

// reached gives those of some columns of a word whose windows have the position of their line.
func (g *glance) reached(word int, columns uint64) uint64 {
	columns &= layers.Between(g.columns.from-word<<6, g.columns.to-word<<6)
	if columns == 0 || g.least > g.most {
		return 0
	}
	start := word<<6 + bits.TrailingZeros64(columns)
	end := word<<6 + bits.Len64(columns)
	line := g.firstLine + g.lineSlope*end
	var misses uint64
	if g.near == (placeTest{}) && g.far == (placeTest{}) {
		misses = missesOf(g.places, line, g.lineSlope, end-start, g.least, g.most)
		return columns &^ (misses << (start & 63))
	}
	nearSlack := g.near.base + g.near.slope*int64(end)
	farSlack := g.far.base + g.far.slope*int64(end)
	for range end - start { // from the last column down, so that each bit is shifted in
		line -= g.lineSlope
		nearSlack -= g.near.slope
		farSlack -= g.far.slope
		place := int64(g.places[line])
		slacks := (g.most - place) | (place - g.least) | (nearSlack + g.near.times*place) | (farSlack + g.far.times*place)
		misses = misses<<1 | uint64(slacks)>>63
	}
	return columns &^ (misses << (start & 63))
}

// missesOf is the loop of reached, where no bound changes along the row.
func missesOf(places []int32, line, slope, count int, least, most int64) (misses uint64) {
	for range count {
		line -= slope
		place := int64(places[line])
		misses = misses<<1 | uint64((most-place)|(place-least))>>63
	}
	return misses
}
