package document

import (
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/notation"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// A Result is a law: a theorem with its proof in outline, or a conjecture with its range.
type Result struct {
	IsProved bool
	// Number counts the theorems and the conjectures together, from 1.
	Number             int
	Statement, Formula notation.Text
	// Evidence is the outline or the range.
	Evidence notation.Text
}

// Name is Theorem or Conjecture.
func (r Result) Name() string {
	if r.IsProved {
		return "Theorem"
	}
	return "Conjecture"
}

// These outline the ways in which a law is proved.
const (
	byEquation = " The equation says that no move keeps the value, or leads from one losing position to another, " +
		"and that each move which the law needs exists. Its counterexamples are written as a formula of addition and " +
		"turned into an automaton, which accepts nothing. Since play ends, the law follows by induction."
	byRepetition = " The values were computed until they had repeated over a stretch that decides all later ones, " +
		"so the period follows by induction."
	byClasses = " Heaps were taken into the quotient until their classes had repeated over a stretch that decides all " +
		"later ones, so the period follows by induction."
	byTheorem = " The moves were checked to have the form that it needs."
)

func (d *Document) addFindings(a *study.Analysis) {
	read := func(sentence string) notation.Text { return Read(sentence, a.Table.Game) }
	d.Scope = read(fmt.Sprintf("These come from the moves, for %s.", phrase.Scope(a.Table)))
	provedBy := map[string]int{} // the first theorem with each proof
	for _, found := range a.Findings {
		switch {
		case found.Basis == grundy.Computed:
			d.Facts = append(d.Facts, read(found.Text))
		case found.Formula == "":
			d.Notes = append(d.Notes, read(found.Text+" "+phrase.Evidence(found)))
		default:
			statement, evidence := statementAndEvidence(found)
			if earlier := provedBy[evidence]; earlier > 0 {
				evidence = fmt.Sprintf("As for Theorem %d.", earlier)
			} else if found.Basis == grundy.Proved {
				provedBy[evidence] = len(d.Results) + 1
			}
			d.Results = append(d.Results, Result{
				IsProved:  found.Basis == grundy.Proved,
				Number:    len(d.Results) + 1,
				Statement: read(statement),
				Formula:   read(found.Formula),
				Evidence:  read(evidence),
			})
		}
	}
}

func statementAndEvidence(found study.Finding) (statement, evidence string) {
	if found.Basis != grundy.Proved {
		return found.Text, fmt.Sprintf("This holds for all heaps up to %d. It is not proved.", found.CheckedTo)
	}
	statement, proof, _ := strings.Cut(found.Text, " Proof: ")
	if rest, ok := strings.CutPrefix(proof, "it "); ok {
		proof = "the automaton " + rest
	}
	evidence = phrase.Capitalize(proof)
	switch {
	case strings.Contains(proof, "equation"):
		evidence += byEquation
	case strings.Contains(proof, "quotient"):
		evidence += byClasses
	case strings.Contains(proof, "periodicity") || strings.Contains(proof, "repeat"):
		evidence += byRepetition
	default:
		evidence += byTheorem
	}
	return statement, fmt.Sprintf("%s The law was also checked up to %d.", evidence, found.CheckedTo)
}
