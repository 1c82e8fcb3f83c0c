package discover

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Ruling is what has been decided of a game's claim.
type Ruling struct {
	// Law is nil unless the claim holds everywhere.
	Law *prove.Law
	// Counterexample is nil unless it fails there, and nowhere at a lower rank. The claim
	// names its first so many coordinates.
	Counterexample game.Position
	Named          int
	// Actual is the entry that the rules give it.
	Actual int64
}

// claims is the functions that a game has, of which either may be nil.
type claims struct{ grundy, losing *relation.Function }

func readClaim(read func() (*relation.Function, error)) (*relation.Function, error) {
	if read == nil {
		return nil, nil
	}
	return read()
}

// Decide puts the game's claim to the prover, within so many steps. If it gets no ruling,
// the error says why.
func (f *Finder) Decide(effort int64) (ruling Ruling, err error) {
	grundy, grundyErr := readClaim(f.Game.Whole.Grundy)
	losing, losingErr := readClaim(f.Game.Whole.Losing)
	if err := cmp.Or(grundyErr, losingErr); err != nil {
		return ruling, err
	}
	c := claims{grundy: grundy, losing: losing}
	err = f.Meter.Within(effort, func() (err error) {
		ruling, err = f.decideClaims(c, effort)
		return err
	})
	return ruling, err
}

// decideClaims takes a claim itself for the law, if it says enough. Or else it compares it with one that is found.
func (f *Finder) decideClaims(c claims, effort int64) (Ruling, error) {
	main := cmp.Or(c.grundy, c.losing)
	finder := *f
	finder.claimTerms = slices.Concat(main.Terms, cmp.Or(c.losing, c.grundy).Terms)
	// A call of a claim needs a law to stand for it, and a root the numeration of one.
	needsLaw := func(term relation.Term) bool { return term.Operation >= relation.ClaimedValue }
	if main.Named < f.Game.Width || c.grundy == nil && f.Splits() || slices.ContainsFunc(main.Terms, needsLaw) {
		law, err := finder.Find(Goal{All: c.grundy != nil || f.Splits()}, effort)
		if err != nil {
			return Ruling{}, err
		}
		return compare(law, c)
	}
	t := f.theory(finder.Systems(Goal{})[0], periodicCells)
	var law *prove.Law
	if c.grundy != nil {
		law = t.OfValues(t.GraphOf(c.grundy))
	} else {
		law = t.OfSets([]*logic.Predicate{t.SetOf(c.losing)})
	}
	holds, err := law.Holds()
	switch {
	case err != nil:
		return Ruling{}, err
	case holds:
		return compare(law, c)
	case f.Doubt() != "":
		return Ruling{}, &Failure{Reason: "a condition is not linear, at " + f.Doubt()}
	}
	failure, err := law.Failure()
	if failure == nil {
		return Ruling{}, cmp.Or(err, errBeyond())
	}
	actual, err := law.Mex(failure)
	return Ruling{Counterexample: failure, Named: main.Named, Actual: actual}, err
}

func errBeyond() error { return errors.New("it fails only at positions too large for 64 bits") }

// compare rules by a law that holds.
func compare(law *prove.Law, c claims) (Ruling, error) {
	var wrong []logic.Formula
	ruling := Ruling{Named: len(law.Position)}
	law.Assume()
	if c.grundy != nil {
		wrong = append(wrong, law.OtherValue(law.GraphOf(c.grundy)), law.Undefined(c.grundy))
		ruling.Named = c.grundy.Named
	}
	if c.losing != nil {
		wrong = append(wrong, law.OtherOutcome(law.SetOf(c.losing).Of(law.Position...)), law.Undefined(c.losing))
		ruling.Named = min(ruling.Named, c.losing.Named)
	}
	fails := logic.Define("", law.Position, logic.And(law.Covered(ruling.Named), logic.Or(wrong...)))
	holds := fails.Automaton(law.Algebra).IsEmpty()
	if err := cmp.Or(law.Obstacle, law.Err); err != nil {
		return Ruling{}, err
	}
	if holds {
		return Ruling{Law: law}, nil
	}
	var err error
	ruling.Counterexample, err = law.Least(fails.Of(law.Position...))
	if ruling.Counterexample == nil {
		return Ruling{}, cmp.Or(err, errBeyond())
	}
	ruling.Actual, err = law.At(ruling.Counterexample)
	return ruling, err
}
