package shortest

import (
	"math"
	"slices"
)

const (
	// mostTermCost ends the building where the leaves give few terms that differ.
	mostTermCost = 12
	// triesPerTerm bounds the terms that are tried, for each that a bank may keep.
	triesPerTerm = 5
	// Terms that are made of numbers up to mostResidue get one part in so many of the room again.
	mostResidue  = 4
	residueShare = 4
	// leafSteps is about what evaluating a leaf at one probe takes.
	leafSteps = 20
)

// A bank has the cheapest term for each list of values at the probes, as far as there is room.
type bank struct {
	*search
	entries []int32 // at the probes
	all     mask
	terms   []*term // by ascending cost
	byCost  [mostTermCost + 1][]*term
	byHash  map[uint64]*term
	// weights make a hash of values that is linear in them.
	weights []uint64

	room, tries int
	operators   []*operator
	scratch     []int32
	knownPieces []piece // nil until they are needed
}

// newBank is nil if the budget is spent.
func (s *search) newBank(room int) *bank {
	b := &bank{search: s, room: room, tries: triesPerTerm * room, operators: operators()}
	b.byHash = make(map[uint64]*term, room)
	b.scratch = make([]int32, len(s.probes))
	for i, point := range s.probes {
		b.entries = append(b.entries, int32(min(s.Points[point].Entry, math.MaxInt32)))
		b.weights = append(b.weights, s.random.Uint64())
		b.all.set(i)
	}
	for cost := 1; cost <= mostTermCost; cost++ {
		b.addLeaves(cost)
		b.addLevel(cost)
	}
	b.addResidues(room / residueShare)
	if !s.Spend(0) {
		return nil
	}
	return b
}

func (b *bank) addLevel(cost int) {
	for _, op := range b.operators {
		b.addTerms(op, cost)
	}
}

// addResidues goes on to costlier terms, whose operands are all small, as residues and parities are.
func (b *bank) addResidues(room int) {
	all := b.byCost
	for cost, level := range all {
		b.byCost[cost] = slices.DeleteFunc(slices.Clone(level), func(t *term) bool { return t.bound > mostResidue })
	}
	b.room, b.tries = room, triesPerTerm*room
	for cost := 1; cost <= mostTermCost; cost++ {
		b.addLevel(cost)
	}
	b.byCost = all
	slices.SortStableFunc(b.terms, func(x, y *term) int { return x.cost - y.cost })
}

// addLeaves keeps them even if there is no more room.
func (b *bank) addLeaves(cost int) {
	for _, leaf := range b.leaves {
		if leaf.cost != cost {
			continue
		}
		for i, point := range b.probes {
			b.scratch[i] = b.leafAt(leaf, point)
		}
		if !slices.Contains(b.scratch, unfit) && b.add(leaf) {
			b.room++
		}
	}
}

func (b *bank) leafAt(leaf *term, point int) int32 {
	known, ok := leaf.known[point]
	if ok || !b.Spend(leafSteps) {
		return known
	}
	known = unfit
	if value, ok := leaf.at(&b.Points[point]); ok && value == int64(int32(value)) {
		known = int32(value)
	}
	leaf.known[point] = known
	return known
}

// addTerms tries an operator on all operands that make up a cost, those with a cheap second one first.
func (b *bank) addTerms(op *operator, cost int) {
	operands := cost - op.cost
	if operands < 1 || op.mostOperands > 0 && operands > op.mostOperands {
		return
	}
	if op.isUnary {
		for _, x := range b.byCost[operands] {
			if !x.isConstant() && !b.try(op, x, nil, cost) {
				return
			}
		}
		return
	}
	for second := 1; second < operands && (!op.commutes || 2*second <= operands); second++ {
		if !b.addPairs(op, b.byCost[operands-second], b.byCost[second], cost) {
			return
		}
	}
}

// addPairs reports whether there is room for more.
func (b *bank) addPairs(op *operator, firsts, seconds []*term, cost int) bool {
	for i, x := range firsts {
		partners := seconds
		if op.commutes && len(seconds) > 0 && x.cost == seconds[0].cost {
			partners = seconds[:i]
		}
		for _, y := range partners {
			if x.isConstant() && y.isConstant() || op.shunsConstants && (x.isConstant() || y.isConstant()) {
				continue
			}
			first, second := x, y
			if op.commutes && x.cost == y.cost && !y.isConstant() { // so that it reads a + b, and not b + a
				first, second = y, x
			}
			if !b.try(op, first, second, cost) {
				return false
			}
		}
	}
	return true
}

// try keeps a term if it is new, and reports whether there is room for more. With one operand, y is nil.
func (b *bank) try(op *operator, x, y *term, cost int) bool {
	if b.room <= 0 || b.tries <= 0 {
		return false
	}
	t := term{op: op, left: x, right: y, cost: cost}
	if !t.isSound() {
		return true
	}
	b.tries--
	if b.evaluate(&t) && b.byHash[b.hash(b.scratch)] == nil {
		kept := t
		b.add(&kept)
	}
	return b.Spend(len(b.probes) / 2)
}

// isSound reports whether the operator takes its operands at all probes, and stays within 64 bits anywhere.
func (t *term) isSound() bool {
	second := int32(1)
	if t.right != nil {
		second = t.right.least
	}
	t.bound = t.op.bound(t.left, t.right)
	return t.op.takes(int64(t.left.least), int64(second)) && t.bound < mostBound
}

// evaluate writes a sound term's values to scratch, and reports whether they fit there.
func (b *bank) evaluate(t *term) bool {
	firsts := t.left.values
	seconds := firsts
	if t.right != nil {
		seconds = t.right.values
	}
	for i, x := range firsts {
		value := t.op.apply(int64(x), int64(seconds[i]))
		b.scratch[i] = int32(value)
		if int64(b.scratch[i]) != value {
			return false
		}
	}
	return true
}

func (b *bank) hash(values []int32) uint64 {
	var hash uint64
	for i, value := range values {
		hash += uint64(value) * b.weights[i]
	}
	return hash
}

// add keeps a term whose values are in scratch, unless an earlier one has them.
func (b *bank) add(t *term) bool {
	hash := b.hash(b.scratch)
	t.least, t.most = slices.Min(b.scratch), slices.Max(b.scratch)
	if b.byHash[hash] != nil || t.least == t.most && !t.isConstant() {
		return false
	}
	t.values = slices.Clone(b.scratch)
	b.byHash[hash] = t
	b.terms = append(b.terms, t)
	b.byCost[t.cost] = append(b.byCost[t.cost], t)
	b.room--
	return true
}

func (b *bank) operator(name string) *operator {
	return b.operators[slices.IndexFunc(b.operators, func(op *operator) bool { return op.name == name })]
}
