package recognize

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// A range of up to fewMembers is quicker as single moves than as a run.
	fewMembers = 4
	// manyMembers is the most that are written out, where nothing else is linear.
	manyMembers = 64
	// A move with several variables is split into runs, if one has so few values.
	mostResidues = 32
	// A move is split by the state that it leads to, if that has at most so many values.
	mostNextStates = 16
)

// readMove gives the cases of a take or a move.
func (r *reader) readMove(written *ir.Move) ([]relation.Move, error) {
	moves, linear := r.linearMoves(written, fewMembers)
	if linear && all(moves, r.keepsToLayers) && all(moves, isRunOrCone) {
		return moves, nil
	}
	unrolled, ok := r.linearMoves(written, manyMembers)
	if ok && all(unrolled, r.keepsToLayers) && all(unrolled, isRunOrCone) {
		return unrolled, nil
	}
	if listed, ok := r.listedMoves(written); ok {
		return listed, nil
	}
	if linear && !all(moves, r.keepsToLayers) {
		return nil, r.obstacle(written.At, "this move gives a state, or last, too many values")
	}
	if linear {
		return nil, r.obstacle(written.At, "the options of this move lie neither on a line nor in a plane")
	}
	return nil, r.obstacle(written.At, "this move is not linear, and what it takes depends on the position")
}

func isRunOrCone(move relation.Move) bool { return len(move.Variables()) <= 1 || move.IsCone() }

// keepsToLayers reports whether the known coordinates are known after a move too.
func (r *reader) keepsToLayers(move relation.Move) bool {
	for c, f := range move.Option {
		if r.known.set.has(c) && !f.IsConstant() {
			return false
		}
	}
	return true
}

// A moveReader goes through the clauses of one move.
type moveReader struct {
	*reader
	written *ir.Move
	clauses []ir.Clause // with the exceptions as further ifs
	// unrolled is the most members of a range that are written out.
	unrolled int
	cases    []relation.Move
	// doubts counts the conditions above the present clause that have been left out.
	doubts int
}

func (r *reader) linearMoves(written *ir.Move, unrolled int) ([]relation.Move, bool) {
	r.variables = nil
	m := &moveReader{reader: r, written: written, unrolled: unrolled}
	for _, clause := range written.Clauses {
		if clause.IsFor() {
			m.clauses = append(m.clauses, clause)
			continue
		}
		for _, condition := range conjuncts(clause.Condition) {
			m.clauses = append(m.clauses, ir.Clause{Condition: condition})
		}
	}
	for _, condition := range written.Exceptions(r.Ops) {
		m.clauses = append(m.clauses, ir.Clause{Condition: condition})
	}
	if !m.under(m.clauses, nil, scope{}) {
		return nil, false
	}
	facts := r.layer.Facts(r.length)
	var moves []relation.Move
	for _, move := range r.splitByStates(m.cases, facts) {
		if facts.And(move.Region...).IsEmpty() {
			continue
		}
		if r.isWhole {
			moves = append(moves, move)
			continue
		}
		narrowed, ok := narrow(move, fewMembers, mostResidues, mostCases)
		if !ok {
			return nil, false
		}
		for _, part := range narrowed {
			if !isModest(part.Region) || !isModest(part.Option) {
				return nil, false
			}
			if len(narrowed) == 1 || !facts.And(part.Region...).IsEmpty() {
				moves = append(moves, part)
			}
		}
	}
	return moves, len(moves) <= mostCases
}

// splitByStates gives a move one case for each value of a known coordinate of its options, if they are few.
func (r *reader) splitByStates(moves []relation.Move, facts relation.Region) []relation.Move {
	for c := range r.length {
		if !r.known.set.has(c) || len(moves) > mostCases {
			continue
		}
		var split []relation.Move
		for _, move := range moves {
			split = append(split, splitBy(move, c, facts, mostNextStates)...)
		}
		moves = split
	}
	return moves
}

// under reads the clauses that remain, within what the earlier ones demand.
func (m *moveReader) under(clauses []ir.Clause, region relation.Region, s scope) bool {
	if !m.visit() || len(m.cases) > mostCases {
		return false
	}
	if len(clauses) == 0 {
		entries := m.written.Entries
		if m.written.Verb == syntax.Split {
			entries = slices.Concat(m.written.Parts...)
		}
		return m.eachCase(entries, s, func(part relation.Region, entries []relation.Form) bool {
			m.addOption(region.And(part...), entries)
			return true
		})
	}
	clause := clauses[0]
	inner := func(regions []relation.Region, s scope) bool {
		parts := intersect([]relation.Region{region}, regions)
		return all(parts, func(part relation.Region) bool { return m.under(clauses[1:], part, s) })
	}
	if !clause.IsFor() {
		regions, ok := m.where(clause.Condition, true, s)
		if ok || !m.isWhole {
			return ok && inner(regions, s)
		}
		m.doubts++
		defer func() { m.doubts-- }()
		return inner(always(true), s)
	}
	if members, ok := m.fewMembersOf(clause.Set, s); ok {
		return all(members, func(member []relation.Form) bool {
			withMember := s
			for i, f := range member {
				withMember = withMember.with(clause.Slot+i, f)
			}
			return inner(always(true), withMember)
		})
	}
	member, ok := m.loopVariable(clause.Slot)
	if !ok {
		return false
	}
	s = s.with(clause.Slot, member)
	regions, ok := m.whereInRange(ir.NewVariable(clause.Set.At, clause.Slot), clause.Set, s)
	return ok && m.endsAtExcess(clause, regions, s) && inner(regions, s)
}

