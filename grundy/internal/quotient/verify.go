package quotient

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// A verifier finds the least position that a candidate gets wrong. If there is none, the candidate is right for
// all positions, by induction. It takes in the heaps in order, and each only once all before it have passed.
//
// The least wrong position is of one of two kinds. It may be called a loss, and have a move to one. That shows in a
// single heap and the class of the rest. Or it may be called a win, though no heap has a winning move. To find one,
// promise its class, and pay that out heap by heap. A state is the class of the heaps so far, and the class that is
// still owed. A heap may be added if the two leave it without a winning move, and the position is found when
// nothing is owed. There are at most as many states as pairs of classes, and they are met in the order of positions.
type verifier struct {
	*Monoid
	meter *meter.Meter

	states  []state
	origins []origin // of each state
	isMet   bitset.Set
	// passed has, by class, where each heap that has passed is without a winning move.
	passed [][]bitset.Set
	// The classes that give z when multiplied by that of the new heap are factors[starts[z]:starts[z+1]].
	factors []Class
	starts  []int32
}

type state struct{ paid, owed Class }

// The work of a state in trying a heap, and the memory that it takes.
const (
	stateSteps   = 2
	stateBytes   = 24
	wordsPerStep = 4
)

func newVerifier(m *Monoid, meter *meter.Meter) *verifier {
	order := m.Order()
	v := &verifier{Monoid: m, meter: meter, isMet: bitset.New(order * order), passed: make([][]bitset.Set, order)}
	v.meet(state{paid: Identity, owed: Identity}, origin{}) // so that 0 is the origin of all the others
	for class := 1; class < order; class++ {
		if !m.loses[class] {
			v.meet(state{paid: Identity, owed: Class(class)}, origin{heap: noHeap})
		}
	}
	return v
}

// noHeap is in the origin of a state of the empty position.
const noHeap = -1

func (v *verifier) number(s state) int { return int(s.paid)*v.Order() + int(s.owed) }

func (v *verifier) meet(s state, from origin) {
	v.isMet.Add(v.number(s))
	v.states = append(v.states, s)
	v.origins = append(v.origins, from)
}

// answered has the classes beside which one of some options loses.
func (v *verifier) answered(options []Class) bitset.Set {
	answered := bitset.New(v.Order())
	for _, option := range options {
		answered = answered.Union(v.partners[option])
	}
	return answered
}

// admits reports whether a heap of a class is never called a loss where it has a move to one.
func (v *verifier) admits(class Class, answered bitset.Set) bool {
	for i, word := range v.partners[class] {
		if word&answered[i] != 0 {
			return false
		}
	}
	return true
}

// add takes in a heap that has moves. If a position is then wrongly called a win, it returns the least, and is as before.
func (v *verifier) add(heap int, class Class, answered bitset.Set) (wrong position, err error) {
	stuck := bitset.New(v.Order()) // the classes of the rest beside which the heap is called a win without a move
	for rest := range v.Order() {
		if !answered.Has(rest) && !v.partners[class].Has(rest) {
			stuck.Add(rest)
		}
	}
	// The heap adds no state if an earlier one of its class may be added wherever it may.
	isCovered := slices.ContainsFunc(v.passed[class], func(earlier bitset.Set) bool { return isSubset(stuck, earlier) })
	if err := v.meter.Step(int64(v.Order() + len(v.passed[class])*len(stuck)/wordsPerStep)); isCovered || err != nil {
		return nil, err
	}
	before := len(v.states)
	last, tried := v.spread(int32(heap), class, stuck)
	if last >= 0 {
		wrong = v.positionOf(last, heap)
		for _, s := range v.states[before:] {
			v.isMet.Remove(v.number(s))
		}
		v.states = v.states[:before]
		v.origins = v.origins[:before]
	} else {
		v.passed[class] = append(v.passed[class], stuck)
	}
	if err := v.meter.Step(stateSteps * int64(tried+v.Order())); err != nil {
		return nil, err
	}
	return wrong, v.meter.Fits(stateBytes * float64(len(v.states)))
}

// spread adds the heap to every state, the new ones too. It returns the first whose debt that pays off, or -1.
func (v *verifier) spread(heap int32, class Class, stuck bitset.Set) (last, tried int) {
	v.factor(class)
	times := v.row(class)
	for i := 0; i < len(v.states); i++ {
		s := v.states[i]
		factors := v.factors[v.starts[s.owed]:v.starts[s.owed+1]]
		tried += 1 + len(factors)
		for _, owed := range factors {
			if !stuck.Has(int(v.Times(s.paid, owed))) {
				continue
			}
			if owed == Identity {
				return i, tried
			}
			if next := (state{paid: times[s.paid], owed: owed}); !v.isMet.Has(v.number(next)) {
				v.meet(next, origin{parent: int32(i), heap: heap})
			}
		}
	}
	return -1, tried
}

func (v *verifier) factor(class Class) {
	times := v.row(class)
	v.starts = append(v.starts[:0], make([]int32, len(times)+1)...)
	v.factors = slices.Grow(v.factors[:0], len(times))[:len(times)]
	for _, product := range times {
		v.starts[product]++
	}
	for z := range times {
		v.starts[z+1] += v.starts[z]
	}
	for factor, product := range slices.Backward(times) {
		v.starts[product]--
		v.factors[v.starts[product]] = Class(factor)
	}
}

// positionOf is the least position of a state, with one more of the latest heap.
func (v *verifier) positionOf(s, heap int) position {
	p := make(position, heap+1)
	p[heap]++
	for ; s != 0 && v.origins[s].heap != noHeap; s = int(v.origins[s].parent) {
		p[v.origins[s].heap]++
	}
	return p
}

func isSubset(a, b bitset.Set) bool {
	for i, word := range a {
		if word&^b[i] != 0 {
			return false
		}
	}
	return true
}

// verify gives the least wrong position of a candidate, or else a verifier that has taken in all its heaps.
func (b *Builder) verify(c candidate) (wrong position, v *verifier, err error) {
	v = newVerifier(c.Monoid, b.meter)
	origins := c.leastPositions()
	heaps := len(c.classes)
	take := func(p position) {
		p = append(p, make(position, heaps-len(p))...)
		if wrong == nil || p.isBefore(wrong) {
			wrong = p
		}
	}
	// A position that is wrong for an early heap may have later ones too, so all heaps are looked at.
	isSpreading := true
	for heap, options := range b.options {
		if len(options) == 0 {
			continue
		}
		class := c.classes[heap]
		classes := c.optionClasses(options)
		answered := v.answered(classes)
		steps := optionSteps*len(options) + len(classes)*len(answered)/wordsPerStep
		for rest := 0; rest < c.Order() && !v.admits(class, answered); rest++ {
			if answered.Has(rest) && c.partners[class].Has(rest) {
				p := addLeast(make(position, heaps), origins, int32(rest))
				p[heap]++
				take(p)
				steps += heaps / wordsPerStep
			}
		}
		if err := b.meter.Step(int64(steps)); err != nil {
			return nil, nil, err
		}
		if !isSpreading {
			continue
		}
		p, err := v.add(heap, class, answered)
		if err != nil {
			return nil, nil, err
		}
		if p != nil {
			take(p)
			isSpreading = false
		}
	}
	return wrong, v, nil
}
