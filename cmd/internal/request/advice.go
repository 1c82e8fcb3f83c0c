package request

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy"
)

// Explain gives the message of an error, followed by what would mend it.
func Explain(err error) string {
	if limit := raisableLimit(err); limit != "" {
		return err.Error() + "; --" + limit + " raises the limit"
	}
	if isLoopAtZero(err) {
		return err.Error() + "; if play ends there, add the line: stop if n == 0"
	}
	return err.Error()
}

// raisableLimit names the limit that err met, if raising it would help.
func raisableLimit(err error) string {
	if limit, ok := errors.AsType[*grundy.LimitError](err); ok {
		return limit.Limit
	}
	return ""
}

// isLoopAtZero recognises the slip in a rule such as "move n / 2".
func isLoopAtZero(err error) bool {
	cycle, ok := errors.AsType[*grundy.CycleError](err)
	return ok && len(cycle.Cycle) == 1 && cycle.Cycle[0].String() == "0"
}

// adviseOnTable points to the claim where a table is beyond a limit.
func adviseOnTable(err error, g *grundy.Game, q TableQuestion) error {
	if raisableLimit(err) == "" || q.Remoteness || !hasClaim(g) {
		return err
	}
	return fmt.Errorf("%w. --claims takes the values from the rule's claim", err)
}

// adviseOnSum says why a part is outside its game, or what might reach a sum that is beyond a limit.
func adviseOnSum(err error, parts []grundy.Part, q SolveQuestion) error {
	if illegal, ok := errors.AsType[*grundy.IllegalError](err); ok {
		about, _, _ := strings.Cut(parts[illegal.Part].Game.About, "\n")
		message := err.Error() + ": it breaks the rule's require line or legal function. " + about
		return errors.New(strings.TrimSpace(message))
	}
	isMisereSum := len(parts) > 1 && parts[0].Game.Misere
	formulaCanAnswer := !q.Remoteness && !isMisereSum
	if raisableLimit(err) != "" && formulaCanAnswer && !q.Guess {
		return fmt.Errorf("%w. A claim in the rule would answer it, and so may a law that --guess finds", err)
	}
	return err
}