func (m *moveReader) fewMembersOf(of *ir.Node, s scope) ([][]relation.Form, bool) {
	if of.Plain().Form == ir.Span {
		return m.knownMembers(of, m.unrolled, s)
	}
	if members, ok := m.knownMembers(of, manyMembers, s); ok {
		return members, true
	}
	return m.membersOf(of.Plain(), manyMembers, s)
}

// whereInRange is where a number is in a set that is a range.
func (r *reader) whereInRange(member, of *ir.Node, s scope) ([]relation.Region, bool) {
	of = of.Plain()
	if term, ok := r.setTerm(of, s); ok {
		return r.whereInTerm(member, term, true, s)
	}
	switch {
	case of.Form == ir.Span:
		return r.whereMember([]*ir.Node{member}, of, true, s)
	case of.Is(op.UpTo):
		inSet, isRange := r.whereInRange(member, of.Args[0], s)
		below, isLinear := r.whereAtMost(member, 0, of.Args[1], s)
		return intersect(inSet, below), isRange && isLinear
	case of.Members != nil && of.Members.Same != nil:
		return r.whereInRange(member, of.Members.Same, s)
	case of.Type.Endless || of.Type.MemberWidth() > 1:
		return nil, false
	}
	found, ok := r.knownSet(of, s)
	k := s[member.Slot]
	region := relation.Region{k.Minus(relation.Constant(found.Lo)), relation.Constant(found.Hi).Minus(k)}
	return []relation.Region{region}, ok && found.IsSpan()
}

// endsAtExcess reports whether a for that stops where its item first takes too much
// leaves out no option, and does stop. An amount may fall only from 0 down.
func (m *moveReader) endsAtExcess(clause ir.Clause, regions []relation.Region, s scope) bool {
	if !clause.IsEndless() {
		return true
	}
	var member int
	for u := range s[clause.Slot].Unknowns() {
		member = u
	}
	facts := m.layer.Facts(m.length)
	return m.eachCase(clause.Stop.Amounts, s, func(part relation.Region, amounts []relation.Form) bool {
		grows := false
		for _, amount := range amounts {
			grows = grows || amount.Coefficient(member) > 0
			gains := func(region relation.Region) bool { return facts.And(region...).Implies(amount.Times(-1)) }
			if amount.Coefficient(member) < 0 && !all(regions, gains) {
				return false
			}
		}
		return grows && !slices.ContainsFunc(part, relation.Form.HasVariable)
	})
}

// addOption notes where the entries of the item give a move.
func (m *moveReader) addOption(region relation.Region, entries []relation.Form) {
	move := relation.Move{Place: m.Source.Place(m.written.At), Doubtful: m.doubts > 0}
	if m.written.Verb == syntax.Split {
		move.Parts = [][]relation.Form{}
		rest := entries
		for _, part := range m.written.Parts {
			move.Parts = append(move.Parts, m.optionOf(m.written, rest[:len(part)]))
			rest = rest[len(part):]
		}
	} else {
		move.Option = m.optionOf(m.written, entries)
	}
	region = slices.Concat(region, move.Option, slices.Concat(move.Parts...))
	for _, demand := range demands(m.written.Demand, entries) {
		var possible bool
		move.Region, possible = region.And(demand...).Tidy()
		if possible {
			m.cases = append(m.cases, move)
		}
	}
}

// optionOf is the position to which the entries of a take or a move lead.
func (r *reader) optionOf(written *ir.Move, entries []relation.Form) []relation.Form {
	option := make([]relation.Form, r.length)
	for c, source := range r.order[:r.Width] {
		switch {
		case c >= len(entries):
			option[source] = r.coordinates[c]
		case written.Verb == syntax.Take:
			option[source] = r.coordinates[c].Minus(entries[c])
		default:
			option[source] = entries[c]
		}
	}
	if r.HasLast && written.Verb == syntax.Take {
		option[r.Width] = entries[0]
	}
	return option
}

// demands gives regions, which do not meet, in which some entry meets a demand.
func demands(demand ir.Demand, entries []relation.Form) []relation.Region {
	switch demand {
	case ir.Anything:
		return always(true)
	case ir.Positive:
		return []relation.Region{{entries[0].Shift(-ir.LeastAmount)}}
	}
	var regions []relation.Region
	var zeroSoFar relation.Region
	for _, entry := range entries {
		regions = append(regions, zeroSoFar.And(entry.Shift(-1)), zeroSoFar.And(entry.Not()))
		zeroSoFar = zeroSoFar.And(entry, entry.Times(-1))
	}
	return regions
}
