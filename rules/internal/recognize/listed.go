package recognize

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
)

// withoutGuards sets apart the conditions of a move that have no variable. It gives
// where they hold, and a recognizer for what is left, which is its only move.
func (r *reader) withoutGuards(written *ir.Move) (bare *recognizer, regions []relation.Region, ok bool) {
	move := *written
	move.Index = 0
	move.Clauses = nil
	var guards []*ir.Node
	for _, clause := range written.Clauses {
		if clause.IsFor() {
			move.Clauses = append(move.Clauses, clause)
			continue
		}
		for _, condition := range conjuncts(clause.Condition) {
			if len(condition.Vars) == 0 {
				guards = append(guards, condition)
			} else {
				clause.Condition = condition
				move.Clauses = append(move.Clauses, clause)
			}
		}
	}
	regions, ok = combine(guards, true, func(n *ir.Node) ([]relation.Region, bool) { return r.where(n, true, scope{}) })
	bare = &recognizer{known: r.known}
	bare.Instance, bare.machine = r.WithMove(&move)
	bare.machine.Begin(r.known.position())
	return bare, r.inhabited(regions), ok && all(regions, isModest)
}

func conjuncts(n *ir.Node) []*ir.Node {
	if n.Is(op.And) {
		return append(conjuncts(n.Args[0]), conjuncts(n.Args[1])...)
	}
	return []*ir.Node{n}
}

// guarded has a copy of a move for each region.
func guarded(move relation.Move, regions []relation.Region) []relation.Move {
	var moves []relation.Move
	for _, region := range regions {
		move.Region = region
		moves = append(moves, move)
	}
	return moves
}

// readCode reads a move of a game in which heaps are broken.
func (r *reader) readCode(written *ir.Move) ([]relation.Move, error) {
	if r.Width > 1 || r.HasLast {
		return nil, r.obstacle(written.Line.Pos, "a kernel breaks only a heap that has no other coordinate")
	}
	bare, regions, ok := r.withoutGuards(written)
	code, isCode := bare.takeAndBreak(bare.Moves)
	if !ok || !isCode {
		return nil, r.obstacle(written.Line.Pos, "a move breaks a heap, and this is not part of a take-and-break code")
	}
	if len(written.Parts) > 1 && r.Requires != nil {
		zeroIsLegal, err := r.Game.Game.Legal(make([]int64, r.Length))
		if err != nil {
			return nil, r.obstacle(r.Requires[0].At, "this has a fault at heap 0")
		}
		for take := 0; take < len(code.Digits) && !zeroIsLegal; take++ {
			code.Digits[take] &= ir.LeavesTwo // no part may be empty
		}
	}
	move := relation.Move{Place: r.Source.Place(written.Line.Pos), Option: r.coordinates, Code: &code}
	return guarded(move, regions), nil
}

// listedMoves reads a move that takes the same vectors wherever its guards hold.
func (r *reader) listedMoves(written *ir.Move) ([]relation.Move, bool) {
	bare, regions, ok := r.withoutGuards(written)
	if ok && len(regions) == 0 {
		return nil, true
	}
	option, isConstant := r.knownOption(written)
	if !ok || !isConstant || r.HasLast || !bare.isInvariant(bare.Moves[0]) {
		return nil, false
	}
	move := relation.Move{Place: r.Source.Place(written.At), Option: option}
	order := slices.Clone(r.order[:r.Heaps])
	move.Takes = func(corner []int64) ([]int64, error) { return bare.takenFrom(corner, order) }
	move.MostTaken = bare.mostAmount()
	return guarded(move, regions), true
}

// knownOption is the option of a move, if the known coordinates of all its options are the same.
func (r *reader) knownOption(written *ir.Move) ([]relation.Form, bool) {
	entries := make([]relation.Form, len(written.Entries))
	for c, entry := range written.Entries {
		if !r.known.set.has(c) {
			continue
		}
		cases, ok := r.cases(entry, scope{})
		if !ok || len(cases) != 1 || len(cases[0].region) > 0 || !cases[0].form.IsConstant() {
			return nil, false
		}
		entries[c] = cases[0].form
	}
	return r.optionOf(written, entries), true
}

// takenFrom lists the vectors that the one move takes. Its heap c is order[c] of
// the corner and of the vectors.
func (r *recognizer) takenFrom(corner []int64, order []int) ([]int64, error) {
	arranged := make([]int64, len(order))
	for c, source := range order {
		arranged[c] = corner[source]
	}
	rec := r.recordWithin(r.Moves, arranged)
	count := len(rec.singles) / len(order)
	r.machine.Room(r.Moves[0].At, count*len(corner))
	if err := r.machine.End(); err != nil {
		return nil, err
	}
	vectors := make([]int64, count*len(corner))
	for i := range count {
		for c, source := range order {
			vectors[i*len(corner)+source] = rec.singles[i*len(order)+c]
		}
	}
	return vectors, nil
}

// mostAmount is the most that the one move takes from any heap, or 0 if it has no bound.
func (r *recognizer) mostAmount() int64 {
	rec, ok := r.recordAll(r.Moves...)
	if !ok {
		return 0
	}
	amounts := append(rec.singles, 1)
	for _, run := range rec.runs {
		if run.count == noEnd {
			return 0
		}
		for c, first := range run.first {
			amounts = append(amounts, first+(run.count-1)*run.step[c])
		}
	}
	return slices.Max(amounts)
}
