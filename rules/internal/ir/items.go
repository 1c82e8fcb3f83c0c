package ir

import (
	"slices"

	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A clipFunc gives, for an entry of an item, the slot of a bound above which it
// does not matter, or NoSlot.
type clipFunc func(entry int) int

func noClip(int) int { return NoSlot }

// items takes a list apart. Lists written inside it dissolve into it, so repeated members stay.
func (c *checker) items(list *WrittenList, clip clipFunc) []Item {
	c.checkFors(list.Clauses)
	var all []Item
	for _, written := range list.Items {
		if written.IsTruth() {
			c.fail(written.At, "this is a truth value, 0 or 1, and not an item: "+
				"separate items by commas, and put a condition after if")
		}
		var inner []Item
		if written.Form == List {
			c.typeOf(written)
			inner = c.items(written.List, clip)
		} else {
			inner = []Item{c.expand(written, clip)}
		}
		for _, item := range inner {
			c.governed += len(list.Clauses)
			if c.governed > maxGoverned {
				c.failLimit(maxGoverned, "pairs of an item and a for or if")
				return nil
			}
			item.Clauses = slices.Concat(list.Clauses, item.Clauses)
			if list.Except != nil {
				item.Except = append(slices.Clip(item.Except), list.Except)
			}
			all = append(all, item)
		}
	}
	return all
}

const forOverTuples = "for needs a set of numbers, not of tuples; " +
	"give each entry its own for, as in for i in 1..3 for j in 1..3"

func (c *checker) checkFors(clauses []Clause) {
	var sets []*Node
	for _, clause := range clauses {
		if clause.IsFor() {
			sets = append(sets, clause.Set)
		}
	}
	for _, n := range sets {
		t := c.typeOf(n)
		if t.Width > 1 {
			c.fail(n.At, forOverTuples)
		}
		if t.Endless && len(sets) > 1 {
			c.needsEnd(n.At)
		}
	}
}

// expand turns each set in a written item into a for.
func (c *checker) expand(written *Node, clip clipFunc) Item {
	item := Item{At: written.At}
	entries := []*Node{written}
	if written.Form == Tuple {
		entries = written.Args
	}
	for _, entry := range entries {
		t := c.typeOf(entry)
		if !t.Set {
			item.Entries = append(item.Entries, entry)
			continue
		}
		clause := Clause{Set: entry, Slot: c.newSlots(t.MemberWidth()), Clip: NoSlot}
		if t.Width <= 1 {
			clause.Clip = clip(len(item.Entries))
		}
		if t.Endless && clause.Clip == NoSlot {
			c.needsEnd(entry.At)
		}
		item.Clauses = append(item.Clauses, clause)
		for i := range t.MemberWidth() {
			item.Entries = append(item.Entries, NewVariable(entry.At, clause.Slot+i))
		}
	}
	return item
}

// An ending says what stops a for over a set with no end: in a move line, an item
// that takes more than the position has; in a set, one that passes the slot limit.
type ending struct {
	verb  syntax.Verb // empty for a set
	limit int
}

// item checks an item, and gives a Stop to each of its clauses that needs one.
func (c *checker) item(item Item, end ending) {
	c.allNumbers(item.Entries)
	for _, except := range item.Except {
		c.member(item.Entries, except)
	}
	for i, clause := range slices.Backward(item.Clauses) {
		if !clause.IsFor() {
			c.condition(clause.Condition)
			continue
		}
		if clause.Clip == NoSlot && c.typeOf(clause.Set).Endless {
			item.Clauses[i].Stop = c.stop(item, i, end)
		}
		c.set(clause.Set)
	}
}

func (c *checker) stop(item Item, index int, end ending) *Stop {
	clause := item.Clauses[index]
	if end.verb == "" && end.limit == NoSlot {
		c.needsEnd(clause.Set.At)
	}
	stop := &Stop{Uniform: clause.Set.IsConstant()}
	for i, entry := range item.Entries {
		amount := c.leastTaking(entry, clause, item.Clauses[index+1:], end.verb)
		if amount == nil {
			continue
		}
		most := i
		switch end.verb {
		case syntax.Move:
			coordinate := newNumber(Node{Form: Coordinate, Slot: i})
			amount = NewApply(amount.At, c.Ops.Named(op.Subtract), coordinate, amount)
		case "":
			most = end.limit
		}
		c.number(amount)
		stop.Amounts = append(stop.Amounts, amount)
		stop.Most = append(stop.Most, most)
		usesOthers := slices.ContainsFunc(amount.Vars, func(slot int) bool { return slot != clause.Slot })
		if amount.ReadsPosition || usesOthers {
			stop.Uniform = false
		}
	}
	return stop
}

// leastTaking is the value of an entry that takes least, over the fors that come
// after an endless one. It is nil if the entry has no part in stopping that.
func (c *checker) leastTaking(entry *Node, outer Clause, later []Clause, verb syntax.Verb) *Node {
	i := slices.IndexFunc(later, func(inner Clause) bool { return inner.IsFor() && entry.Uses(inner.Slot) })
	if i < 0 {
		return entry
	}
	inner := later[i]
	if inner.Name == nil && inner.Set.Form == Span {
		ends := inner.Set.Args
		if verb == syntax.Move {
			return ends[len(ends)-1]
		}
		return ends[0]
	}
	if inner.Name != nil || inner.Set.Uses(outer.Slot) {
		c.needsEnd(outer.Set.At)
	}
	return nil
}
