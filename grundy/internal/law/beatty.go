package law

import (
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/internal/integer"
)

// beattyLength counts the numbers in a slope, an offset and a gap.
const beattyLength = 6

// Beatty says that the losing positions of two heaps are, in either order,
//
//	A(k) = ⌊k·Slope + Offset⌋ and A(k) + k·GapStep + FirstGap, for k ≥ 0.
type Beatty struct {
	// Offset is a fraction or has the D of Slope. Its zero value stands for 0.
	Slope, Offset Quadratic
	// GapStep is positive, and FirstGap is from 0 to GapStep − 1.
	GapStep, FirstGap int64
	// Exceptions has the outcomes of the small positions, if some break the law.
	Exceptions Corner
}

// Wythoff is the law of Wythoff's game: the losing pairs are ⌊kφ⌋ and ⌊kφ⌋ + k
// (W. A. Wythoff, "A modification of the game of Nim", 1907).
func Wythoff() Beatty {
	return Beatty{Slope: Quadratic{U: 1, V: 1, D: 5, W: 2}, GapStep: 1}
}

// Kind is KindBeatty.
func (b Beatty) Kind() Kind { return KindBeatty }

// Length counts the law's own numbers and the exceptions.
func (b Beatty) Length() int { return beattyLength + len(b.Exceptions.Entries) }

// Fits reports whether Func stays within 64 bits up to formula.Reach.
func (b Beatty) Fits() bool {
	slope, _ := b.overOneDenominator()
	step := float64(b.GapStep)
	return sideFits(float64(slope.W)+float64(integer.Abs(slope.U))/step, float64(integer.Abs(slope.V))/step, slope.D)
}

// overOneDenominator gives the slope and the offset with the same W.
func (b Beatty) overOneDenominator() (slope, offset Quadratic) {
	offset = b.Offset
	offset.W = max(offset.W, 1)
	w := b.Slope.W / integer.GCD(b.Slope.W, offset.W) * offset.W
	expand := func(q Quadratic) Quadratic {
		factor := w / q.W
		return Quadratic{U: q.U * factor, V: q.V * factor, D: b.Slope.D, W: w}
	}
	return expand(b.Slope), expand(offset)
}

// Func is a function of two coordinates. The gap between them gives k, and the
// position loses if the smaller is A(k).
func (b Beatty) Func() formula.Func {
	slope, offset := b.overOneDenominator()
	smaller := apply("min", argument(0), argument(1))
	gap := apply("abs", apply("-", argument(0), argument(1)))
	k := quotient(gap, b.GapStep)
	// side is the sign of smaller + more − (k·Slope + Offset).
	side := func(more int64) *formula.Expr {
		rational := plusTimes(times(slope.W, smaller), -slope.U, k)
		rational = plus(rational, more*slope.W-offset.U)
		roots := plus(times(slope.V, k), offset.V)
		return apply("side", rational, roots, number(slope.D))
	}
	isFloor := apply("and", apply("<", side(0), number(1)), apply("<", number(0), side(1)))

	var f formula.Func
	if b.GapStep > 1 {
		noSuchGap := apply("!=", remainder(gap, b.GapStep), number(b.FirstGap))
		f = append(f, formula.Case{If: noSuchGap, Then: number(1)})
	}
	f = append(f, formula.Case{If: isFloor, Then: number(0)}, formula.Case{Then: number(1)})
	return b.Exceptions.before(f, 2)
}

// Sentence names the form.
func (b Beatty) Sentence(of Subject) string {
	return "The " + of.Members() + " are a pair of Beatty sequences."
}

// Symbols gives the pair.
func (b Beatty) Symbols(of Subject) string {
	k := of.unused("k")
	inside := b.Slope.Times(k)
	offset := b.Offset
	var shift int64
	switch {
	case offset.V == 0 && offset.U%max(offset.W, 1) == 0:
		shift = offset.U / max(offset.W, 1)
	case offset.Value() < 0:
		inside += fmt.Sprintf(" − %v", Quadratic{U: -offset.U, V: -offset.V, D: offset.D, W: offset.W}.bracketed())
	default:
		inside += " + " + offset.bracketed()
	}
	floor := "⌊" + inside + "⌋"
	lower := plusText(floor, shift)
	upper := plusText(plusTimesText(floor, b.GapStep, k), shift+b.FirstGap)
	heaps := strings.Join(of.Coordinates, ", ")
	regular := b
	regular.Exceptions = Corner{}
	return fmt.Sprintf("%s ⇔ {%s} = {%s, %s} for some %s ≥ 0", of.member(), heaps, lower, upper, k) +
		exceptionsText(of, b.Exceptions.pairsAgainst(regular.Func()), b.Exceptions.isSymmetric())
}
