// Package shortest looks for the shortest formula that gives the entries of some positions.
//
// It takes about a hundred of the positions as probes, and builds all terms from the leaves up, the
// cheapest first. Of terms that agree on the probes it keeps one (bank.go). A formula is one term that
// gives every entry (match.go), or a few cases, each a term under some comparisons of terms (atoms.go,
// cases.go). Where the formula fails at other positions, those join the probes, and the search starts
// again, unless they are few enough to be named as exceptions (exceptions.go).
//
// The enumeration follows Udupa et al., "TRANSIT", 2013, and the cases Alur, Radhakrishna and Udupa,
// "Scaling enumerative program synthesis via divide and conquer", 2017. The result is a guess: the
// caller tests it on positions that the search never saw.
package shortest

import (
	"math/rand/v2"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
)

// A Point is a position with its entry.
type Point struct {
	List, Args []int64
	Entry      int64
}

// A Leaf is an expression that terms are built from. It is at most formula.Reach, unless it has a Bound.
type Leaf struct {
	Expr  *formula.Expr
	Cost  int
	Bound float64
}

// A Problem asks for a formula.
type Problem struct {
	Leaves []Leaf
	// Points ascend, so that neighbours in the list are near each other.
	Points []Point
	// Outcomes says that the entries are 0 and 1.
	Outcomes bool
	// Early has, for each argument, the largest value that an exception may have. If it is nil, there are none.
	Early []int64
	// Symmetries lists the rotations and reflections of the arguments that change no entry.
	Symmetries [][]int
	// Quick leaves out the larger terms.
	Quick bool
	// MostCost, if set, is a tighter bound on the formula.
	MostCost int
	// Spend charges steps, and reports whether the search may go on.
	Spend func(steps int) bool
}

const (
	// A bank of the first size takes a hundredth of a second, and one of the second about a tenth.
	quickTerms    = 4_000
	thoroughTerms = 40_000
	// plainlyShort is the cost up to which larger terms are not asked for something shorter.
	plainlyShort = 10
	// mostCost is about a line of text. On the first probes, chance explains no formula of this cost.
	mostCost = 36
	// Each round adds so many counterexamples to the probes.
	firstProbes   = 96
	probesInRound = 32
)

// A search is one Problem being solved.
type search struct {
	Problem
	random *rand.Rand
	leaves []*term
	// order is that in which the points are tried, which is random so that a wrong formula soon fails.
	order  []int
	probes []int
	// bound is more than the cost of any formula that is still wanted.
	bound int
	found []law.Formula
}

// Find lists formulas that give the entry of every point, the shortest last.
func Find(p Problem) ([]law.Formula, error) {
	if len(p.Points) == 0 {
		return nil, nil
	}
	s := &search{Problem: p, random: rand.New(rand.NewPCG(1, 2)), bound: mostCost + 1}
	if p.MostCost > 0 {
		s.bound = min(s.bound, p.MostCost+1)
	}
	for _, leaf := range append(constants(), p.Leaves...) {
		t, err := newLeaf(leaf)
		if err != nil {
			return nil, err
		}
		s.leaves = append(s.leaves, t)
	}
	s.order = s.random.Perm(len(p.Points))
	first := s.firstProbes()
	s.rounds(first, quickTerms)
	if !p.Quick && s.bound > plainlyShort {
		s.rounds(first, thoroughTerms)
	}
	return s.found, nil
}

// rounds goes on for as long as a formula fits the probes, but not all the points.
func (s *search) rounds(first []int, terms int) {
	s.probes = append([]int{}, first...)
	for len(s.probes) <= mostProbes {
		b := s.newBank(terms)
		if b == nil {
			return
		}
		atoms := b.atoms()
		for _, near := range b.nearly(atoms) {
			s.keep(near, s.failures(near))
		}
		candidate := b.shortest(atoms)
		if candidate == nil || candidate.cost() >= s.bound {
			return
		}
		failures := s.failures(candidate)
		s.keep(candidate, failures)
		if len(failures) == 0 {
			return
		}
		s.probes = append(s.probes, failures[:min(len(failures), probesInRound)]...)
	}
}

// keep takes a formula if it is the shortest so far, and its failures can be named.
func (s *search) keep(c cases, failures []int) {
	exceptions, ok := s.exceptions(failures)
	cost := c.cost() + exceptionCost*len(exceptions)
	if ok && cost < s.bound {
		s.bound = cost
		s.found = append(s.found, s.formulaOf(c, exceptions))
	}
}

// formulaOf states many images under the symmetries by the clauses that they come from.
func (s *search) formulaOf(c cases, exceptions []law.Exception) law.Formula {
	originals := slices.DeleteFunc(slices.Clone(c), func(each clause) bool { return each.isImage })
	if len(c) > len(originals)+1 {
		return law.Formula{Cases: originals.function(), Orders: s.Symmetries, Exceptions: exceptions}
	}
	return law.Formula{Cases: c.function(), Exceptions: exceptions}
}

// failures lists points at which a formula is wrong. It stops at more than exceptions could explain.
func (s *search) failures(c cases) []int {
	var failures []int
	for _, i := range s.order {
		if !s.Spend(1) {
			return s.order
		}
		entry, ok := c.at(&s.Points[i])
		if ok && entry == s.Points[i].Entry {
			continue
		}
		failures = append(failures, i)
		if len(failures) > max(probesInRound, s.mostFailures()) {
			break
		}
	}
	return failures
}

// firstProbes takes about as many points of each small entry as of all others. Among outcomes it also takes
// the neighbours of losses, which are the wins that are hardest to tell from them.
func (s *search) firstProbes() []int {
	const (
		classes = 5
		// A class with fewer points may be no more than exceptions.
		leastMembers = 9
	)
	if len(s.Points) <= firstProbes {
		return s.order
	}
	var members [classes][]int
	for _, i := range s.order {
		class := min(s.Points[i].Entry, classes-1)
		nextToLoss := i > 0 && s.Points[i-1].Entry == 0 || i+1 < len(s.Points) && s.Points[i+1].Entry == 0
		if s.Outcomes && class == 1 && nextToLoss {
			class = 2
		}
		members[class] = append(members[class], i)
	}
	var probes []int
	for turn := 0; len(probes) < firstProbes && turn < firstProbes; turn++ {
		for _, class := range members {
			if turn < len(class) && len(class) >= leastMembers {
				probes = append(probes, class[turn])
			}
		}
	}
	return probes
}
