package loopy

import (
	"fmt"
	"slices"
)

// What a record has in place of a finite value.
const (
	unknownValue  = -1
	infiniteValue = -2
)

// none ends a list of watchers.
const none = -1

// labelValues gives all that play reaches from the roots the generalized values that are certain. A split
// gets its value from its parts, so each level of splits takes another pass, until the deadline.
func (g *Graph) labelValues(roots []node, deadline int64) error {
	r := g.walk(roots, func(node) bool { return true })
	defer r.close()
	if err := r.reverse(); err != nil {
		return err
	}
	for known := r.knownSplits(); ; {
		if err := newLabeller(r, known).run(); err != nil {
			return err
		}
		before := len(known)
		known = r.knownSplits()
		if len(known) == before {
			return r.refuseSplitInCycle(deadline)
		}
		if g.meter.Steps() > deadline {
			return nil
		}
	}
}

// A knownSplit is a member whose parts all have their values.
type knownSplit struct {
	member int32
	value  Value
}

func (r *region) knownSplits() []knownSplit {
	if !r.graph.hasSplits {
		return nil
	}
	var known []knownSplit
	for member, n := range r.members {
		if r.graph.records[n].state != split {
			continue
		}
		if value := r.graph.valueOf(n); value.IsKnown() {
			known = append(known, knownSplit{member: int32(member), value: value})
		}
	}
	return known
}

// refuseSplitInCycle looks for a split of unknown value to which its own parts lead back.
func (r *region) refuseSplitInCycle(deadline int64) error {
	g := r.graph
	for _, n := range r.members {
		if g.records[n].state != split || g.valueOf(n).IsKnown() {
			continue
		}
		if r.leadsBackTo(n) {
			return fmt.Errorf("a move splits %v, and play can return there from one of the parts, so a sum may grow "+
				"without end; loopy play takes only splits that lie outside every cycle", g.shown(n))
		}
		if err := r.charge(); err != nil || g.meter.Steps() > deadline {
			return err
		}
	}
	return nil
}

func (r *region) leadsBackTo(start node) bool {
	isMet := make([]bool, len(r.members))
	for queue := []node{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range r.graph.optionsOf(queue[0]) {
			if next == start {
				return true
			}
			if !isMet[r.place(next)] {
				isMet[r.place(next)] = true
				queue = append(queue, next)
			}
		}
	}
	return false
}

// A labeller finds the generalized values of C. A. B. Smith ("Graphs and composite games", 1966), as A. S.
// Fraenkel and Y. Yesha state them ("The generalized Sprague–Grundy function", 1986). For k = 0, 1, …, a position
// gets the value k once its options have every smaller value, and each option either has a smaller value or has
// itself an option of value k. All other positions are infinite.
//
// A candidate for k watches one option that stands in its way, and is looked at again only when that gives way.
type labeller struct {
	*region
	splits []knownSplit
	cells  []cell

	value int32 // of the round
	// queue has the members that get it, by stage.
	queue []int32
	// watched lists the members that have had a watcher in the round, and woken those that have just given way.
	watched, woken []int32
	steps          int64
}

// A cell is what a labeller knows of a member.
type cell struct {
	value, stage int32
	// reaches is the latest value that one of its options has got.
	reaches int32
	// Its first so many options have smaller values. It watches the one at cursor.
	smaller, cursor uint32
	// firstWatcher starts the list of those that watch it, and nextWatcher goes on with the list that it is in.
	firstWatcher, nextWatcher int32
}

func newLabeller(r *region, splits []knownSplit) *labeller {
	blank := cell{value: unknownValue, reaches: unknownValue, firstWatcher: none}
	return &labeller{region: r, splits: splits, cells: slices.Repeat([]cell{blank}, len(r.members))}
}

