package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
)

// briefProof is the effort of one attempt of the prover: about a fifth of a second.
const briefProof = 40_000_000

// certify puts an observed law of a table, which may be nil, to the prover. It gives that law, proved if it
// can be, and else also any automaton that is. The first finding is the one to go by.
func certify(
	ctx context.Context, t *grundy.Table, subject law.Subject, observed law.Law, checkedTo int64, opt grundy.Options,
) ([]*Finding, error) {
	content := grundy.Values
	if subject.Outcomes {
		content = grundy.Outcomes
	}
	opt.Effort = min(briefProof, cmp.Or(opt.Steps, briefProof))
	opt.Progress = nil // its tables are not the one that was asked for
	proof, err := grundy.ProveLaw(ctx, t, content, observed, opt)
	if err != nil {
		return nil, err
	}
	// A formula that cannot be proved gives way to the longer law, if that can.
	if short, ok := observed.(law.Formula); ok && short.Restates != nil && !isProofOf(proof, observed) {
		longer, err := grundy.ProveLaw(ctx, t, content, short.Restates, opt)
		if err != nil {
			return nil, err
		}
		if isProofOf(longer, short.Restates) {
			proof = longer
		}
	}
	var findings []*Finding
	if proof.Law != nil {
		findings = append(findings, provedFinding(proof, subject, checkedTo))
	}
	if observed == nil || isProofOf(proof, observed) {
		return findings, nil
	}
	found := lawFinding(observed, subject, grundy.Observed, checkedTo)
	noteThreshold(found, t.Game)
	if proof.Counterexample == nil {
		return slices.Insert(findings, 0, found), nil
	}
	var at []string
	for i, x := range proof.Counterexample {
		at = append(at, fmt.Sprintf("%s = %d", subject.Coordinates[i], x))
	}
	found.Text += " It is false: the prover refutes it at " + strings.Join(at, ", ") + "."
	return append(findings, found), nil
}

// isProofOf tells the observed law from an automaton, which no detector finds.
func isProofOf(proof grundy.Proof, observed law.Law) bool {
	return proof.Law != nil && proof.Law.Kind() == observed.Kind()
}

// provedFinding states the law of a proof.
func provedFinding(proof grundy.Proof, subject law.Subject, checkedTo int64) *Finding {
	if finite, ok := proof.Law.(law.Finite); ok {
		finite.Certain = true
		proof.Law = finite
	}
	found := lawFinding(proof.Law, subject, grundy.Proved, checkedTo)
	found.Text += " Proof: " + proof.Theorem + "."
	return found
}
