package recognize

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Whole describes a rule to the prover. Nothing is read until it is asked for.
func Whole(game *eval.Game) *relation.Whole {
	whole := &relation.Whole{Moves: func() (*relation.Layer, error) { return newWholeReader(game).read() }}
	whole.Outside = func() (*relation.Layer, error) {
		r := newCountingReader(game)
		r.requiresOnly = true
		return r.read()
	}
	if game.Game.Claim.Losing != nil {
		whole.Losing = func() (*relation.Function, error) { return newWholeReader(game).readClaim(game.Losing) }
		whole.Counted = func() (*relation.Function, error) { return newCountingReader(game).readClaim(game.Losing) }
	}
	if game.Game.Claim.Grundy != nil {
		whole.Grundy = func() (*relation.Function, error) { return newWholeReader(game).readClaim(game.Grundy) }
		whole.Counted = func() (*relation.Function, error) { return newCountingReader(game).readClaim(game.Grundy) }
	}
	return whole
}

// Query describes the rule's further expression, for positions within 64 bits.
func Query(game *eval.Game) (*relation.Function, error) {
	return newCountingReader(game).function(game.Query, false, false)
}

// newCountingReader need only be right for positions within 64 bits.
func newCountingReader(game *eval.Game) *reader {
	r := newWholeReader(game)
	r.isBounded = true
	return r
}

func newWholeReader(game *eval.Game) *reader {
	r := newReader(game, game.NewMachine(), slices.Repeat([]int64{relation.Free}, game.Length))
	r.isWhole = true
	return r
}

func (r *reader) readClaim(claim *ir.Function) (*relation.Function, error) {
	r.claim = claim
	f, err := r.function(claim.Body, claim == r.Losing, r.Unordered)
	if err != nil {
		return nil, err
	}
	f.Named = r.Named(claim)
	return f, nil
}

// function reads an expression of the position, which may get the heaps sorted.
func (r *reader) function(n *ir.Node, isTruth, sorts bool) (*relation.Function, error) {
	if err := r.start(); err != nil {
		return nil, err
	}
	f := &relation.Function{Named: r.length}
	for more := true; more; more = sorts && ir.NextArrangement(r.order[:r.Heaps]) {
		r.arrange()
		read := r.cases
		if isTruth {
			read = r.truthCases
		}
		cases, ok := read(n, scope{})
		for _, c := range cases {
			for heap := 1; heap < r.Heaps && sorts; heap++ {
				c.region = c.region.And(r.coordinates[heap].Minus(r.coordinates[heap-1]))
			}
			ok = ok && isModest(c.region) && !r.isOpaque(c.region.And(c.form))
			f.Cases = append(f.Cases, relation.Case{Region: c.region, Value: c.form})
		}
		if !ok {
			return nil, r.obstacle(n.At, "this is not linear")
		}
	}
	f.Terms = r.layer.Terms
	return f, nil
}

// readWhole gives the cases of any move. Those of a rule with a first move say when they are made.
func (r *reader) readWhole(written *ir.Move) ([]relation.Move, error) {
	moves, linear := r.wholeCases(written)
	if !linear {
		return nil, r.obstacle(written.At, "this move is not linear")
	}
	for i := 0; i < len(moves) && r.HasFirst; i++ {
		isOpening := relation.Unknown(r.length - 1).Shift(-1)
		if !written.Line.First {
			isOpening = isOpening.Not()
		}
		moves[i].Region = moves[i].Region.And(isOpening)
	}
	return moves, nil
}

func (r *reader) wholeCases(written *ir.Move) ([]relation.Move, bool) {
	switch {
	case written.Verb == syntax.Octal:
		return r.codeCases(written), r.Width == 1
	case written.Verb == syntax.Split && written.Parts == nil:
		return nil, false
	}
	isSure := func(move relation.Move) bool {
		return !move.Doubtful && !r.isOpaque(slices.Concat(move.Region, move.Option, slices.Concat(move.Parts...)))
	}
	moves, ok := r.linearMoves(written, 1)
	if ok && all(moves, isSure) {
		return moves, true
	}
	// What is not linear in a variable may be so for each of its values.
	if unrolled, ok := r.linearMoves(written, manyMembers); ok && (all(unrolled, isSure) || len(moves) == 0) {
		moves = unrolled
	} else if moves == nil {
		return nil, false
	}
	hasLinearOptions := func(move relation.Move) bool {
		return !r.isOpaque(slices.Concat(move.Option, slices.Concat(move.Parts...)))
	}
	return moves, all(moves, hasLinearOptions)
}

// codeCases spells out an octal line. Its variables are the sums of the first parts, which
// lets the prover add up one part at a time, and how often the digits have repeated.
func (r *reader) codeCases(written *ir.Move) (moves []relation.Move) {
	const mostParts = 3
	code := r.LineCodes[written.Line.Index]
	for take, digit := range code.Digits {
		rest := relation.Unknown(heap).Shift(int64(-take))
		move := relation.Move{Place: r.Source.Place(written.Line.Pos)}
		if take >= len(code.Digits)-code.Repeat {
			repeats := relation.Unknown(relation.FirstVariable + mostParts)
			rest = rest.Plus(int64(-code.Repeat), repeats)
			move.Region = relation.Region{repeats}
		}
		for count := range mostParts + 1 {
			if digit>>count&1 != 0 {
				moves = append(moves, r.leaving(move, rest, count))
			}
		}
	}
	return moves
}

// leaving completes a move that leaves so many heaps that are not empty, or else heap 0.
func (r *reader) leaving(move relation.Move, rest relation.Form, count int) relation.Move {
	part := func(f relation.Form) []relation.Form {
		return append([]relation.Form{f}, make([]relation.Form, r.length-1)...)
	}
	if count == 0 {
		move.Region = move.Region.And(rest, rest.Times(-1))
		move.Option = part(rest)
		return move
	}
	var before relation.Form
	for i := range count {
		sum := relation.Unknown(relation.FirstVariable + i)
		if i == count-1 {
			sum = rest
		}
		move.Parts = append(move.Parts, part(sum.Minus(before)))
		move.Region = move.Region.And(sum.Minus(before).Shift(-1))
		before = sum
	}
	if count == 1 {
		move.Option = move.Parts[0]
		move.Parts = nil
	}
	return move
}
