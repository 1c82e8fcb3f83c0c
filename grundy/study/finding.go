package study

import (
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
)

// A Finding is one thing that a table shows.
type Finding struct {
	// Kind is period, finite, recurrence, digits, beatty, pairs, cone, polynomial, sum, cases, formula or
	// automaton for a law, though a sum may have none; lines for positions that only stay near lines; none where no law was
	// found; and largest, first, counts, density, outcomes or terms for a plain fact.
	Kind string
	// Text is a sentence, and Formula the same in symbols, for a law.
	Text, Formula string
	Basis         grundy.Basis
	CheckedTo     int64
	// Untested names a threshold of the game that an observed law's table never met.
	Untested string
	// Law, if set, is the formula as a function of the free coordinates or of a list of heaps, and then
	// of the varied parameters.
	Law formula.Func

	typed law.Law // what Kind, Text, Formula and Law were made from
}

func (f *Finding) isAutomaton() bool { return f.Kind == string(law.KindAutomaton) }

// lawFinding states a law.
func lawFinding(l law.Law, of law.Subject, basis grundy.Basis, checkedTo int64) *Finding {
	return &Finding{
		Kind:      string(l.Kind()),
		Text:      l.Sentence(of),
		Formula:   l.Symbols(of),
		Basis:     basis,
		CheckedTo: checkedTo,
		Law:       l.Func(),
		typed:     l,
	}
}
