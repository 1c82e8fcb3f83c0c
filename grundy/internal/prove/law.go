package prove

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Condition holds if no position is a counterexample.
type Condition struct {
	// Says is a sentence that states it.
	Says            string
	Counterexamples *logic.Predicate
}

func (t *Theory) condition(name, says string, counterexamples logic.Formula) Condition {
	return Condition{Says: says, Counterexamples: logic.Define("not"+name, t.Position, counterexamples)}
}

// A Law gives all the values of a game, or else the positions of its first few values.
type Law struct {
	*Theory
	// Graph holds of a position and its value. If it is nil, Sets has the positions of the values 0, 1, ….
	Graph *logic.Predicate
	Sets  []*logic.Predicate
	// Conditions prove it, if none has a counterexample.
	Conditions []Condition

	// endings is how many of those, the first, say that play ends.
	endings int
	// reaches holds of a position and a value that the graph gives an option,
	// or else of one with a move into the first set.
	reaches *logic.Predicate
	// unlisted has the numbers of parts for which the winning moves were too much work.
	unlisted []int
}

// OfValues is the law of a predicate on a position and a value.
func (t *Theory) OfValues(graph *logic.Predicate) *Law {
	position := t.Position
	withValue := func(value int) []int { return append(slices.Clip(position), value) }
	has := func(s side) *logic.Predicate {
		body := t.someMove(s, ofValue(graph, Value), Value)
		if t.game.Misere { // a position without a move has the value 1, as if it had an option of value 0
			body = logic.Or(body, logic.And(logic.Zero(relation.Unknown(Value)), logic.Not(t.hasMove(!s))))
		}
		return logic.Define(t.name("reaches", s), withValue(Value), body)
	}
	surelyHas := has(surely)
	mayHave := surelyHas
	if t.Doubt() != "" {
		mayHave = has(possibly)
	}
	own := graph.Of(withValue(Value)...)
	isSmaller := logic.AtLeastZero(relation.Unknown(Value).Minus(relation.Unknown(smaller)).Shift(-1))
	lacks := logic.Exists([]int{Value, smaller}, own, isSmaller, logic.Not(surelyHas.Of(withValue(smaller)...)))
	law := &Law{Theory: t, Graph: graph, reaches: surelyHas, Conditions: t.ending()}
	law.endings = len(law.Conditions)
	law.Conditions = append(law.Conditions,
		t.condition("total", "It gives a value to each position of the game, and to no other.",
			differ(t.Domain.Of(position...), logic.Exists([]int{Value}, own))),
		t.condition("excluded", "No option has the value of its position.",
			logic.Exists([]int{Value}, own, mayHave.Of(withValue(Value)...))),
		t.condition("least", "Each smaller value is that of some option.", lacks),
	)
	return law
}

func differ(f, g logic.Formula) logic.Formula {
	return logic.Or(logic.And(f, logic.Not(g)), logic.And(g, logic.Not(f)))
}

// OfSets is the law of the positions of value 0, value 1, and so on. No move may split.
func (t *Theory) OfSets(sets []*logic.Predicate) *Law {
	law := &Law{Theory: t, Sets: sets, Conditions: t.ending()}
	law.endings = len(law.Conditions)
	if t.Splits() {
		t.refuse("where a move splits, the losing positions follow only from all the values")
	}
	// The positions that have no smaller value have this one, unless they have a move to it.
	rest := t.Domain.Of(t.Position...)
	for value, set := range sets {
		reaches := func(s side) logic.Formula {
			body := t.someMove(s, func(c *clause, parts [][]relation.Form) {
				into(set)(c, parts)
				if len(parts) == 0 && value > 0 { // nothing is left, which has the value 0
					c.call(logic.Or())
				}
			})
			if t.game.Misere && value == 0 {
				body = logic.Or(body, logic.Not(t.hasMove(!s)))
			}
			return logic.Define(t.name(fmt.Sprint("reaches", value), s), t.Position, body).Of(t.Position...)
		}
		surelyReaches := reaches(surely)
		law.reaches = cmp.Or(law.reaches, surelyReaches.Predicate)
		mayReach := surelyReaches
		if t.Doubt() != "" {
			mayReach = reaches(possibly)
		}
		own := set.Of(t.Position...)
		stable, absorbing := t.setSentences(value)
		law.Conditions = append(law.Conditions,
			t.condition(fmt.Sprint("stable", value), stable, logic.And(own, logic.Or(logic.Not(rest), mayReach))),
			t.condition(fmt.Sprint("absorbing", value), absorbing, logic.And(rest, logic.Not(own), logic.Not(surelyReaches))),
		)
		rest = logic.And(rest, logic.Not(own))
	}
	return law
}

