package theorem

import (
	"fmt"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/linear"
	"github.com/sprague/sprague/internal/integer"
)

// windowShare is the part of a table that must be found again earlier, for its period to be tried.
const windowShare = 4

// BoundOfLayers returns the bound for a relation of one heap, if it has one.
//
// Beyond its horizon, the entries of a heap in all states are decided by those of the
// Take heaps before it, and by the heap modulo that of the rules. So once such a window
// comes again, a multiple of the modulus later, all that follows comes again too.
//
// If heaps are broken, Guy and Smith's argument holds for such a multiple: it matches the
// moves of two heaps a period apart, which beyond the horizon have the same codes.
func BoundOfLayers(s *layers.System, misere bool) (Bound, bool) {
	horizon, ok := s.Horizon()
	if !ok {
		return Bound{}, false
	}
	b := Bound{Parts: 1, Take: int(horizon.Take)}
	b.Reason = fmt.Sprintf("a window of %s repeats, and no move looks further back", heapsText(b.Take))
	for _, code := range horizon.Codes {
		if code.Repeat > 0 || misere {
			return Bound{}, false
		}
		other := guySmithBound(code)
		b = Bound{Parts: max(b.Parts, other.Parts), Take: max(b.Take, other.Take), Reason: other.Reason}
	}
	b.From = int(horizon.From)
	b.Modulus = int(horizon.Modulus)
	b.Layers = len(s.Layers)
	if b.Modulus > 1 {
		b.Reason += fmt.Sprintf(", under rules that repeat every %d heaps", b.Modulus)
	}
	return b, true
}

func heapsText(count int) string {
	if count == 1 {
		return "1 heap"
	}
	return fmt.Sprintf("%d heaps", count)
}

// testLayers is Test for the cells of all layers. The period that it proves need not be the least.
func (b Bound) testLayers(entries *cells.Array) (p Period, proved bool) {
	heaps := entries.Len() / b.Layers
	window := max(b.Take, heaps/windowShare)
	if heaps <= window {
		return Period{}, false
	}
	inCells, repeats := b.Repeat(entries, window*b.Layers)
	if inCells.Length == 0 {
		return Period{}, false
	}
	layers := int64(b.Layers)
	length := inCells.Length / integer.GCD(inCells.Length, layers)
	p = Period{Preperiod: (inCells.Preperiod + layers - 1) / layers, Reason: b.Reason}
	p.Length = linear.LCM(length, int64(b.Modulus))
	return p, repeats && heaps >= b.Needs(p)
}

// Least is the least period of some entries, and then the least preperiod. They must
// have the period p for ever, and show it at least once.
func Least(entries *cells.Array, p Period) Period {
	start := int(p.Preperiod)
	length := int(p.Length)
	hasPeriod := func(shift int) bool {
		for i := start; i+shift < start+length; i++ {
			if entries.At(i) != entries.At(i+shift) {
				return false
			}
		}
		return true
	}
	for _, prime := range integer.PrimeFactors(int64(length)) {
		if hasPeriod(length / int(prime)) {
			length /= int(prime)
		}
	}
	for start > 0 && entries.At(start-1) == entries.At(start-1+length) {
		start--
	}
	return Period{Length: int64(length), Preperiod: int64(start), Reason: p.Reason}
}
