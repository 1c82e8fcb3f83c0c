// Package detect finds the law that a table of numbers follows, knowing nothing
// of the game.
//
// Each detector looks for one form of law. It sees only the head of the sample,
// at most an eighth of it, and proposes any laws that might fit. The proposals
// are then tested on the whole sample, shortest first, and the first to give
// every entry is the answer. So a detector may guess freely: it is the test
// that keeps false laws out.
//
// The forms that take a search are tried only if the plain ones leave something to
// be desired: no readable law, or one that a formula may restate.
//
// To add a detector, write its function in a file of its own, and add a line to
// the list in detectors.
package detect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/sprague/sprague/grundy/internal/law"
)

// A detector looks for one form of law.
type detector struct {
	// form names it for a user who asks what was tried.
	form string
	// It takes samples of so many coordinates. A mostCoordinates of 0 is no limit.
	leastCoordinates, mostCoordinates int
	outcomesOnly, valuesOnly          bool
	// A law of a family needs parameters. A detector for one heap counts that alone among its coordinates.
	needsParameters, isForOneHeap bool
	// isLate says that it is asked only if the others have no law, and restates that it is also asked to shorten one.
	isLate, restates bool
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
		{form: "periods", mostCoordinates: 1, propose: proposePeriod, proposeShort: proposePeriodFromFirstEntry},
		{form: "periods", leastCoordinates: 2, mostCoordinates: 2, propose: proposeTwoPeriods},
		{form: "laws on digits", mostCoordinates: 2, propose: proposeFeatures, proposeShort: proposeFeatures},
		{form: "recurrences", mostCoordinates: 1, outcomesOnly: true, propose: proposeRecurrences},
		{form: "Beatty pairs", leastCoordinates: 2, mostCoordinates: 2, outcomesOnly: true, propose: proposeBeatty},
		{form: "cones", leastCoordinates: 2, mostCoordinates: 2, outcomesOnly: true, propose: proposeCone},
		{form: "laws on digits", mostCoordinates: 2, propose: proposeDigits},
		{form: "laws on digits", mostCoordinates: 2, propose: proposeShiftedDigits},

		{
			form: "periods", mostCoordinates: 1, valuesOnly: true, isLate: true,
			propose: proposeSaltuses, proposeShort: proposeLines,
		},
		{form: "periods", leastCoordinates: 2, mostCoordinates: 2, isLate: true, propose: proposeVectorPeriod},
		{
			form: "recurrences", isForOneHeap: true, mostCoordinates: 1, valuesOnly: true, isLate: true,
			propose: proposeDescent,
		},
		{form: "growing bands", mostCoordinates: 1, outcomesOnly: true, isLate: true, propose: proposeBands},
		{form: "polynomial thresholds", mostCoordinates: 1, isLate: true, propose: proposeThresholds},
		{
			form: "other pairs", leastCoordinates: 2, mostCoordinates: 2, outcomesOnly: true, isLate: true,
			propose: proposePairs,
		},
		{form: "sums of the coordinates", leastCoordinates: 2, valuesOnly: true, isLate: true, propose: proposeSums},
		{form: "laws of a sum or ratio", leastCoordinates: 2, isLate: true, propose: proposeComposed},
		{form: "laws by residue", needsParameters: true, isLate: true, propose: proposeByResidue},
		{form: "short formulas", isLate: true, restates: true, propose: proposeFormulas, proposeShort: proposeFewCases},
	}
}

func (d detector) takes(s *Sample) bool {
	count := len(s.Sizes)
	if d.isForOneHeap {
		count = s.heaps()
	}
	fitsCount := d.leastCoordinates <= count && (count <= d.mostCoordinates || d.mostCoordinates == 0)
	fitsEntries := s.Outcomes && !d.valuesOnly || !s.Outcomes && !d.outcomesOnly
	return fitsCount && fitsEntries && (s.Parameters > 0 || !d.needsParameters)
}

