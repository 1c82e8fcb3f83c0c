// Package detect finds the law that a table of numbers follows, knowing nothing
// of the game.
//
// Each detector looks for one form of law. It sees only the head of the sample,
// at most an eighth of it, and proposes any laws that might fit. The proposals
// are then tested on the whole sample, shortest first, and the first to give
// every entry is the answer. So a detector may guess freely: it is the test
// that keeps false laws out.
//
// To add a detector, write its function in a file of its own, and add a line to
// the list in detectors.
package detect

import (
	"cmp"
	"context"
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
)

// A detector looks for one form of law.
type detector struct {
	// coordinates lists the numbers of coordinates that it takes; nil for any.
	coordinates  []int
	outcomesOnly bool
	// propose fits laws to the head of a sample.
	propose proposer
	// proposeShort, if set, fits laws to the whole of a sample, for FindShort.
	proposeShort proposer
}

// A proposer charges its work to the budget, and stops when that is spent.
type proposer func(s *Sample, b *budget) ([]law.Law, error)

// detectors lists them all. Of two laws of one length, the earlier wins.
func detectors() []detector {
	return []detector{
		{coordinates: []int{1}, propose: proposePeriod, proposeShort: proposePeriodFromFirstEntry},
		{coordinates: []int{2}, propose: proposeTwoPeriods},
		{coordinates: []int{1, 2}, propose: proposeFeatures, proposeShort: proposeFeatures},
		{coordinates: []int{1}, outcomesOnly: true, propose: proposeRecurrences},
		{coordinates: []int{2}, outcomesOnly: true, propose: proposeBeatty},
		{coordinates: []int{2}, outcomesOnly: true, propose: proposeCone},
		{coordinates: []int{1, 2}, propose: proposeDigits},
	}
}

func (d detector) takesCoordinates(count int) bool {
	return d.coordinates == nil || slices.Contains(d.coordinates, count)
}

func (d detector) takes(s *Sample) bool {
	return d.takesCoordinates(len(s.Sizes)) && (s.Outcomes || !d.outcomesOnly)
}

// Takes reports whether any detector takes samples of so many coordinates.
func Takes(coordinates int) bool {
	return slices.ContainsFunc(detectors(), func(d detector) bool { return d.takesCoordinates(coordinates) })
}

// leastHeadEntries is the smallest head worth fitting: fewer entries follow
// some law by chance.
const leastHeadEntries = 8

// Find returns the shortest law that was fitted to the head of the sample and
// gives all its entries, or nil.
func Find(ctx context.Context, s *Sample) (law.Law, error) {
	head := s.head()
	if len(head.Entries) < leastHeadEntries || slices.Max(head.Entries) <= law.Outside {
		return nil, ctx.Err()
	}
	proposals, err := gather(ctx, head, func(d detector) proposer { return d.propose })
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(proposals, func(a, b law.Law) int { return cmp.Compare(a.Length(), b.Length()) })
	return firstObeyed(ctx, s, proposals)
}

// FindShort is for a sample that is too small to hold most of it back. It fits
// the simplest forms to the whole sample, and returns the first law no longer
// than longest that gives all its entries, or nil.
func FindShort(ctx context.Context, s *Sample, longest int) (law.Law, error) {
	proposals, err := gather(ctx, s, func(d detector) proposer { return d.proposeShort })
	if err != nil {
		return nil, err
	}
	proposals = slices.DeleteFunc(proposals, func(l law.Law) bool { return l.Length() > longest })
	return firstObeyed(ctx, s, proposals)
}

// gather runs one proposer of each detector that takes the sample. Each has a
// budget of its own, so that a new detector takes nothing from the others.
func gather(ctx context.Context, s *Sample, choose func(detector) proposer) ([]law.Law, error) {
	var all []law.Law
	for _, d := range detectors() {
		propose := choose(d)
		if propose == nil || !d.takes(s) {
			continue
		}
		proposals, err := propose(s, newBudget(ctx, s))
		if err != nil {
			return nil, err
		}
		all = append(all, proposals...)
	}
	return all, ctx.Err()
}

func firstObeyed(ctx context.Context, s *Sample, proposals []law.Law) (law.Law, error) {
	b := newBudget(ctx, s)
	for _, l := range proposals {
		obeyed, err := obeys(s, l, b)
		if err != nil {
			return nil, err
		}
		if obeyed {
			return l, nil
		}
	}
	return nil, ctx.Err()
}

// obeys reports whether the law was seen to give every entry of the sample.
func obeys(s *Sample, l law.Law, b *budget) (bool, error) {
	program, err := l.Func().Compile()
	if err != nil {
		return false, err
	}
	for position, entry := range s.inGame() {
		if !b.spend(1) {
			return false, nil
		}
		value, err := program.Eval(position...)
		if err != nil || value != entry {
			return false, err
		}
	}
	return true, nil
}
