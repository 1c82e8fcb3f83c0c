package automaton

import "slices"

// stateSteps is the cost of finding the class of a state, which mostly misses the cache.
const stateSteps = 24

// minimise merges the states that accept the same words, by Moore's refinement. It numbers
// the rest as a search by letters finds them, so that equal sets have equal automata.
func (a *Algebra) minimise(d *DFA) *DFA {
	// The last entry is for Dead, which is refined like any state.
	dead := d.States()
	classes := make([]int32, dead+1)
	for state, accepts := range d.Accept {
		if accepts {
			classes[state] = 1
		}
	}
	refined := make([]int32, dead+1)
	signature := make([]int32, d.Letters+1)
	for count := 0; ; {
		if !a.charge(len(d.Next)+stateSteps*dead, len(d.Next)) {
			return Truth(false)
		}
		var signatures Interner
		for state := range classes {
			signature[d.Letters] = classes[state]
			for letter := range d.Letters {
				signature[letter] = classes[dead]
				if state < dead && d.Next[state*d.Letters+letter] != Dead {
					signature[letter] = classes[d.Next[state*d.Letters+letter]]
				}
			}
			refined[state] = signatures.Number(signature)
		}
		classes, refined = refined, classes
		if signatures.Len() == count {
			return quotient(d, classes)
		}
		count = signatures.Len()
	}
}

// quotient has a state for each class, of which the last entry is Dead's.
func quotient(d *DFA, classes []int32) *DFA {
	q := &DFA{Tracks: d.Tracks, Letters: d.Letters}
	const unseen = -2
	numbers := slices.Repeat([]int32{unseen}, len(classes))
	numbers[classes[0]] = 0
	numbers[classes[d.States()]] = Dead
	members := []int32{0}
	for i := 0; i < len(members); i++ {
		q.Accept = append(q.Accept, d.Accept[members[i]])
		for letter := range d.Letters {
			next := d.Step(members[i], letter)
			if next != Dead && numbers[classes[next]] == unseen {
				numbers[classes[next]] = int32(len(members))
				members = append(members, next)
			}
			if next != Dead {
				next = numbers[classes[next]]
			}
			q.Next = append(q.Next, next)
		}
	}
	return q
}
