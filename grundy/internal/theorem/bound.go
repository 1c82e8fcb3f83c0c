package theorem

import (
	"slices"
	"strconv"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/repeat"
	"github.com/sprague/sprague/grundy/shape"
)

// A Bound is a theorem of this form: if the values of one heap repeat with period
// p from heap n₀ on, within the first Parts·(n₀+p) + Take heaps, they always do.
type Bound struct {
	Parts, Take int
	// Reason says why, in words that follow "Proved:".
	Reason string

	// The rest is 0 unless the rules are a relation. They then repeat from the heap From
	// on, p must be a multiple of Modulus, and each heap has a cell in so many Layers.
	From, Modulus, Layers int
}

// BoundFor returns the bound for a game that Game.Shaped gave, if there is one.
func BoundFor(g *game.Game) (Bound, bool) {
	switch s := g.Shape.(type) {
	case shape.Amounts:
		return subtractionBound(s), true
	case shape.TakeAndBreak:
		return guySmithBound(s), s.Repeat == 0 && !g.Misere
	}
	return Bound{}, false
}

// subtractionBound: a heap's options are among the Take heaps before it, so that
// many values in a row decide all that follow. The same goes for outcomes, and
// for misère play.
func subtractionBound(amounts shape.Amounts) Bound {
	take := 1
	if len(amounts) > 0 {
		take = int(min(amounts[len(amounts)-1], game.MostSize/2))
	}
	most := strconv.Itoa(take)
	reason := most + " values in a row repeat, and no move takes more than " + most
	if take == 1 {
		reason = "a value repeats, and no move takes more than 1"
	}
	return Bound{Parts: 1, Take: take, Reason: reason}
}

// guySmithBound is the periodicity theorem of R. K. Guy and C. A. B. Smith ("The
// G-values of various games", 1956). Beyond the bound, any move leaves a heap so
// large that it can lose or gain p. Parts is the most heaps that a move leaves,
// but at least 2, and n₀ counts as at least 1. If equal heaps are forbidden, Parts
// is 3, to leave room to step round them.
func guySmithBound(code shape.TakeAndBreak) Bound {
	b := Bound{Parts: 2, Take: len(code.Digits) - 1, Reason: "Guy and Smith's periodicity theorem"}
	if code.Unequal || slices.Max(code.Digits) >= game.LeavesThree {
		b.Parts = 3
	}
	return b
}

// Splits reports whether moves may split a heap. Outcomes alone then prove nothing.
func (b Bound) Splits() bool { return b.Parts > 1 }

// Needs is the number of heaps that prove a period.
func (b Bound) Needs(p Period) int {
	start := int(p.Preperiod)
	if b.Splits() {
		start = max(start, 1)
	}
	return max(b.Parts*(start+int(p.Length))+b.Take, b.From+int(p.Length))
}

// Test looks for a proof in the entries of heaps 0, 1, …. Failing that, the
// period is a hint of what may be proved next, or has Length 0.
func (b Bound) Test(entries *cells.Array) (p Period, proved bool) {
	if b.Layers > 0 {
		return b.testLayers(entries)
	}
	n := entries.Len()
	if n <= b.Take {
		return Period{}, false
	}
	p, repeats := b.Repeat(entries, n-(n-b.Take)/b.Parts)
	return p, repeats && n >= b.Needs(p)
}

// Repeat finds the least period that holds over the last window entries.
func (b Bound) Repeat(entries *cells.Array, window int) (p Period, found bool) {
	var length, start int
	switch entries.Width() {
	case 1:
		length, start, found = repeat.Find(entries.U8, window)
	case 2:
		length, start, found = repeat.Find(entries.U16, window)
	default:
		length, start, found = repeat.Find(entries.U32, window)
	}
	return Period{Length: int64(length), Preperiod: int64(start), Reason: b.Reason}, found
}
