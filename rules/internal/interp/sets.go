package interp

import (
	"math"
	"slices"

	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/endless"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// memberSteps is the cost of keeping and sorting a member of a set.
const memberSteps = 8

func (w *walker) isMember(entries []*ir.Node, of *ir.Node) bool {
	member := w.numbers(entries)
	return w.set(of).Has(&w.Arithmetic, of.At, member)
}

func (w *walker) set(n *ir.Node) set.Set {
	if n.Form == ir.Span { // which is quicker to make than to look up
		return w.makeSet(n)
	}
	return w.once(n, func() ir.Value { return ir.Value{IsSet: true, Set: w.makeSet(n)} }).Set
}

func (w *walker) makeSet(n *ir.Node) set.Set {
	small := func(arg *ir.Node) int64 { return w.Small(n.At, w.number(arg)) }
	switch {
	case n.Form == ir.Call:
		return w.call(n).Set
	case n.Form == ir.Choice:
		return w.set(w.chosen(n))
	case n.Form == ir.Span && len(n.Args) == 1:
		return set.From(small(n.Args[0]))
	case n.Form == ir.Span:
		return set.Set{Lo: small(n.Args[0]), Hi: small(n.Args[1])}
	case n.Is(op.UpTo):
		return w.set(n.Args[0]).UpTo(&w.Arithmetic, small(n.Args[1]))
	case n.Form == ir.Apply && len(n.Args) == 0:
		return n.Op.Set(&w.Arithmetic, n.At, 0)
	case n.Form == ir.Apply:
		return n.Op.Set(&w.Arithmetic, n.At, w.number(n.Args[0]))
	case n.Members.Same != nil:
		return w.set(n.Members.Same)
	case n.Type.Endless:
		return w.listLater(n)
	}
	return w.collect(n)
}

func (w *walker) collect(n *ir.Node) set.Set {
	var members []int64
	for _, item := range n.Members.Items {
		w.each(&item, math.MinInt64, func() {
			members = append(members, w.numbers(item.Entries)...)
			w.Step(memberSteps)
			if len(members)%effort.LongList < len(item.Entries) {
				w.Room(n.At, len(members))
			}
		})
	}
	return set.Of(set.Distinct(&w.Arithmetic, members, n.Type.MemberWidth()))
}

// listLater is a set with no end, which is listed with the variables as they are here.
func (w *walker) listLater(n *ir.Node) set.Set {
	vars := slices.Clone(w.vars)
	w.Step(int64(len(vars)))
	return set.Endless(func(limit int64) []int64 {
		outer := w.vars
		w.vars = vars
		w.vars[n.Members.Limit] = limit
		members := w.collect(n).UpTo(&w.Arithmetic, limit).List
		w.vars = outer
		return members
	})
}

// each calls visit for every choice of an item's variables that its clauses and
// exceptions allow. It may leave out entries below least.
func (w *walker) each(item *ir.Item, least int64, visit func()) {
	w.eachUnder(item.Clauses, item, least, visit)
}

// eachUnder is each for the clauses that remain.
func (w *walker) eachUnder(clauses []ir.Clause, item *ir.Item, least int64, visit func()) {
	if len(clauses) == 0 {
		for _, except := range item.Except {
			if w.isMember(item.Entries, except) {
				return
			}
		}
		visit()
		return
	}
	clause := &clauses[0]
	inner := func() { w.eachUnder(clauses[1:], item, least, visit) }
	switch {
	case clause.IsEndless():
		w.untilStop(item.At, clause, inner)
	case clause.IsFor():
		w.loop(clause, least, inner)
	case w.holds(clause.Condition) && w.Err == nil:
		inner()
	}
}

func (w *walker) loop(clause *ir.Clause, least int64, visit func()) {
	s := w.set(clause.Set)
	if clause.Clip != ir.NoSlot {
		s = s.UpTo(&w.Arithmetic, w.vars[clause.Clip])
	}
	if s.IsSpan() {
		if clause.Name == nil { // the member is itself an entry
			s.Lo = max(s.Lo, least)
		}
		s.Each(&w.Arithmetic, clause.Set.At, func(x int64) bool {
			w.vars[clause.Slot] = x
			visit()
			return true
		})
		return
	}
	for member := range slices.Chunk(s.List, clause.Set.Type.MemberWidth()) {
		if !w.Step(loopSteps) {
			return
		}
		copy(w.vars[clause.Slot:], member)
		visit()
	}
}

func (w *walker) untilStop(at syntax.Pos, clause *ir.Clause, visit func()) {
	stop := clause.Stop
	loop := endless.Loop[*walker]{At: at, Slot: clause.Slot, Most: stop.Most}
	for _, amount := range stop.Amounts {
		loop.Amounts = append(loop.Amounts, func(w *walker) int64 { return w.number(amount) })
	}
	members := w.set(clause.Set)
	if !w.tested[stop] {
		loop.LookAhead(w, &w.Arithmetic, w.vars, members, stop.Uniform)
		w.tested[stop] = stop.Uniform && w.Err == nil
	}
	loop.Run(w, &w.Arithmetic, w.vars, members, func(*walker) { visit() })
}
