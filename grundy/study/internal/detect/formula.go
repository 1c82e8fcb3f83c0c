package detect

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/shortest"
)

const (
	// An exception lies within so small a part of the head, or is plainly small. A later one may be the
	// start of a sparse sequence.
	earlyDivisor = 16
	alwaysEarly  = 4
	// pointsPerCost is how many entries of the head each unit of a formula's cost must explain.
	pointsPerCost = 2
	// briefCost allows for two plain comparisons.
	briefCost = 12
)

// proposeFormulas proposes the short formulas that a search finds.
func proposeFormulas(s *Sample, b *budget) ([]law.Law, error) {
	problem := s.problem(b)
	if s.heaps() > 2 {
		problem.Leaves = append(problem.Leaves, listLeaves(listTerms{heaps: s.heaps(), arguments: len(s.Sizes)})...)
	}
	problem.Leaves = append(problem.Leaves, periodLeaves(s, b)...)
	problem.Symmetries = s.symmetries()
	problem.MostCost = max(len(problem.Points)/pointsPerCost, 1)
	if s.Brief {
		problem.Quick = true
		problem.MostCost = min(problem.MostCost, briefCost)
	}
	found, err := shortest.Find(problem)
	var proposals []law.Law
	for _, f := range found {
		f.Heaps = s.heaps()
		proposals = append(proposals, f)
	}
	return proposals, err
}

// proposeFewCases is for a short family. It fits a formula to the first two thirds of the points.
func proposeFewCases(s *Sample, b *budget) ([]law.Law, error) {
	const leastPoints = 12
	problem := s.problem(b)
	if len(problem.Points) < leastPoints {
		return nil, nil
	}
	problem.MostCost = len(problem.Points) / pointsPerCost
	problem.Points = problem.Points[:2*len(problem.Points)/3]
	problem.Early = nil
	found, err := shortest.Find(problem)
	var proposals []law.Law
	for _, f := range slices.Backward(found) {
		proposals = append(proposals, f)
	}
	return proposals, err
}

// problem asks for the entries as a formula of the coordinates.
func (s *Sample) problem(b *budget) shortest.Problem {
	problem := shortest.Problem{Outcomes: s.Outcomes, Spend: b.forSearch().spend}
	least := s.least()
	for c, size := range s.Sizes {
		problem.Leaves = append(problem.Leaves, shortest.Leaf{Expr: argument(c), Cost: 1})
		early := least[c] + max((size-least[c])/earlyDivisor, alwaysEarly)
		if s.isClosed(c) {
			early = math.MaxInt64
		}
		problem.Early = append(problem.Early, early)
	}
	for position, entry := range s.inGame() {
		args := slices.Clone(position)
		problem.Points = append(problem.Points, shortest.Point{List: args[:s.heaps()], Args: args, Entry: entry})
	}
	return problem
}

// symmetries lists all the rotations and reflections that change no entry, or all the rotations, or one reflection.
func (s *Sample) symmetries() [][]int {
	count := len(s.Sizes)
	if !s.Outcomes || s.Parameters > 0 || slices.Min(s.Sizes) != slices.Max(s.Sizes) || count == 1 {
		return nil
	}
	var rotations, reflections [][]int
	for turn := range count {
		rotation := make([]int, count)
		for c := range rotation {
			rotation[c] = (c + turn) % count
		}
		reflection := slices.Clone(rotation)
		slices.Reverse(reflection)
		if turn > 0 && s.isUnchangedBy(rotation) {
			rotations = append(rotations, rotation)
		}
		if count > 2 && s.isUnchangedBy(reflection) {
			reflections = append(reflections, reflection)
		}
	}
	if len(rotations) < count-1 {
		return reflections[:min(len(reflections), 1)]
	}
	return append(rotations, reflections...)
}

func (s *Sample) isUnchangedBy(order []int) bool {
	image := make([]int64, len(order))
	for position, entry := range s.inGame() {
		for c, source := range order {
			image[c] = position[source]
		}
		if s.Entries[s.index(image)] != entry {
			return false
		}
	}
	return true
}
