package automaton

import "slices"

// Union is the tracks of either list, ascending.
func Union(tracks, others []int) []int {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(tracks, others))))
}

// All accepts every tuple, that is, the valid words. A state says which tracks are tight.
func (a *Algebra) All(tracks []int) *DFA {
	m := Machine{Tracks: tracks, Start: []int32{0}, Steps: len(tracks), Accept: func([]int32) bool { return true }}
	m.Step = func(state []int32, letter int, next []int32) ([]int32, bool) {
		var tight int32
		for i := range tracks {
			isTight, isValid := a.After(state[0]>>i&1 != 0, letter%a.Radix())
			if !isValid {
				return next, false
			}
			if isTight {
				tight |= 1 << i
			}
			letter /= a.Radix()
		}
		return append(next, tight), true
	}
	return a.explore(m)
}

// product runs two automata at once. It dies where one of those does that it needs.
func (a *Algebra) product(d, e *DFA, needsD, needsE bool, accept func(inD, inE bool) bool) *DFA {
	m := Machine{Tracks: Union(d.Tracks, e.Tracks), Start: []int32{0, 0}}
	if !a.charge(0, a.letters(len(m.Tracks))) {
		return Truth(false)
	}
	ofD := a.spelling(d.Tracks, m.Tracks)
	ofE := a.spelling(e.Tracks, m.Tracks)
	m.Step = func(state []int32, letter int, next []int32) ([]int32, bool) {
		inD := d.Step(state[0], ofD[letter])
		inE := e.Step(state[1], ofE[letter])
		dies := inD == Dead && (needsD || inE == Dead) || inE == Dead && needsE
		return append(next, inD, inE), !dies
	}
	m.Accept = func(state []int32) bool { return accept(d.accepts(state[0]), e.accepts(state[1])) }
	return a.explore(m)
}

// And accepts what both do, on the tracks of either.
func (a *Algebra) And(d, e *DFA) *DFA {
	return a.product(d, e, true, true, func(inD, inE bool) bool { return inD && inE })
}

// Or accepts what either does, on the tracks of either.
func (a *Algebra) Or(d, e *DFA) *DFA {
	either := a.product(d, e, false, false, func(inD, inE bool) bool { return inD || inE })
	if a.IsBase() || slices.Equal(d.Tracks, e.Tracks) {
		return either
	}
	return a.And(either, a.All(either.Tracks)) // as each ignores some tracks
}

// Not accepts the other tuples.
func (a *Algebra) Not(d *DFA) *DFA {
	return a.product(a.All(d.Tracks), d, true, false, func(isValid, inD bool) bool { return isValid && !inD })
}

// Rename puts a track in place of each. Two that get the same must then be equal.
func (a *Algebra) Rename(d *DFA, tracks []int) *DFA {
	m := Machine{Tracks: Union(tracks, nil), Start: []int32{0}}
	if a.Err != nil {
		return Truth(false)
	}
	old := a.spelling(tracks, m.Tracks)
	m.Step = func(state []int32, letter int, next []int32) ([]int32, bool) {
		target := d.Step(state[0], old[letter])
		return append(next, target), target != Dead
	}
	m.Accept = func(state []int32) bool { return d.Accept[state[0]] }
	return a.explore(m)
}

// Exists drops a track, on which any number may then stand.
func (a *Algebra) Exists(d *DFA, track int) *DFA {
	index := slices.Index(d.Tracks, track)
	if index < 0 || a.Err != nil {
		return d
	}
	m := Machine{Tracks: slices.Delete(slices.Clone(d.Tracks), index, index+1), Steps: 2 * a.Radix()}
	weight := a.letters(index)
	seen := make([]bool, d.States())
	m.Step = func(states []int32, letter int, next []int32) ([]int32, bool) {
		lowest := letter%weight + letter/weight*weight*a.Radix()
		for _, state := range states {
			for digit := range a.Radix() {
				target := d.Next[int(state)*d.Letters+lowest+digit*weight]
				if target != Dead && !seen[target] {
					seen[target] = true
					next = append(next, target)
				}
			}
		}
		for _, target := range next {
			seen[target] = false
		}
		slices.Sort(next)
		return next, len(next) > 0
	}
	m.Accept = func(states []int32) bool { return slices.ContainsFunc(states, d.accepts) }
	// The dropped number may be longer than the others, which then start with zeros.
	m.Start = []int32{0}
	for count := 0; count < len(m.Start); {
		count = len(m.Start)
		further, _ := m.Step(m.Start, 0, nil)
		m.Start = slices.Compact(slices.Sorted(slices.Values(append(further, m.Start...))))
	}
	return a.explore(m)
}
