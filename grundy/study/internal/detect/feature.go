package detect

import (
	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
)

// leastIdentityEntries is how large a sample must be before entries that equal
// a feature are believed, though the feature takes too few values for a period.
const leastIdentityEntries = 17

// proposeFeatures proposes that the entries equal a feature of the position,
// or are periodic in one. The position 0 may be an exception.
func proposeFeatures(s *Sample, b *budget) ([]law.Law, error) {
	var proposals []law.Law
	for _, feature := range law.Features(len(s.Sizes)) {
		terms, err := entriesByFeature(s, feature, b)
		if err != nil {
			return nil, err
		}
		period, ok := periodInFeature(s, terms, b)
		if !ok {
			continue
		}
		proposal := law.PeriodicInFeature{Coordinates: len(s.Sizes), Feature: feature, Entries: period}
		value, err := atOrigin(proposal.Func(), s)
		if err != nil {
			return nil, err
		}
		if s.Entries[0] > law.Outside && value != s.Entries[0] {
			proposal.Origin = s.corner(1)
		}
		proposals = append(proposals, proposal)
	}
	return proposals, nil
}

// featureTerms is the entry for each value of a feature.
type featureTerms struct {
	entries  []int64 // law.Outside for a value that was not met
	identity bool    // whether each entry, but for the position 0, is that value
}

// entriesByFeature returns nothing if two positions with the same value of the
// feature have different entries.
func entriesByFeature(s *Sample, feature law.Feature, b *budget) (featureTerms, error) {
	f := formula.Func{{Then: feature.Expr}}
	program, err := f.Compile()
	if err != nil {
		return featureTerms{}, err
	}
	terms := featureTerms{identity: true}
	for position, entry := range s.inGame() {
		if s.index(position) == 0 {
			continue
		}
		value, err := program.Eval(position...)
		if err != nil || !b.spend(1) || !terms.add(value, entry) {
			return featureTerms{}, err
		}
	}
	// The position 0 may give the term 0, if no other position has.
	value, err := atOrigin(f, s)
	if value == 0 && len(terms.entries) > 0 && terms.entries[0] == law.Outside {
		terms.entries[0] = s.Entries[0]
	}
	return terms, err
}

// add records an entry, and reports whether it agrees with the earlier ones.
func (t *featureTerms) add(value, entry int64) bool {
	for int64(len(t.entries)) <= value {
		t.entries = append(t.entries, law.Outside)
	}
	if t.entries[value] != law.Outside && t.entries[value] != entry {
		return false
	}
	t.entries[value] = entry
	t.identity = t.identity && value == entry
	return true
}

func periodInFeature(s *Sample, terms featureTerms, b *budget) (law.Periodic, bool) {
	if terms.identity && !s.Outcomes && len(s.Entries) >= leastIdentityEntries {
		return law.Periodic{Period: 1, Saltus: 1, Terms: []int64{0}}, true
	}
	p, ok := findPeriod(terms.entries, b)
	// A feature may be as large as all the coordinates together.
	return p, ok && p.Saltus*int64(len(s.Sizes)) <= mostGrowth*p.Period
}

func atOrigin(f formula.Func, s *Sample) (int64, error) {
	program, err := f.Compile()
	if err != nil {
		return 0, err
	}
	return program.Eval(make([]int64, len(s.Sizes))...)
}
