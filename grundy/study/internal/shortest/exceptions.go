package shortest

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
)

const (
	mostExceptions = 6
	// exceptionCost is less than that of a case which singles out a position.
	exceptionCost = 3
	// Exceptions may stand for one in so many of the points.
	exceptionShare = 50
	// mostProjected bounds the arguments, of which every subset is tried.
	mostProjected = 6
)

func (s *search) mostFailures() int { return max(mostExceptions, len(s.Points)/exceptionShare) }

// exceptions names some points by as few of their arguments as will do.
func (s *search) exceptions(failures []int) ([]law.Exception, bool) {
	if len(failures) == 0 {
		return nil, true
	}
	if len(failures) > s.mostFailures() || len(s.Early) > mostProjected {
		return nil, false
	}
	for named := 1; named <= len(s.Early); named++ {
		for subset := range uint(1) << len(s.Early) {
			if bits.OnesCount(subset) != named {
				continue
			}
			if exceptions, ok := s.namedBy(subset, failures); ok {
				return exceptions, true
			}
		}
	}
	return nil, false
}

// namedBy reports false unless the arguments in a subset have few and early values at the failures, and
// decide the entry wherever they have those.
func (s *search) namedBy(subset uint, failures []int) ([]law.Exception, bool) {
	var all []law.Exception
	for _, i := range slices.Sorted(slices.Values(failures)) {
		p := s.Points[i]
		if slices.ContainsFunc(all, func(e law.Exception) bool { return matches(e, p) }) {
			continue
		}
		e := law.Exception{At: slices.Clone(p.Args), Entry: p.Entry}
		for c, x := range p.Args {
			if subset>>c&1 == 0 {
				e.At[c] = law.Any
			} else if x > s.Early[c] {
				return nil, false
			}
		}
		contradicts := func(other Point) bool { return other.Entry != e.Entry && matches(e, other) }
		if len(all) == mostExceptions || !s.Spend(len(s.Points)) || slices.ContainsFunc(s.Points, contradicts) {
			return nil, false
		}
		all = append(all, e)
	}
	return all, true
}

func matches(e law.Exception, p Point) bool {
	return slices.EqualFunc(e.At, p.Args, func(x, y int64) bool { return x == law.Any || x == y })
}

// nearly lists the cheapest formulas of one term or one atom that fail at a few probes only.
func (b *bank) nearly(atoms []atom) []cases {
	const mostWrong, mostTried = 4, 3
	var all []cases
	consider := func(right mask, c cases) {
		wrong := b.all.without(right).size()
		if wrong > 0 && wrong <= mostWrong && len(all) < mostTried && b.Early != nil {
			all = append(all, c)
		}
	}
	if !b.Outcomes {
		for _, p := range b.pieces() {
			consider(p.agrees, cases{{value: p.term}})
		}
		return all
	}
	losses := b.having(0)
	for i := range atoms {
		right := b.all.without(losses.without(atoms[i].holds)).without(atoms[i].holds.without(losses))
		if b.all.without(right).size() <= mostWrong {
			consider(right, cases{{atoms: atoms[i : i+1], value: b.constant(0)}, {value: b.constant(1)}})
		}
	}
	return all
}
