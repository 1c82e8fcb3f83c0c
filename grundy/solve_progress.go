package grundy

import (
	"errors"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/loopy"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/moves"
)

// This file lists the moves of a loopy sum. Any move to a loss keeps the win, but play may then go round
// for ever. So only the moves of the least cost are listed, and that cost falls from one turn to the next.

// A cost is compared by its first number, and then by its second.
type cost [2]int64

// oneWay is the cost of a move that play can never undo.
func oneWay() cost { return cost{math.MinInt64} }

// A prospect is what a move leads to.
type prospect struct {
	isMove  bool // or else it leaves the game
	outcome game.Outcome
	cost    cost
	// isRough says that the cost may be lower.
	isRough bool
}

type prospector func(part int, option []game.Position) (prospect, error)

// movesByRemoteness has the cost of a move be the remoteness that it leaves.
func (l *loopySum) movesByRemoteness() error {
	content := game.Remoteness
	if l.solution.Drawn {
		content = game.Outcomes
	}
	effort := loopy.Effort{Outcomes: l.solver.optionalEffort(), Remoteness: l.solver.optionalEffort()}
	if _, err := l.whole.Decide(l.position, content, effort); err != nil {
		return err
	}
	if err := l.solver.note(l.whole.DecideOptions(l.position, content, effort)); err != nil {
		return err
	}
	prospectOf := func(i int, option []game.Position) (prospect, error) {
		known, err := l.afterMove(i, option)
		p := prospect{isMove: known.Entry != game.Outside, outcome: known.Outcome(), isRough: !known.IsExact}
		p.cost[0] = int64(known.Distance)
		return p, err
	}
	return l.listCheapest(prospectOf, cost{math.MaxInt64}, func(int) bool { return true }, nil)
}

// afterMove is what the graph of the whole knows of the sum after a move in one part.
func (l *loopySum) afterMove(i int, option []game.Position) (loopy.Known, error) {
	if len(l.terms) == 1 {
		return l.whole.Known(option...)
	}
	positions := l.positions()
	positions[i] = nil
	for _, p := range option { // there is at most one
		if inside, err := l.terms[i].rules.Contains(p); !inside || err != nil {
			return loopy.Known{Value: loopy.Value{Entry: game.Outside}}, err
		}
		positions[i] = append(game.Position{}, p...)
	}
	return l.whole.Known(loopy.Join(positions))
}

// movesByValues has the cost of a move be the change in the part's value, and then in its stage. Whatever the
// loser does, the winner can lower a value, or go back to the same one at a lower stage.
func (l *loopySum) movesByValues() error {
	before := make([]loopy.Known, len(l.terms))
	rests := loopy.Rests(l.values)
	isClosed := make([]bool, len(l.terms))
	least := cost{math.MaxInt64}
	for i, t := range l.terms {
		if !t.isLoopy() {
			if rests[i].Entry >= 0 && rests[i].Entry < l.values[i].Entry {
				least = oneWay()
			}
			continue
		}
		var err error
		before[i], isClosed[i], err = l.explore(t)
		if err != nil {
			return err
		}
	}
	prospectOf := func(i int, option []game.Position) (prospect, error) {
		known, err := l.terms[i].planner.Graph().Known(option...)
		p := prospect{isMove: known.Entry != game.Outside, outcome: rests[i].Plus(known.Value).Outcome()}
		p.isRough = !isClosed[i]
		p.cost = cost{known.Entry - before[i].Entry, int64(known.Stage - before[i].Stage)}
		if len(option) != 1 {
			p.cost = oneWay()
		}
		return p, err
	}
	inEndingPart := func(i int, finder *moves.Finder, picker *moves.Picker) error {
		return l.movesInEndingPart(i, rests[i], finder, picker)
	}
	return l.listCheapest(prospectOf, least, func(i int) bool { return l.terms[i].isLoopy() }, inEndingPart)
}

// explore gives the options of a loopy part their values and their stages.
func (l *loopySum) explore(t term) (known loopy.Known, isClosed bool, err error) {
	graph := t.planner.Graph()
	isClosed, err = graph.Close(t.position, l.solver.optionalEffort())
	if err == nil && !isClosed {
		effort := loopy.Effort{Outcomes: l.solver.optionalEffort(), Values: l.solver.optionalEffort()}
		_, err = graph.DecideOptions(t.position, game.Values, effort)
	}
	if err := l.solver.note(isClosed, err); err != nil {
		return loopy.Known{}, false, err
	}
	known, err = graph.Known(t.position)
	return known, isClosed, err
}

// movesInEndingPart lists all that keep the outcome, since none can be undone.
func (l *loopySum) movesInEndingPart(i int, rest loopy.Value, finder *moves.Finder, picker *moves.Picker) error {
	t := l.terms[i]
	switch {
	case rest.Entry >= 0:
		return t.findMovesTo(l.sources[i], rest.Entry, finder, picker)
	case !l.solution.Drawn: // the rest is infinite or unknown, and so is the sum after any move here
		picker.Partial = !rest.IsKnown()
		return nil
	}
	draws := func(option []game.Position) (bool, error) {
		entry, err := l.sources[i].OptionEntry(option, false)
		outcome := rest.Plus(loopy.Value{Entry: max(entry, 0)}).Outcome()
		picker.Partial = picker.Partial || outcome == game.Unsettled
		return entry != game.Outside && outcome == game.Draw, err
	}
	return finder.Find(t.position, moves.Judge{Wins: draws}, picker)
}

// listCheapest lists the moves that keep a draw, or the winning moves of the least cost, which is at most
// least. The parts that are not judged by their prospects have another way to find theirs.
func (l *loopySum) listCheapest(prospectOf prospector, least cost, isJudged func(int) bool, other moveFinder) error {
	wanted := game.Loss
	if l.solution.Drawn {
		wanted = game.Draw
	}
	find := func(i int, finder *moves.Finder, picker *moves.Picker) error {
		if !isJudged(i) {
			return other(i, finder, picker)
		}
		isCheapest := func(option []game.Position) (bool, error) {
			p, err := prospectOf(i, option)
			switch {
			case err != nil || !p.isMove:
				return false, err
			case p.outcome == game.Unsettled, p.outcome == game.Loss && p.isRough:
				picker.Partial = true
			}
			if p.outcome == game.Loss && slices.Compare(p.cost[:], least[:]) < 0 {
				least = p.cost
			}
			return p.outcome == wanted && (wanted == game.Draw || p.cost == least), nil
		}
		return finder.Find(l.terms[i].position, moves.Judge{Wins: isCheapest}, picker)
	}
	// The first time round only finds the least cost.
	for i, t := range l.terms {
		if !isJudged(i) || wanted == game.Draw {
			continue
		}
		err := find(i, &moves.Finder{Meter: t.meter}, moves.NewPicker(t.rules, 0))
		if meter.IsLimit(err) || errors.Is(err, moves.ErrUnlisted) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return l.listMoves(find)
}