func (t *Theory) setSentences(value int) (stable, absorbing string) {
	switch {
	case value > 0:
		return fmt.Sprintf("A position in the set for value %d is in none for a smaller one, and has no move into it.", value),
			fmt.Sprintf("Every position in none of the sets up to value %d has a move into that one.", value)
	case t.game.Misere:
		return "Each position in the losing set is in the game and has a move, but none into the set.",
			"Every other position has a move into the losing set, or no move at all."
	}
	return "Each position in the losing set is in the game, and has no move into the set.",
		"Every other position has a move into the losing set."
}

// Holds decides the conditions. Its error is a limit, or an obstacle of the numeration.
func (l *Law) Holds() (bool, error) {
	for _, c := range l.Conditions {
		if l.Obstacle != nil {
			return false, l.Obstacle
		}
		isEmpty := c.Counterexamples.Automaton(l.Algebra).IsEmpty()
		if l.Err != nil || !isEmpty {
			return false, l.Err
		}
	}
	return true, nil
}

// Failure is a position of the least rank at which a condition fails, or nil. If the rules have
// no doubt, the law is right at all that play reaches from it, and so is wrong there.
func (l *Law) Failure() (game.Position, error) {
	for _, c := range l.Conditions[:l.endings] {
		if !c.Counterexamples.Automaton(l.Algebra).IsEmpty() {
			return nil, &relation.Obstacle{Reason: "play is not shown to end"}
		}
	}
	var each []logic.Formula
	for _, c := range l.Conditions {
		each = append(each, c.Counterexamples.Of(l.Position...))
	}
	return l.Least(logic.Or(each...))
}

// Mex is the entry of a position, if the law is right at all its options and the rules have no doubt.
func (l *Law) Mex(p game.Position) (int64, error) {
	reaches := l.reaches.Automaton(l.Algebra)
	if l.Graph == nil {
		if l.Err == nil && l.Accepts(reaches, p) {
			return 1, nil
		}
		return 0, l.Err
	}
	var mex int64
	if missing := l.Not(reaches); l.Err == nil {
		l.Each(missing, append(slices.Clip(p), automaton.Free), automaton.Ascending, func(tuple []int64) bool {
			mex = tuple[l.width]
			return false
		})
	}
	return mex, l.Err
}

// Least is a position of the least rank at which a formula holds, and of those the first. It is
// nil if there is none whose numbers fit. A negative rank counts as 0, and others as one more.
func (t *Theory) Least(f logic.Formula) (game.Position, error) {
	above := t.Rank.Shift(1)
	rank := relation.Unknown(Value)
	ranked := logic.Or(logic.Zero(above.Minus(rank)), logic.And(logic.AtLeastZero(above.Not()), logic.Zero(rank)))
	d := logic.Define("", append(slices.Clip(t.Position), Value), logic.And(f, ranked)).Automaton(t.Algebra)
	rankFirst := make([]int, t.width+1)
	for c := range t.Position {
		rankFirst[c] = c + 1
	}
	var least game.Position
	d = t.Rename(d, rankFirst)
	if t.Err != nil {
		return nil, t.Err
	}
	t.Each(d, slices.Repeat([]int64{automaton.Free}, t.width+1), automaton.Ascending, func(tuple []int64) bool {
		least = slices.Clone(tuple[1:])
		return false
	})
	return least, cmp.Or(t.Err, t.Obstacle)
}
