package detect

import (
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
)

// mostShiftedLength is that of twelve relations. More are no easier to read for their shift, and a law that
// needs a shift has relations without one too, only more of them.
const mostShiftedLength = 26

// proposeShiftedDigits proposes a few relations on the digits of the coordinates less 1, or plus 1.
func proposeShiftedDigits(s *Sample, b *budget) ([]law.Law, error) {
	least := s.least()
	var proposals []law.Law
	for _, shift := range []int64{-1, 1} {
		if slices.Min(least)+shift < 0 || !b.spend(len(s.Entries)) {
			continue
		}
		var features []*formula.Expr
		for c := range s.Sizes {
			features = append(features, plus(argument(c), shift))
		}
		found, err := proposeDigits(s.shifted(shift), b)
		if err != nil {
			return nil, err
		}
		for _, inner := range found {
			if inner.Length() <= mostShiftedLength {
				proposals = append(proposals, law.Composed{Inner: inner, Features: features})
			}
		}
	}
	return proposals, nil
}

func (s *Sample) shifted(shift int64) *Sample {
	add := func(numbers []int64) []int64 {
		for i := range numbers {
			numbers[i] += shift
		}
		return numbers
	}
	shifted := NewSample(add(slices.Clone(s.Sizes)), s.Outcomes)
	image := make([]int64, len(s.Sizes))
	for position, entry := range s.inGame() {
		copy(image, position)
		shifted.Set(add(image), entry)
	}
	return shifted
}

// A feature is a number that an entry may depend on alone.
type feature struct {
	expr *formula.Expr
	// witness, if set, gives a position at which it has a value.
	witness func(value int64) []int64
}

func features(coordinates int) []feature {
	x, y := argument(0), argument(1)
	var all []feature
	for c := range coordinates {
		all = append(all, feature{expr: argument(c)})
	}
	for _, op := range []string{"+", "min", "max", "xor", "gcd"} {
		joined := x
		for c := 1; c < coordinates; c++ {
			joined = apply(op, joined, argument(c))
		}
		all = append(all, feature{expr: joined})
	}
	if coordinates > 2 {
		return all
	}
	above := func(value int64) []int64 { return []int64{1, value} }
	below := func(value int64) []int64 { return []int64{value, 1} }
	return append(all,
		feature{expr: apply("abs", apply("-", x, y))},
		feature{expr: law.RatioUp(y, x), witness: above},
		feature{expr: law.RatioUp(x, y), witness: below},
		feature{expr: apply("/", y, x), witness: above},
		feature{expr: apply("/", x, y), witness: below},
	)
}

// leastFeatureValues is the fewest in which a law of one coordinate can show.
const leastFeatureValues = 16

// proposeComposed proposes a law of one coordinate for each feature that decides the entries.
func proposeComposed(s *Sample, b *budget) ([]law.Law, error) {
	var proposals []law.Law
	for _, f := range features(len(s.Sizes)) {
		terms, err := s.byFeature(f, b)
		if err != nil {
			return nil, err
		}
		if terms == nil || len(terms.Entries) < leastFeatureValues {
			continue
		}
		inners, err := gather(b.ctx, terms, func(d detector) proposer { return d.propose })
		if err != nil {
			return nil, err
		}
		for _, inner := range inners {
			if f.expr.Op != "+" || reachesSums(inner, terms, int64(len(s.Sizes))) {
				proposals = append(proposals, law.Composed{Inner: inner, Features: []*formula.Expr{f.expr}})
			}
		}
	}
	return proposals, nil
}

// reachesSums reports whether a law of some terms is exact up to so many times formula.Reach.
func reachesSums(l law.Law, terms *Sample, count int64) bool {
	isUnbounded := slices.Contains([]law.Kind{law.KindPeriod, law.KindFinite, law.KindDigits}, l.Kind())
	return isUnbounded && count <= mostGrowth && slices.Max(terms.Entries)*count <= mostGrowth*terms.Reach()
}

// byFeature has the entry for each value of a feature. It is nil if there is no one such entry.
func (s *Sample) byFeature(f feature, b *budget) (*Sample, error) {
	program, err := formula.Func{{Then: f.expr}}.Compile()
	if err != nil {
		return nil, err
	}
	var terms featureTerms
	for position, entry := range s.inGame() {
		value, err := program.Eval(position...)
		if err != nil || !b.spend(1) || !terms.add(value, entry) { // a ratio has no value on an axis
			return nil, nil
		}
	}
	line := &Sample{Sizes: []int64{int64(len(terms.entries))}, Entries: terms.entries, Outcomes: s.Outcomes}
	line.Brief = true // a longer formula of the feature is also one of the coordinates
	if s.Beyond != nil && f.witness != nil {
		line.Beyond = featureOracle{Oracle: s.Beyond, witness: f.witness}
	}
	return line, nil
}

// A featureOracle knows the entries for the values of a feature.
type featureOracle struct {
	Oracle
	witness func(value int64) []int64
}

func (o featureOracle) At(value []int64) (int64, bool) { return o.Oracle.At(o.witness(value[0])) }

func (o featureOracle) Line([]int64, int) *Sample { return nil }
