package loopy

// passSteps is the work of a pass for a node or a move, which mostly misses the cache.
const passSteps = 8

// A region is the part of the graph that one pass labels: its inner nodes, and their options.
// A graph has one at a time.
type region struct {
	graph   *Graph
	members []node
	isInner []bool
	moves   int // of the inner nodes
	// The members with a move to member i are parents[starts[i]:starts[i+1]].
	starts  []uint32
	parents []int32
}

// walk gathers all that play reaches from the roots through listed nodes that are open. The caller closes it.
func (g *Graph) walk(roots []node, isOpen func(node) bool) *region {
	r := &region{graph: g, members: make([]node, 0, len(roots)), isInner: make([]bool, 0, len(roots))}
	for _, n := range roots {
		r.admit(n)
	}
	for i := 0; i < len(r.members); i++ {
		n := r.members[i]
		state := g.records[n].state
		goesOn := (state == listed || state == split) && isOpen(n)
		r.isInner = append(r.isInner, goesOn && state == listed)
		if !goesOn {
			continue
		}
		for _, option := range g.optionsOf(n) {
			r.admit(option)
		}
		r.moves += int(g.records[n].count)
	}
	return r
}

func (r *region) admit(n node) {
	if record := &r.graph.records[n]; record.member == 0 {
		r.members = append(r.members, n)
		record.member = int32(len(r.members))
	}
}

func (r *region) close() {
	for _, n := range r.members {
		r.graph.records[n].member = 0
	}
}

func (r *region) place(n node) int32 { return r.graph.records[n].member - 1 }

func (r *region) record(member int32) *record { return &r.graph.records[r.members[member]] }

func (r *region) size() int32 { return int32(len(r.members)) }

// charge counts one pass.
func (r *region) charge() error { return r.spend(int64(len(r.members) + r.moves)) }

// spend counts the visits of so many nodes and moves. A pass always ends, so they are progress.
func (r *region) spend(visits int64) error {
	if err := r.graph.meter.Afford(passSteps * float64(visits)); err != nil {
		return err
	}
	return r.graph.meter.Step(0)
}

// reverse lists the parents of each member.
func (r *region) reverse() error {
	r.starts = make([]uint32, len(r.members)+1)
	for member := range r.size() {
		for _, option := range r.innerOptions(member) {
			r.starts[r.place(option)]++
		}
	}
	for i := range r.members { // each list is then filled from its end
		r.starts[i+1] += r.starts[i]
	}
	r.parents = make([]int32, r.starts[len(r.members)])
	for member := range r.size() {
		for _, option := range r.innerOptions(member) {
			start := &r.starts[r.place(option)]
			*start--
			r.parents[*start] = member
		}
	}
	return r.charge()
}

func (r *region) innerOptions(member int32) []node {
	if !r.isInner[member] {
		return nil
	}
	return r.graph.optionsOf(r.members[member])
}

func (r *region) parentsOf(member int32) []int32 {
	return r.parents[r.starts[member]:r.starts[member+1]]
}
