package automaton

import (
	"iter"
	"slices"
)

// This file reads an automaton for those who show it. It charges no steps.

// Transitions gives the digits of each letter that does not lead from a state to Dead, and where it leads.
func (a *Algebra) Transitions(d *DFA, state int) iter.Seq2[[]int, int] {
	return func(yield func([]int, int) bool) {
		for letter := range d.Letters {
			target := d.Step(int32(state), letter)
			if target == Dead {
				continue
			}
			digits := make([]int, len(d.Tracks))
			for i := range digits {
				digits[i] = a.Digit(letter, i)
			}
			if !yield(digits, int(target)) {
				return
			}
		}
	}
}

// Short lists up to so many accepted tuples, those of fewer digits first.
func (a *Algebra) Short(d *DFA, most int) (tuples [][]int64) {
	// ends[r] says from which states a word of r letters is accepted.
	ends := [][]bool{d.Accept}
	var descend func(state, left int, isFirst bool, tuple []int64)
	descend = func(state, left int, isFirst bool, tuple []int64) {
		if left == 0 {
			tuples = append(tuples, tuple)
			return
		}
		for digits, target := range a.Transitions(d, state) {
			isShorter := isFirst && slices.Max(digits) == 0
			if isShorter || !ends[left-1][target] || len(tuples) == most {
				continue
			}
			longer := slices.Clone(tuple)
			for i, digit := range digits {
				longer[i] += int64(digit) * a.Weights[left-1]
			}
			descend(target, left-1, false, longer)
		}
	}
	// A word that leaves out the largest weight is below it, and so fits an int64.
	for length := 0; length < len(a.Weights) && len(tuples) < most; length++ {
		if ends[length][0] {
			descend(0, length, true, make([]int64, len(d.Tracks)))
		}
		ends = append(ends, d.before(ends[length]))
	}
	return tuples
}

// before says which states have a letter that leads into a set.
func (d *DFA) before(set []bool) []bool {
	before := make([]bool, d.States())
	for cell, target := range d.Next {
		if target != Dead && set[target] {
			before[cell/d.Letters] = true
		}
	}
	return before
}
