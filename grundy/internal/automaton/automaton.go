// Package automaton decides statements about natural numbers, by finite automata that
// read their digits side by side.
//
// Each number has a track, and a letter has a digit for each track. Every automaton
// here is minimal, accepts only valid words, and does not mind zeros in front. So it stands
// for a set of tuples, and product, complement and projection are "and", "not" and "there is".
package automaton

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/numeration"
)

// Dead stands for the state from which no word is accepted.
const Dead = -1

// A DFA starts in state 0. Nothing changes it once it is made.
type DFA struct {
	// Tracks names the numbers, ascending. The digit of the first is the lowest of a letter.
	Tracks []int
	// Next has a row of Letters states for each state.
	Letters int
	Next    []int32
	Accept  []bool
}

// States does not count Dead.
func (d *DFA) States() int { return len(d.Accept) }

// Step is the state after a letter.
func (d *DFA) Step(state int32, letter int) int32 {
	if state == Dead {
		return Dead
	}
	return d.Next[int(state)*d.Letters+letter]
}

func (d *DFA) accepts(state int32) bool { return state != Dead && d.Accept[state] }

// IsEmpty reports whether no word is accepted.
func (d *DFA) IsEmpty() bool { return !slices.Contains(d.Accept, true) }

// Equal reports whether two automata accept the same tuples.
func (d *DFA) Equal(e *DFA) bool {
	return slices.Equal(d.Tracks, e.Tracks) && slices.Equal(d.Accept, e.Accept) && slices.Equal(d.Next, e.Next)
}

// An Algebra makes automata in one numeration. After a failure it makes only empty ones,
// so Err must be looked at before anything is concluded.
type Algebra struct {
	numeration.System
	Meter *meter.Meter
	// MostCells bounds the states times the letters of any automaton on the way.
	MostCells int
	Err       error
}

// cellBytes is about the memory that a cell takes while an automaton is made and minimised.
const cellBytes = 24

// letters is how many there are for some tracks, or more than MostCells.
func (a *Algebra) letters(tracks int) int {
	letters := 1
	for range tracks {
		letters = min(letters*a.Radix(), a.MostCells+1)
	}
	return letters
}

// charge reports whether work on an automaton of so many cells may go on.
func (a *Algebra) charge(steps, cells int) bool {
	if a.Err == nil && cells > a.MostCells {
		a.Err = &meter.LimitError{Reason: fmt.Sprintf("an automaton has more than %d transitions", a.MostCells)}
	}
	if a.Err == nil {
		a.Err = a.Meter.Step(int64(steps))
	}
	if a.Err == nil {
		a.Err = a.Meter.Fits(cellBytes * float64(cells))
	}
	return a.Err == nil
}

// Truth is the automaton without tracks that accepts, or does not.
func Truth(holds bool) *DFA {
	if holds {
		return &DFA{Letters: 1, Next: []int32{0}, Accept: []bool{true}}
	}
	return &DFA{Letters: 1, Next: []int32{Dead}, Accept: []bool{false}}
}

// A Machine is an automaton whose states are lists of numbers.
type Machine struct {
	Tracks []int
	Start  []int32
	// Step appends the next state to an empty list, or reports false for Dead.
	Step   func(state []int32, letter int, next []int32) ([]int32, bool)
	Accept func(state []int32) bool
	// Steps is what a call of Step costs, beside going through the state.
	Steps int
}

// explore lists the states that a machine reaches, and minimises it.
func (a *Algebra) explore(m Machine) *DFA {
	d := &DFA{Tracks: m.Tracks, Letters: a.letters(len(m.Tracks))}
	var states Interner
	states.Number(m.Start)
	var state, next []int32
	for i := 0; i < states.Len(); i++ {
		state = append(state[:0], states.At(i)...)
		if !a.charge(d.Letters*(2+m.Steps+len(state)), states.Len()*d.Letters+states.Size()) {
			return Truth(false)
		}
		d.Accept = append(d.Accept, m.Accept(state))
		for letter := range d.Letters {
			target := int32(Dead)
			var alive bool
			next, alive = m.Step(state, letter, next[:0])
			if alive {
				target = states.Number(next)
			}
			d.Next = append(d.Next, target)
		}
	}
	return a.minimise(d)
}

// Build is the automaton for the valid words that a machine accepts. It is empty unless
// zeros in front make no difference to those.
func (a *Algebra) Build(m Machine) *DFA {
	if !a.charge(0, a.letters(len(m.Tracks))) {
		return Truth(false)
	}
	d := a.explore(m)
	if !a.IsBase() {
		d = a.And(d, a.All(m.Tracks))
	}
	if a.Err == nil && d.Next[0] != 0 {
		return a.Not(a.All(m.Tracks))
	}
	return d
}

// Digit is that of the track at an index, in a letter.
func (a *Algebra) Digit(letter, index int) int {
	for range index {
		letter /= a.Radix()
	}
	return letter % a.Radix()
}

// spelling gives, for each letter of some tracks, that of others among them.
func (a *Algebra) spelling(tracks, among []int) []int {
	letters := []int{0}
	for _, track := range among {
		weight := 0
		for _, other := range slices.Backward(tracks) {
			weight *= a.Radix()
			if other == track {
				weight++
			}
		}
		count := len(letters)
		for digit := 1; digit < a.Radix(); digit++ {
			for _, lower := range letters[:count] {
				letters = append(letters, lower+digit*weight)
			}
		}
	}
	return letters
}
