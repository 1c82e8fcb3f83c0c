package heapsieve

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/internal/integer"
)

// option is the unknown that a span's bounds are of.
const option = relation.FirstTerm - 1

// A span is the seeker for a linear move whose options are adjacent heaps.
type span struct {
	lower, upper []bound
	to           *layer
}

// A bound says that form + divisor·option, or else form − divisor·option, is at least 0.
type bound struct {
	layers.Linear
	divisor int64
}

// optionRegion is the region of a move, with the option as its only variable. It is
// nil unless the options are adjacent.
func optionRegion(m relation.Move) relation.Region {
	miss := m.Option[0].Minus(relation.Unknown(option))
	variables := m.Variables()
	if len(variables) == 0 {
		return m.Region.And(miss, miss.Times(-1))
	}
	u := variables[0]
	sign := miss.Coefficient(u)
	if len(variables) > 1 || u == option || sign*sign != 1 {
		return nil
	}
	return m.Region.Substitute(u, miss.Without(u).Times(-sign))
}

func (s *sieve) spanMove(l *layer, written relation.Move, to int) *move {
	options := &span{to: s.layers[to]}
	var guard relation.Region
	for _, f := range optionRegion(written) {
		switch coefficient := f.Coefficient(option); {
		case coefficient > 0:
			options.lower = append(options.lower, bound{Linear: l.status.Compile(f), divisor: coefficient})
		case coefficient < 0:
			options.upper = append(options.upper, bound{Linear: l.status.Compile(f), divisor: -coefficient})
		default:
			guard = append(guard, f)
		}
	}
	return &move{seeker: options, span: options, guard: l.status.Union([]relation.Region{guard}), to: options.to}
}

func (s *span) bind() {
	for i := range s.lower {
		s.lower[i].Bind()
	}
	for i := range s.upper {
		s.upper[i].Bind()
	}
}

// at gives the least option and the largest. No option of a table is negative, or above its heap.
func (s *span) at(heap int) (least, most int) {
	low, high := int64(0), int64(heap)
	for i := range s.lower {
		low = max(low, -integer.FloorDivide(s.lower[i].At(heap), s.lower[i].divisor))
	}
	for i := range s.upper {
		high = min(high, integer.FloorDivide(s.upper[i].At(heap), s.upper[i].divisor))
	}
	return int(low), int(high)
}

func (*span) Sure(int, uint64) uint64 { return 0 }
func (*span) Steps() int64            { return 0 }
func (*span) Bytes() float64          { return 0 }

func (s *span) Reaches(heap int) bool {
	least, most := s.at(heap)
	return least <= most && s.to.losersUpTo(most) > s.to.losersUpTo(least-1)
}

// losersUpTo counts the losing heaps, up to one of the present word.
func (l *layer) losersUpTo(heap int) int {
	if heap < 0 {
		return 0
	}
	return l.before[heap>>6] + bits.OnesCount64(l.losing[heap>>6]&(math.MaxUint64>>(63-heap&63)))
}