func (l *labeller) run() error {
	candidates := make([]int32, 0, len(l.members))
	for member := range l.size() {
		if l.isInner[member] {
			candidates = append(candidates, member)
		}
	}
	for ; len(candidates) > 0; l.value++ {
		l.round(candidates)
		steps := l.steps + int64(len(candidates)+len(l.splits))
		l.steps = 0
		if err := l.spend(steps); err != nil {
			return err
		}
		candidates = slices.DeleteFunc(candidates, func(member int32) bool { return l.cells[member].reaches != l.value })
	}
	l.store()
	return l.charge()
}

// round gives out one value.
func (l *labeller) round(candidates []int32) {
	l.queue = l.queue[:0]
	for _, s := range l.splits {
		switch value := int64(l.value); {
		case s.value.Entry == value:
			l.give(s.member, 0)
		case s.value.Entry > value || slices.Contains(s.value.Finite, value):
			l.cells[s.member].reaches = l.value
		}
	}
	for _, member := range candidates {
		l.cells[member].cursor = l.cells[member].smaller
		l.advance(member, 0)
	}
	for next := 0; next < len(l.queue); next++ {
		l.tellParents(l.queue[next])
	}
	for _, member := range l.watched {
		l.cells[member].firstWatcher = none
	}
	l.watched = l.watched[:0]
}

func (l *labeller) give(member, stage int32) {
	l.cells[member].value = l.value
	l.cells[member].stage = stage
	l.queue = append(l.queue, member)
}

// advance passes over the options that no longer stand in a candidate's way. If that is all, it gets the value.
func (l *labeller) advance(member, stage int32) {
	c := &l.cells[member]
	for options := l.innerOptions(member); int(c.cursor) < len(options); c.cursor++ {
		l.steps++
		place := l.place(options[c.cursor])
		switch option := &l.cells[place]; {
		case option.value != unknownValue && option.value < l.value:
			options[c.cursor], options[c.smaller] = options[c.smaller], options[c.cursor]
			c.smaller++
		case option.reaches != l.value:
			if option.firstWatcher == none {
				l.watched = append(l.watched, place)
			}
			c.nextWatcher = option.firstWatcher
			option.firstWatcher = member
			return
		}
	}
	l.give(member, stage)
}

// tellParents follows up a member that has got the value.
func (l *labeller) tellParents(member int32) {
	l.woken = l.woken[:0]
	for _, parent := range l.parentsOf(member) {
		if c := &l.cells[parent]; c.reaches != l.value {
			c.reaches = l.value
			l.woken = append(l.woken, parent)
		}
	}
	l.steps += int64(len(l.parentsOf(member)))
	for _, parent := range l.woken {
		for watcher := l.cells[parent].firstWatcher; watcher != none; {
			next := l.cells[watcher].nextWatcher
			if l.cells[watcher].reaches != l.value { // or else it cannot have the value itself
				l.advance(watcher, l.cells[member].stage+1)
			}
			watcher = next
		}
	}
}

// store calls a member without a value infinite, unless it leads through such members to one whose moves are unknown.
func (l *labeller) store() {
	isDoubtful := make([]bool, len(l.members))
	for member := range l.size() {
		isDoubtful[member] = !l.isInner[member]
	}
	for _, s := range l.splits {
		isDoubtful[s.member] = false
	}
	l.queue = l.queue[:0]
	for member := range l.size() {
		if isDoubtful[member] {
			l.queue = append(l.queue, member)
		}
	}
	for next := 0; next < len(l.queue); next++ {
		for _, parent := range l.parentsOf(l.queue[next]) {
			if !isDoubtful[parent] && l.cells[parent].value == unknownValue {
				isDoubtful[parent] = true
				l.queue = append(l.queue, parent)
			}
		}
	}
	for member, c := range l.cells {
		if !l.isInner[member] || isDoubtful[member] {
			continue
		}
		record := l.record(int32(member))
		record.value = c.value
		record.stage = c.stage
		if c.value == unknownValue {
			record.value = infiniteValue
		}
	}
}
