package detect

import (
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/shortest"
	"github.com/sprague/sprague/internal/integer"
)

const (
	// A period is taken for a linear form of the parameters, with factors and a constant up to these,
	mostPeriodFactor   = 4
	mostPeriodConstant = 4
	// if it is that in one of so many games of the head.
	periodShare     = 8
	mostPeriodForms = 3
	// mostResidues bounds the period of a table in its parameter.
	mostResidues = 4
)

// A member is a game of a family, with the period of its entries.
type member struct {
	parameters []int64
	period     int64
}

// periodLeaves gives the heap modulo each form of the parameters that is the period of many games.
func periodLeaves(s *Sample, b *budget) []shortest.Leaf {
	if s.Parameters == 0 || s.heaps() != 1 {
		return nil
	}
	var members []member
	through := make([]int64, len(s.Sizes))
	for more := true; more; more = advance(through[1:], s.Sizes[1:]) {
		line := s.line(through, 0)
		if p, ok := findPeriod(line.Entries, b); ok && p.Period > 1 {
			members = append(members, member{parameters: slices.Clone(through[1:]), period: p.Period})
		}
	}
	least := max(len(members)/periodShare, s.Parameters+2)
	var leaves []shortest.Leaf
	for range mostPeriodForms {
		factors, constant, fitted := likeliestPeriod(members, s.Parameters)
		if fitted < least {
			break
		}
		period := linearExpr(factors, constant)
		leaves = append(leaves,
			shortest.Leaf{Expr: apply("%", argument(0), period), Cost: 2},
			shortest.Leaf{Expr: period, Cost: 2, Bound: mostPeriodFactor * formula.Reach})
		members = slices.DeleteFunc(members, func(m member) bool { return dot(factors, m.parameters)+constant == m.period })
	}
	return leaves
}

// likeliestPeriod finds the form that gives the periods of most members, and counts those.
func likeliestPeriod(members []member, parameters int) (factors []int64, constant int64, fitted int) {
	tried := make([]int64, parameters)
	for advance(tried, slices.Repeat([]int64{mostPeriodFactor + 1}, parameters)) {
		if dot(tried, slices.Repeat([]int64{1}, parameters)) > mostPeriodFactor { // to stay within 64 bits
			continue
		}
		var counts [2*mostPeriodConstant + 1]int
		for _, m := range members {
			if rest := m.period - dot(tried, m.parameters); integer.Abs(rest) <= mostPeriodConstant {
				counts[rest+mostPeriodConstant]++
			}
		}
		if most := slices.Max(counts[:]); most > fitted {
			factors, fitted = slices.Clone(tried), most
			constant = int64(slices.Index(counts[:], most) - mostPeriodConstant)
		}
	}
	return factors, constant, fitted
}

// linearExpr is a form of the parameters of one heap, with a factor that is not 0.
func linearExpr(factors []int64, constant int64) *formula.Expr {
	var sum *formula.Expr
	for i, factor := range factors {
		term := argument(1 + i)
		if factor > 1 {
			term = apply("*", number(factor), term)
		}
		switch {
		case factor == 0:
		case sum == nil:
			sum = term
		default:
			sum = apply("+", sum, term)
		}
	}
	return plus(sum, constant)
}

// proposeByResidue proposes a law of any form for each residue of the one parameter, if games with the
// same residue have the same entries.
func proposeByResidue(s *Sample, b *budget) ([]law.Law, error) {
	if s.Parameters != 1 {
		return nil, nil
	}
	for modulus := int64(1); modulus <= mostResidues && b.spend(len(s.Entries)); modulus++ {
		classes, ok := s.byResidue(modulus)
		if !ok {
			continue
		}
		proposal := law.ByResidue{Heaps: s.heaps()}
		for _, class := range classes {
			found, err := explain(b.ctx, class, class)
			if found == nil || err != nil {
				return nil, err
			}
			proposal.Laws = append(proposal.Laws, found)
		}
		return []law.Law{proposal}, nil
	}
	return nil, nil
}

// byResidue merges the games whose parameter has the same residue, and reports whether they agree.
func (s *Sample) byResidue(modulus int64) ([]*Sample, bool) {
	heaps := s.heaps()
	var classes []*Sample
	for range modulus {
		class := NewSample(s.Sizes[:heaps], s.Outcomes)
		class.Brief = s.Brief
		classes = append(classes, class)
	}
	for position, entry := range s.inGame() {
		if !classes[position[heaps]%modulus].agree(position[:heaps], entry) {
			return nil, false
		}
	}
	for _, class := range classes {
		class.Trim()
		if slices.Max(class.Entries) == law.Outside {
			return nil, false
		}
	}
	return classes, true
}

// agree gives a position an entry, and reports whether it had no other.
func (s *Sample) agree(position []int64, entry int64) bool {
	i := s.index(position)
	earlier := s.Entries[i]
	s.Entries[i] = entry
	return earlier == law.Outside || earlier == entry
}
