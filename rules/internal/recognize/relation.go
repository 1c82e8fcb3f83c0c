package recognize

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// mostUnordered is the most unordered heaps whose arrangements are written out.
const mostUnordered = 4

// Relation describes the moves of any rule. Nothing is read until it is asked for.
func Relation(game *eval.Game) relation.Relation {
	var machine *eval.Machine
	described := relation.Relation{HasRequire: game.Requires != nil}
	described.Rows, _ = game.Rows()
	described.Unchanged = func(c int) bool { return isUnchanged(game.Rule, c) }
	described.Read = func(known []int64) (*relation.Layer, error) {
		if machine == nil {
			machine = game.NewMachine()
		}
		return newReader(game, machine, known).read()
	}
	return described
}

func newReader(game *eval.Game, machine *eval.Machine, known []int64) *reader {
	// The mark of the first move, if there is one, is 0 unless it is given.
	values := make([]int64, game.Length)
	copy(values, known)
	return &reader{Game: game, machine: machine, known: newKnown(values), layer: &relation.Layer{}, length: len(known)}
}

// moves are those of the opening, or the later ones, or all.
func (r *reader) moves() []*ir.Move {
	if r.isWhole {
		return r.Moves
	}
	opening := r.IsOpening(r.known.position()) // in which a last take that is not known is 0
	return slices.DeleteFunc(slices.Clone(r.Moves), func(move *ir.Move) bool { return move.Line.First != opening })
}

func breaksHeaps(move *ir.Move) bool { return move.Verb == syntax.Split || move.Verb == syntax.Octal }

func isUnchanged(rule *ir.Rule, c int) bool {
	keeps := func(move *ir.Move) bool {
		if breaksHeaps(move) || c >= len(move.Entries) {
			return !breaksHeaps(move)
		}
		entry := move.Entries[c].Plain()
		if move.Verb == syntax.Take {
			return entry.Form == ir.Const && entry.Value == 0
		}
		return entry.Form == ir.Coordinate && entry.Slot == c
	}
	return c < rule.Width && (c >= rule.Heaps || !rule.Unordered) && all(rule.Moves, keeps)
}

// A reader reads one layer of a relation.
type reader struct {
	*eval.Game
	machine *eval.Machine
	known   *knownCoordinates
	layer   *relation.Layer
	length  int // of a position, with the mark of the first move only if that is known
	visits  int
	// isWhole says that it reads for the prover, as relation.Whole describes.
	isWhole bool
	// isBounded says that it reads for counting, and requiresOnly that it leaves out the stops and moves.
	isBounded, requiresOnly bool
	claim                   *ir.Function // that it reads, if any
	// visitMove, if set, is told of each case of each move.
	visitMove func(*ir.Line, relation.Move)

	// The rule's coordinate c is the relation's order[c], and has the form coordinates[c].
	order       []int
	coordinates []relation.Form
	opaqueKeys  []opaqueKey
	variables   []variable // of the present move
}

// A variable is that of a for, or else a quotient.
type variable struct {
	slot     int
	quotient relation.Term
}

// visit counts one more node, and reports whether reading may go on.
func (r *reader) visit() bool {
	r.visits++
	return r.visits <= maxVisits
}

func (r *reader) obstacle(at syntax.Pos, reason string) error {
	return &relation.Obstacle{Place: r.Source.Place(at), Reason: reason}
}

// start checks the size of a rule, and arranges its heaps as they stand.
func (r *reader) start() error {
	switch {
	case r.length > relation.MaxCoordinates:
		return &relation.Obstacle{Reason: fmt.Sprintf("it has more than %d coordinates", relation.MaxCoordinates)}
	case r.Unordered && r.Heaps > mostUnordered:
		return &relation.Obstacle{Reason: fmt.Sprintf("it has more than %d unordered heaps", mostUnordered)}
	}
	for c := range r.length {
		r.order = append(r.order, c)
	}
	return nil
}

// read gives unordered heaps the stops and the moves of all their arrangements.
func (r *reader) read() (*relation.Layer, error) {
	if err := r.start(); err != nil {
		return nil, err
	}
	var outsides [][]relation.Region
	for more := true; more; more = r.Unordered && ir.NextArrangement(r.order[:r.Heaps]) {
		r.arrange()
		outside, err := r.regionsOf(r.Requires, false)
		if err != nil {
			return nil, err
		}
		outsides = append(outsides, outside)
		if r.requiresOnly {
			continue
		}
		if err := r.readStopsAndMoves(); err != nil {
			return nil, err
		}
	}
	r.layer.Outside = outsides[0]
	if !all(outsides[1:], r.isOutside) {
		return nil, r.obstacle(r.Requires[0].At, "it is not plain that this holds for the heaps in any order")
	}
	return r.layer, nil
}

func (r *reader) arrange() {
	r.coordinates = make([]relation.Form, r.length)
	for c, source := range r.order {
		r.coordinates[c] = relation.Unknown(source)
		if value, ok := r.known.value(c); ok {
			r.coordinates[c] = relation.Constant(value)
		}
	}
}

// isOutside reports whether some regions lie outside the game. If those of all the
// arrangements do, then the order of the heaps does not matter to a require.
func (r *reader) isOutside(regions []relation.Region) bool {
	facts := r.layer.Facts(r.length)
	return all(regions, func(region relation.Region) bool { return facts.And(region...).IsCoveredBy(r.layer.Outside) })
}

func (r *reader) readStopsAndMoves() error {
	stops, err := r.regionsOf(r.Stops, true)
	if err != nil {
		return err
	}
	for _, stop := range stops {
		if !slices.ContainsFunc(r.layer.Stops, stop.Equal) {
			r.layer.Stops = append(r.layer.Stops, stop)
		}
	}
	read := r.readMove
	if slices.ContainsFunc(r.moves(), breaksHeaps) {
		read = r.readCode
	}
	if r.isWhole {
		read = r.readWhole
	}
	for _, written := range r.moves() {
		moves, err := read(written)
		if err != nil {
			return err
		}
		for _, move := range moves {
			if r.visitMove != nil {
				r.visitMove(written.Line, move)
			}
			if !slices.ContainsFunc(r.layer.Moves, move.Equal) {
				r.layer.Moves = append(r.layer.Moves, move)
			}
		}
		if len(r.layer.Moves) > mostCases {
			return r.obstacle(written.At, fmt.Sprintf("with this the moves have more than %d cases", mostCases))
		}
	}
	return nil
}

// regionsOf is where any of some conditions on the position is true, or else false.
func (r *reader) regionsOf(conditions []*ir.Node, truth bool) ([]relation.Region, error) {
	var union []relation.Region
	for _, condition := range conditions {
		r.variables = nil
		regions, ok := r.where(condition, truth, scope{})
		if !ok || !all(regions, isModest) {
			return nil, r.obstacle(condition.At, "this condition has too many cases, or too large a number")
		}
		union = append(union, r.inhabited(regions)...)
	}
	return union, nil
}

func isModest(forms relation.Region) bool { return all(forms, relation.Form.IsModest) }

// inhabited drops the regions that have no position.
func (r *reader) inhabited(regions []relation.Region) []relation.Region {
	facts := r.layer.Facts(r.length)
	return slices.DeleteFunc(regions, func(region relation.Region) bool { return facts.And(region...).IsEmpty() })
}
