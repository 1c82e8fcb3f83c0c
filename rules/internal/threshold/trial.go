package threshold

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// The outcomes of an item's effect.
const (
	givesMove = iota
	takesNothing
	leavesTheBoard
	isExcepted
)

// lastMember is the outcome for the last member of a constant set.
const lastMember = -1

// trials tries one subject. A trial is one position, and one member for each for.
type trials struct {
	*finder
	subject
	sampler sampler
	record  record
	// steps is the work so far, which ends at limit.
	steps, limit int64
	// costlyFrom has the least size at which a node has taken too many steps.
	costlyFrom map[*ir.Node]int64
	// greatest has, for a constant set, the greatest number in each entry of its members.
	greatest map[*ir.Node][]int64

	// These belong to the trial under way.
	size     int64
	position []int64
	notes    []note
	calls    []*ir.Function
}

// A note is an outcome in the trial under way.
type note struct {
	watch   *watch
	outcome int64
}

func (f *finder) newTrials(s subject) *trials {
	return &trials{
		finder:     f,
		subject:    s,
		sampler:    newSampler(s.constants),
		record:     record{byKey: map[watchKey]*watch{}},
		costlyFrom: map[*ir.Node]int64{},
		greatest:   map[*ir.Node][]int64{},
		position:   make([]int64, f.Length),
	}
}

func (t *trials) note(key watchKey, outcome int64) {
	t.notes = append(t.notes, note{watch: t.record.watch(key), outcome: outcome})
}

// try makes one trial at a position whose largest heap is size.
func (t *trials) try(size int64) {
	t.size = size
	t.notes = t.notes[:0]
	t.steps += visitSteps
	t.sampler.position(t.position, t.Rule, size)
	t.evaluator.Place(t.position)
	if t.move == nil {
		t.visit(t.condition)
	} else {
		t.tryMove()
	}
	for _, n := range t.notes {
		if size <= t.tested {
			n.watch.noteTested(n.outcome)
		} else {
			n.watch.noteFar(n.outcome, size)
		}
	}
}

func (t *trials) tryMove() {
	chosen, allowed := t.choose(t.move.Clauses)
	if !chosen {
		return
	}
	outcome, known := t.tryOption()
	if !known || outcome == leavesTheBoard {
		t.forgetVariables()
	}
	if known && allowed {
		t.note(watchKey{aspect: effect}, outcome)
	}
}

// forgetVariables drops what the trial has shown of the members that it chose.
// In take k*k for k in 1..n if k < 2000, a k that takes too much meets no guard.
func (t *trials) forgetVariables() {
	if !slices.ContainsFunc(t.move.Clauses, ir.Clause.IsFor) {
		return
	}
	t.notes = slices.DeleteFunc(t.notes, func(n note) bool {
		return n.watch.key.aspect == member || len(n.watch.key.node.Vars) > 0
	})
}

// tryOption gives the effect of the move with the members that were chosen.
func (t *trials) tryOption() (outcome int64, known bool) {
	if t.move.Verb != syntax.Split {
		return t.tryItem(t.move.Item)
	}
	for _, summand := range t.move.Summands {
		chosen, _ := t.choose(summand.Clauses)
		if !chosen {
			continue
		}
		outcome, known = t.tryItem(summand)
		if !known || outcome == leavesTheBoard {
			return outcome, known
		}
	}
	return givesMove, true
}

func (t *trials) tryItem(item ir.Item) (outcome int64, known bool) {
	inside := true
	meetsDemand := false
	known = true
	for c, entry := range item.Entries {
		x, ok := t.visit(entry)
		known = known && ok
		meetsDemand = meetsDemand || t.move.Demand.MetBy(x)
		if t.move.Verb == syntax.Take {
			inside = inside && x <= t.position[c]
		} else {
			inside = inside && ir.Inside(x)
		}
	}
	switch {
	case !inside:
		return leavesTheBoard, known
	case !meetsDemand:
		return takesNothing, known
	case t.isExcepted(item):
		return isExcepted, known
	}
	return givesMove, known
}

func (t *trials) isExcepted(item ir.Item) bool {
	for _, except := range item.Except {
		t.visit(except)
	}
	return slices.ContainsFunc(item.Exceptions(t.Ops), func(kept *ir.Node) bool {
		v, ok := t.evaluate(kept)
		return ok && v.Number == 0
	})
}

// choose draws a member for each for, and reports whether each had one, and
// whether all the ifs hold. It goes on past an if that does not.
func (t *trials) choose(clauses []ir.Clause) (chosen, allowed bool) {
	allowed = true
	for _, clause := range clauses {
		if !clause.IsFor() {
			holds, ok := t.visit(clause.Condition)
			allowed = allowed && ok && holds != 0
			continue
		}
		t.visit(clause.Set)
		if !t.chooseMember(clause) {
			return false, false
		}
	}
	return true, allowed
}

func (t *trials) chooseMember(clause ir.Clause) bool {
	members, ok := t.membersOf(clause.Set)
	if !ok || members.IsEmpty() {
		return false
	}
	var x int64
	var isLast bool
	if members.IsSpan() {
		x = t.sampler.between(members.Lo, members.Hi, t.size)
		isLast = x == members.Hi
		t.evaluator.Assign(clause.Slot, x)
	} else {
		width := clause.Set.Type.MemberWidth()
		last := int64(len(members.List)/width - 1)
		index := t.sampler.between(0, last, last)
		for i, entry := range members.List[int(index)*width:][:width] {
			t.evaluator.Assign(clause.Slot+i, entry)
			x = entry
		}
		isLast = index == last
	}
	isBounded := clause.Set.IsConstant() && !clause.Set.Type.Endless
	if isBounded && clause.Name != nil && t.move != nil {
		outcome := int64(bits.Len64(uint64(max(x, -x))))
		if isLast {
			outcome = lastMember
		}
		t.note(watchKey{node: clause.Set, aspect: member}, outcome)
	}
	return true
}

// membersOf is a span or a list to draw from. A set such as primes cannot be
// listed far out, so at every size all the numbers from 1 stand in for it.
func (t *trials) membersOf(n *ir.Node) (set.Set, bool) {
	plain := n.Plain()
	if plain.Is(op.UpTo) && plain.Args[0].Type.Endless {
		all, ok := t.membersOf(plain.Args[0])
		end, hasEnd := t.evaluate(plain.Args[1])
		if all.IsSpan() {
			return set.Set{Lo: all.Lo, Hi: min(all.Hi, end.Number, math.MaxInt64-1)}, ok && hasEnd
		}
	}
	v, ok := t.evaluate(n)
	if v.Set.Stream != nil {
		return set.From(1), ok
	}
	return v.Set, ok
}
