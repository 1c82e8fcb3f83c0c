package detect

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/internal/integer"
)

const (
	// mostClasses ends a search that keeps splitting: its law would be unreadable.
	mostClasses = 300
	// A class needs so many members along each coordinate, or chance could
	// explain it. Two coordinates give the square of that many.
	leastMembersOfOne = 16
	leastMembersOfTwo = 6
	// mostSlope bounds a relation's slope for each unit of the position. A steeper
	// one soon outgrows 64 bits, and would hide a relation that does not.
	mostSlope = 4
	// firstRegular is the q from which a relation of one coordinate must hold.
	// Smaller ones go into the initial values if they fail.
	firstRegular = 2
)

// proposeDigits proposes, for each base, relations that cover every position.
// Powers of a smaller base are left out, since they give the same laws.
func proposeDigits(s *Sample, b *budget) ([]law.Law, error) {
	search := newDigitSearch(s, b)
	var proposals []law.Law
	for _, base := range []int64{2, 3, 5, 6, 7, 10} {
		relations, ok := search.cover(base)
		if !ok || !fits64Bits(s, relations) {
			continue
		}
		var side int64
		for _, r := range relations {
			side = max(side, validFrom(s, r))
		}
		proposals = append(proposals, law.Digits{Base: base, Relations: relations, Initial: s.corner(side)})
	}
	return proposals, nil
}

// A digitSearch looks for relations in a sample of one or two coordinates.
type digitSearch struct {
	sample       *Sample
	budget       *budget
	leastMembers int64
	// A relation is fitted to the member at anchor and its next along each
	// coordinate, and tested on those from first on.
	anchor, first []int64
	// neighbours are the classes q + 1 and q − 1, which relations may also use.
	neighbours []law.Class
}

func newDigitSearch(s *Sample, b *budget) *digitSearch {
	if len(s.Sizes) == 1 {
		return &digitSearch{
			sample:       s,
			budget:       b,
			leastMembers: leastMembersOfOne,
			anchor:       []int64{firstRegular},
			first:        []int64{firstRegular},
			neighbours:   []law.Class{{Modulus: 1, Residue: []int64{1}}, {Modulus: 1, Residue: []int64{-1}}},
		}
	}
	return &digitSearch{
		sample:       s,
		budget:       b,
		leastMembers: leastMembersOfTwo,
		anchor:       []int64{2, 1}, // off the axes and the diagonal, where games are least regular
		first:        []int64{0, 1}, // all but q = 0
	}
}

// cover starts from the class of all positions, and splits each class by its
// next digit until every part is related to a coarser class.
func (d *digitSearch) cover(base int64) ([]law.Relation, bool) {
	var relations []law.Relation
	unexplained := []law.Class{{Modulus: 1, Residue: make([]int64, len(d.sample.Sizes))}}
	for i := 0; i < len(unexplained); i++ {
		parent := unexplained[i]
		if slices.Min(d.sample.Sizes)/(parent.Modulus*base) < d.leastMembers {
			return nil, false
		}
		finer := func(c law.Class) bool { return c.Modulus > parent.Modulus }
		sources := append(slices.DeleteFunc(slices.Clone(unexplained), finer), d.neighbours...)
		for _, class := range splitByDigit(parent, base) {
			if len(unexplained)+len(relations) > mostClasses || !d.budget.spend(1) {
				return nil, false
			}
			if r, ok := d.relate(class, sources); ok {
				relations = append(relations, r)
			} else {
				unexplained = append(unexplained, class)
			}
		}
	}
	return relations, true
}

// splitByDigit lists the parts of a class, the first coordinate running fastest.
func splitByDigit(parent law.Class, base int64) []law.Class {
	parts := []law.Class{{Modulus: parent.Modulus * base, Residue: parent.Residue}}
	for coordinate := range parent.Residue {
		var finer []law.Class
		for digit := range base {
			for _, part := range parts {
				part.Residue = slices.Clone(part.Residue)
				part.Residue[coordinate] += digit * parent.Modulus
				finer = append(finer, part)
			}
		}
		parts = finer
	}
	return parts
}

// relate finds the simplest relation that gives a class from one of the sources.
func (d *digitSearch) relate(class law.Class, sources []law.Class) (law.Relation, bool) {
	r := law.Relation{Class: class, From: sources[0], Slope: make([]int64, len(class.Residue))}
	members := d.newMembers(class)
	if d.fit(&r, members) { // the factor 0 needs no source
		return r, true
	}
	// Complements and the small bases are the factors that games are known to have.
	for _, factor := range []int64{1, -1, 2, 3, 4, 5, 10} {
		for _, from := range sources {
			if factor*from.Modulus > class.Modulus { // values would outgrow 64 bits
				continue
			}
			r.Factor = factor
			r.From = from
			if d.fit(&r, members) {
				return r, true
			}
		}
	}
	return law.Relation{}, false
}

// members walks through the members of a class that lie in the sample.
type members struct {
	q     []int64
	count []int64 // along each coordinate
}

func (d *digitSearch) newMembers(class law.Class) members {
	m := members{q: slices.Clone(d.first)}
	for _, size := range d.sample.Sizes {
		m.count = append(m.count, size/class.Modulus)
	}
	return m
}

// fit fills in the slope and constant of a relation, and reports whether it
// then holds for the members of its class.
func (d *digitSearch) fit(r *law.Relation, m members) bool {
	s, q := d.sample, m.q
	classStart, fromStart := s.index(r.Class.Residue), s.index(r.From.Residue)
	// read gives the entry of member q, and what is left of it for the slope and
	// the constant to explain.
	read := func() (entry, rest int64) {
		index := s.index(q)
		entry = s.Entries[classStart+r.Class.Modulus*index]
		return entry, entry - r.Factor*s.Entries[fromStart+r.From.Modulus*index]
	}

	copy(q, d.anchor)
	_, atAnchor := read()
	var steepness int64
	for i := range q {
		q[i]++
		_, atNext := read()
		q[i]--
		r.Slope[i] = atNext - atAnchor
		steepness += integer.Abs(r.Slope[i])
	}
	r.Constant = atAnchor - dot(r.Slope, q)
	if !d.budget.spend(1+len(q)) || steepness > mostSlope*r.Class.Modulus {
		return false
	}

	copy(q, d.first)
	for d.budget.spend(1) {
		entry, rest := read()
		if entry > law.Outside && rest != dot(r.Slope, q)+r.Constant {
			return false
		}
		if !advance(q, m.count) {
			return true
		}
	}
	return false
}

func dot(a, b []int64) int64 {
	var sum int64
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// validFrom is the side of a corner beyond which the relation holds and leads
// to a smaller position.
func validFrom(s *Sample, r law.Relation) int64 {
	if len(s.Sizes) > 1 {
		return r.Class.Modulus
	}
	for q := int64(firstRegular - 1); q >= 0; q-- {
		if !holdsAt(s, r, q) {
			return r.Class.Modulus*q + r.Class.Residue[0] + 1
		}
	}
	return 1
}

// holdsAt reports whether a relation of one coordinate gives member q from a
// smaller position of the game.
func holdsAt(s *Sample, r law.Relation, q int64) bool {
	n := r.Class.Modulus*q + r.Class.Residue[0]
	value := r.Slope[0]*q + r.Constant
	if r.Factor != 0 {
		source := r.From.Modulus*q + r.From.Residue[0]
		if source < 0 || source >= n || s.Entries[source] <= law.Outside {
			return false
		}
		value += r.Factor * s.Entries[source]
	}
	return s.Entries[n] == value
}
