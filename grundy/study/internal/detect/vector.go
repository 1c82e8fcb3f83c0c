package detect

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
)

const (
	// A vector and its start lie within so small a part of the head.
	vectorDivisor = 5
	// mostVectorStep keeps the strips along the axes small.
	mostVectorStep = 48
)

// proposeVectorPeriod proposes the shortest vector along which the entries repeat away from the axes.
func proposeVectorPeriod(s *Sample, b *budget) ([]law.Law, error) {
	most := min(slices.Min(s.Sizes)/vectorDivisor, mostVectorStep)
	for length := int64(2); length <= 2*most; length++ {
		for across := max(1, length-most); across <= min(most, length-1); across++ {
			v := law.VectorPeriod{Step: [2]int64{across, length - across}}
			if !findStart(&v, s, most, b) {
				continue
			}
			if findStrips(&v, s, b) {
				return []law.Law{v}, nil
			}
			return nil, nil
		}
	}
	return nil, nil
}

// findStart sets From beyond all the positions that differ from the next along the vector, if those lie
// within so much of an axis.
func findStart(v *law.VectorPeriod, s *Sample, most int64, b *budget) bool {
	ahead := s.index(v.Step[:])
	for x := s.Sizes[0] - v.Step[0] - 1; x >= 0; x-- {
		for y := s.Sizes[1] - v.Step[1] - 1; y >= v.From[1] && x >= v.From[0]; y-- {
			i := x*s.Sizes[1] + y
			switch {
			case !b.spend(1):
				return false
			case s.Entries[i] == s.Entries[i+ahead]:
			case min(x, y) >= most:
				return false
			case x < y:
				v.From[0] = x + 1
			default:
				v.From[1] = y + 1
			}
		}
	}
	return true
}

// findStrips reports whether both repeat along their axes.
func findStrips(v *law.VectorPeriod, s *Sample, b *budget) bool {
	for across := range v.Strips {
		along := 1 - across
		sizes := make([]int64, 2)
		sizes[across] = v.From[across] + v.Step[across]
		sizes[along] = s.Sizes[along]
		repeat, ok := findRepeat(s.crop(sizes).hashes()[along], b)
		sizes[along] = repeat.Span()
		if !ok || sizes[0]*sizes[1] > mostTableEntries {
			return false
		}
		var repeats [2]law.Repeat
		repeats[along] = repeat
		repeats[across] = law.Repeat{Period: sizes[across]}
		v.Strips[across] = law.DoublyPeriodic{First: repeats[0], Second: repeats[1], Table: s.crop(sizes).Entries}
	}
	return true
}
