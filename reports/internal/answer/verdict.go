package answer

import (
	"fmt"
	"io"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// Verdict is the result of checking a game's claim.
type Verdict struct {
	grundy.Verdict
	Game *grundy.Game
}

// WriteJSON has a null for the counterexample if the claim held.
func (v Verdict) WriteJSON(w io.Writer) error {
	return writeJSON(w, struct {
		OK             bool            `json:"ok"`
		Positions      int64           `json:"positions"`
		Counterexample grundy.Position `json:"counterexample"`
		Basis          grundy.Basis    `json:"basis"`
		Undecided      int64           `json:"undecided,omitempty"`
	}{
		OK:             v.Counterexample == nil,
		Positions:      v.Positions,
		Counterexample: v.Counterexample,
		Basis:          v.basis(),
		Undecided:      v.Skipped,
	})
}

// basis is Observed for a claim that only held where it was tried.
func (v Verdict) basis() grundy.Basis {
	switch {
	case v.Theorem != "":
		return grundy.Proved
	case v.Counterexample != nil || v.Game.Claim.Grundy == nil && v.Game.Claim.Losing == nil:
		return grundy.Computed
	}
	return grundy.Observed
}

// Text says where the claim held, or where it first fails.
func (v Verdict) Text() string {
	if v.Counterexample != nil {
		return v.refutation()
	}
	var boxes []string
	for _, box := range v.Boxes {
		boxes = append(boxes, escape.Plain(box.String()))
	}
	where := strings.Join(boxes, "; ")
	if v.Game.Claim.Grundy == nil && v.Game.Claim.Losing == nil {
		return fmt.Sprintf("The rule is valid for %s. It has no claim to check.\n", where)
	}
	text := fmt.Sprintf("The claim holds at all %d positions of %s.\n", v.Positions, where)
	if v.Skipped > 0 {
		text = fmt.Sprintf("The claim holds at the %s of %s that could be decided; %d could not.\n",
			phrase.Count(v.Positions, "position"), where, v.Skipped)
	}
	switch {
	case v.Theorem != "":
		return text + fmt.Sprintf("It is proved for all positions, by %s.\n", v.Theorem)
	case v.Undecided != "":
		return text + fmt.Sprintf("That is evidence, not a proof. None was found: %s.\n", escape.Plain(v.Undecided))
	}
	return text + "That is evidence, not a proof.\n"
}

func (v Verdict) refutation() string {
	var at grundy.Box
	for c, r := range v.Boxes[len(v.Boxes)-1] {
		at = append(at, grundy.Range{Name: r.Name, Min: v.Counterexample[c], Max: v.Counterexample[c]})
	}
	text := fmt.Sprintf("The claim is false. At %s it gives %s, and the moves give %s.\n",
		escape.Plain(at.String()), v.Claimed, v.Actual)
	if v.Theorem != "" {
		return text + "It is proved to hold at all the positions that play can reach from there.\n"
	}
	return text + fmt.Sprintf("It held at the %s before that.\n", phrase.Count(v.Positions-1, "position"))
}
