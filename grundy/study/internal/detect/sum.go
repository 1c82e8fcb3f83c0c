package detect

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/internal/integer"
)

// A combination makes the value of a position from those of its coordinates.
type combination struct {
	isProduct bool
	identity  int64
	apply     func(x, y int64) int64
}

func nimSum() combination { return combination{apply: func(x, y int64) int64 { return x ^ y }} }

func nimProduct() combination {
	multiply := func(x, y int64) int64 { return int64(integer.NimProduct(uint64(x), uint64(y))) }
	return combination{isProduct: true, identity: 1, apply: multiply}
}

// pivot finds a position whose value is the identity. It is nil unless every value is then
// the combination of those on the lines through that position.
func (c combination) pivot(s *Sample) []int64 {
	var pivot []int64
	for position, entry := range s.inGame() {
		if entry == c.identity {
			pivot = slices.Clone(position)
			break
		}
	}
	if pivot == nil || s.Parameters > 0 {
		return nil
	}
	onLine := slices.Clone(pivot)
	for position, entry := range s.inGame() {
		value := c.identity
		for axis, x := range position {
			onLine[axis] = x
			part := s.Entries[s.index(onLine)]
			onLine[axis] = pivot[axis]
			if part == law.Outside {
				return nil
			}
			value = c.apply(value, part)
		}
		if value != entry {
			return nil
		}
	}
	return pivot
}

// IsSum reports whether each value of a sample is the xor of one for each coordinate.
func IsSum(s *Sample) bool {
	return len(s.Sizes) > 1 && !s.Outcomes && slices.Max(s.Entries) > 0 && nimSum().pivot(s) != nil
}

// proposeSums proposes a sum or a nim product of the laws of the coordinates. Those are found
// on longer lines than the sample has, if there is an oracle.
func proposeSums(s *Sample, b *budget) ([]law.Law, error) {
	for _, c := range []combination{nimSum(), nimProduct()} {
		if !b.spend(len(s.Entries)) {
			break
		}
		pivot := c.pivot(s)
		if pivot == nil {
			continue
		}
		proposal := law.Sum{IsProduct: c.isProduct}
		for axis := range s.Sizes {
			part, err := lawAlong(s, pivot, axis, b)
			if part == nil || err != nil {
				return nil, err
			}
			proposal.Parts = append(proposal.Parts, part)
		}
		return []law.Law{proposal}, nil
	}
	return nil, nil
}

func lawAlong(s *Sample, through []int64, axis int, b *budget) (law.Law, error) {
	short := s.line(through, axis)
	if s.Beyond != nil {
		const longEnough = 8 // times the head's line, so that its own head is no shorter
		long := s.Beyond.Line(through, axis)
		if long != nil && long.Sizes[0] >= longEnough*short.Sizes[0] {
			return Find(b.ctx, long)
		}
	}
	return explain(b.ctx, short, short)
}