// Forms names those that are tried for the values or the outcomes of so many coordinates, of which some
// are parameters.
func Forms(coordinates, parameters int) []string {
	values := &Sample{Sizes: make([]int64, coordinates), Parameters: parameters}
	outcomes := &Sample{Sizes: values.Sizes, Parameters: parameters, Outcomes: true}
	var forms []string
	for _, d := range detectors() {
		if (d.takes(values) || d.takes(outcomes)) && !slices.Contains(forms, d.form) {
			forms = append(forms, d.form)
		}
	}
	return forms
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
	return explain(ctx, head, s)
}

const (
	// plainlyShort is the size of a law that is not worth restating, as "g(n) = popcount(n) mod 2" is.
	plainlyShort = 32
	// unreadable is the size of one that any form may improve on, and that is slow to test.
	unreadable = 400
)

// explain finds the shortest law that is fitted to one sample, and gives all the entries of another.
func explain(ctx context.Context, head, whole *Sample) (law.Law, error) {
	proposals, err := proposalsOf(ctx, head, func(d detector) bool { return !d.isLate })
	if err != nil {
		return nil, err
	}
	var short, long []law.Law
	for _, l := range proposals {
		if size(l, whole) < unreadable || isFinal(l) {
			short = append(short, l)
		} else {
			long = append(long, l)
		}
	}
	plain, err := shortestObeyed(ctx, whole, short)
	switch {
	case err != nil:
		return nil, err
	case plain == nil:
		late, err := proposalsOf(ctx, head, func(d detector) bool { return d.isLate })
		if err != nil {
			return nil, err
		}
		return shortestObeyed(ctx, whole, append(long, late...))
	case size(plain, whole) <= plainlyShort || isFinal(plain):
		return plain, nil
	}
	return restate(ctx, plain, head, whole)
}

// restate gives a shorter formula in place of a law, if there is one.
func restate(ctx context.Context, plain law.Law, head, whole *Sample) (law.Law, error) {
	proposals, err := proposalsOf(ctx, head, func(d detector) bool { return d.restates })
	if err != nil {
		return nil, err
	}
	restated, err := shortestObeyed(ctx, whole, proposals)
	if shorter, ok := restated.(law.Formula); ok && size(shorter, whole) < size(plain, whole) {
		shorter.Restates = plain
		return shorter, nil
	}
	return plain, err
}

func proposalsOf(ctx context.Context, head *Sample, isAsked func(detector) bool) ([]law.Law, error) {
	return gather(ctx, head, func(d detector) proposer {
		if isAsked(d) {
			return d.propose
		}
		return nil
	})
}

func shortestObeyed(ctx context.Context, s *Sample, proposals []law.Law) (law.Law, error) {
	slices.SortStableFunc(proposals, func(a, b law.Law) int { return cmp.Compare(size(a, s), size(b, s)) })
	return firstObeyed(ctx, s, proposals)
}

// isFinal reports whether a law is in the form in which the literature states it, however long it is.
func isFinal(l law.Law) bool {
	switch l.(type) {
	case law.Periodic, law.Finite, law.Beatty, law.Recurrence:
		return true
	}
	return false
}

// size is what a reader must take in: the characters of a law, and its numbers, of which those may leave some out.
func size(l law.Law, s *Sample) int {
	of := law.Subject{Outcomes: s.Outcomes}
	for c := range s.Sizes {
		of.Coordinates = append(of.Coordinates, fmt.Sprintf("%c", 'a'+c))
	}
	return utf8.RuneCountInString(l.Symbols(of)) + l.Length()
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

// Obeys reports whether a law gives every entry of a sample.
func Obeys(ctx context.Context, s *Sample, l law.Law) (bool, error) {
	return obeys(s, l, newBudget(ctx, s))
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
		if err != nil || value != entry { // a formula may divide by 0 where its head never did
			return false, nil
		}
	}
	return true, nil
}
