package discover

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/numeration"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// Bases are tried up to mostSmallBase, or up to mostBase for the losing positions of one heap that is divided.
const (
	mostSmallBase = 7
	mostBase      = 30
)

// Systems lists the numerations to try, the likeliest first. Two whose roots are powers
// of one number have the same automatic sets, so mostly only one of them is listed.
func (f *Finder) Systems(goal Goal) []numeration.System {
	if system, isForced := forcedBy(slices.Concat(f.Terms(), f.claimTerms)); isForced {
		return []numeration.System{system}
	}
	if f.Splits() {
		return []numeration.System{numeration.Base(2)}
	}
	systems := []numeration.System{numeration.Base(2), numeration.Rising(1, 1), numeration.Base(3)}
	isQuotient := func(term relation.Term) bool { return term.Opaque == nil && term.Operation == relation.Quotient }
	if !goal.All {
		systems = append(systems,
			numeration.Rising(2, 1), numeration.Rising(3, 1), numeration.Rising(4, 1), numeration.Rising(5, 1),
			numeration.Rising(2, 2), numeration.Rising(3, 2), numeration.Rising(3, 3), numeration.Rising(4, 2),
			numeration.Falling(4), numeration.Falling(5))
	}
	most := int64(mostSmallBase)
	if f.Game.Width == 1 && !goal.All && slices.ContainsFunc(f.Terms(), isQuotient) {
		most = mostBase
	}
	if f.Game.Width > 1 && goal.All && !slices.ContainsFunc(f.Terms(), isQuotient) {
		return systems
	}
	for base := int64(5); base <= most; base++ {
		if rootOf(base) == base {
			systems = append(systems, numeration.Base(base))
		}
	}
	return systems
}

// forcedBy is the numeration that some term needs, if any does.
func forcedBy(terms []relation.Term) (numeration.System, bool) {
	const largestRoot = 64
	for _, term := range terms {
		switch {
		case term.Operation == relation.IsPower && rootOf(term.Divisor) <= largestRoot:
			return numeration.Base(rootOf(term.Divisor)), true
		case term.Operation == relation.IsFibonacci:
			return numeration.Rising(1, 1), true
		case term.Operation >= relation.DigitSum && term.Operation <= relation.Valuation:
			return numeration.Base(term.Divisor), true
		case term.Operation >= relation.Xor && term.Operation <= relation.IsPower:
			return numeration.Base(2), true
		}
	}
	return numeration.System{}, false
}

// rootOf is the least number of which another is a power, among small ones.
func rootOf(number int64) int64 {
	const mostTried = 1 << 10
	for root := int64(2); root < min(number, mostTried); root++ {
		rest := number
		for rest%root == 0 {
			rest /= root
		}
		if rest == 1 {
			return root
		}
	}
	return number
}
