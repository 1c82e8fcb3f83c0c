package automaton

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// smallConstant is the largest that a constraint takes as it is. The states grow with it,
// so a larger one gets a track of its own.
const smallConstant = 16

// Constant accepts one natural number.
func (a *Algebra) Constant(track int, x int64) *DFA {
	digits := make([]uint8, len(a.Weights))
	a.Write(digits, x)
	for len(digits) > 0 && digits[0] == 0 {
		digits = digits[1:]
	}
	m := Machine{Tracks: []int{track}, Start: []int32{0}}
	m.Step = func(state []int32, digit int, next []int32) ([]int32, bool) {
		read := state[0]
		if read == 0 && digit == 0 {
			return append(next, 0), true
		}
		return append(next, read+1), int(read) < len(digits) && int(digits[read]) == digit
	}
	m.Accept = func(state []int32) bool { return int(state[0]) == len(digits) }
	return a.explore(m)
}

// Linear accepts the tuples at which a constant plus multiples of the tracks is 0, or else at least 0.
// The tracks ascend, and the constant is above the least int64.
func (a *Algebra) Linear(tracks []int, multiples []int64, constant int64, isEquation bool) *DFA {
	size := max(constant, -constant)
	switch {
	case len(tracks) == 0:
		return Truth(constant == 0 || constant > 0 && !isEquation)
	case size <= smallConstant:
		return a.smallLinear(tracks, multiples, constant, isEquation)
	}
	own := slices.Max(tracks) + 1
	d := a.smallLinear(append(slices.Clip(tracks), own), append(slices.Clip(multiples), constant/size), 0, isEquation)
	return a.Exists(a.And(d, a.Constant(own, size)), own)
}

// smallLinear has as its state the sum for the digits so far, and what that would be after
// one more zero. The recurrence gives what it is after any number of them. A state is left
// out once no digits can change the answer, which leaves finitely many in a Pisot system.
func (a *Algebra) smallLinear(tracks []int, multiples []int64, constant int64, isEquation bool) *DFA {
	// A valid suffix of r digits is at most Uᵣ − 1, so it adds at most gain times that,
	// and takes off at most loss times.
	var gain, loss int64
	sums := []int64{0}
	for _, multiple := range multiples {
		gain += max(multiple, 0)
		loss += max(-multiple, 0)
		count := len(sums)
		for digit := int64(1); digit < int64(a.Radix()) && len(sums) <= a.MostCells; digit++ {
			for _, lower := range sums[:count] {
				sums = append(sums, lower+digit*multiple)
			}
		}
	}
	const stepSteps = 6
	m := Machine{Tracks: tracks, Start: []int32{0, 0}, Steps: stepSteps}
	m.Step = func(state []int32, letter int, next []int32) ([]int32, bool) {
		if len(state) == 0 { // the sum is positive for good
			return next, true
		}
		sum := int64(state[1]) + sums[letter]
		later := a.P*int64(state[1]) + a.Q*int64(state[0]) + a.Weights[1]*sums[letter]
		switch {
		case a.staysAbove(-sum, -later, gain, constant):
			return next, false
		case a.staysAbove(sum, later, loss, -constant):
			return next, !isEquation
		case max(sum, -sum, later, -later) > math.MaxInt32:
			a.Err = &meter.LimitError{Reason: "a coefficient is too large for an automaton"}
		}
		return append(next, int32(sum), int32(later)), true
	}
	m.Accept = func(state []int32) bool {
		return len(state) == 0 || int64(state[0]) == -constant || int64(state[0]) > -constant && !isEquation
	}
	return a.Build(m)
}

// staysAbove reports whether vᵣ − loss·(Uᵣ − 1) is surely above a bound for every r, where v
// follows the recurrence from two values. So does vᵣ − loss·Uᵣ, which never falls again once
// it has not fallen from a value that is not negative.
func (a *Algebra) staysAbove(first, second, loss, bound int64) bool {
	const largest, mostTried = 1 << 50, 64
	now := first - loss
	next := second - loss*a.Weights[1]
	for range mostTried {
		if now+loss <= bound || max(next, -next) > largest {
			return false
		}
		if now >= 0 && next >= now {
			return true
		}
		now, next = next, a.P*next+a.Q*now
	}
	return false
}

// Digitwise accepts the triples whose third digit an operation makes of the other two. That is
// the operation on the numbers if it is bitwise, and the base a power of 2.
func (a *Algebra) Digitwise(operation func(x, y int) int) *DFA {
	m := Machine{Tracks: []int{0, 1, 2}, Start: []int32{0}, Accept: func([]int32) bool { return true }}
	m.Step = func(_ []int32, letter int, next []int32) ([]int32, bool) {
		return append(next, 0), operation(a.Digit(letter, 0), a.Digit(letter, 1)) == a.Digit(letter, 2)
	}
	return a.Build(m)
}

// Powers accepts a 1 that is followed by a multiple of so many zeros: the powers of that power of a base.
func (a *Algebra) Powers(zeros int) *DFA {
	m := Machine{Tracks: []int{0}, Start: []int32{}}
	m.Step = func(state []int32, digit int, next []int32) ([]int32, bool) {
		switch {
		case len(state) > 0:
			return append(next, (state[0]+1)%int32(zeros)), digit == 0
		case digit == 0:
			return next, true
		}
		return append(next, 0), digit == 1
	}
	m.Accept = func(state []int32) bool { return len(state) > 0 && state[0] == 0 }
	return a.Build(m)
}

// Tuples accepts some tuples of natural numbers. A state is a place, and the tuples whose digits so far were read.
func (a *Algebra) Tuples(width int, tuples [][]int64) *DFA {
	var words [][]int
	for _, tuple := range tuples {
		word := a.given(tuple)
		for len(word) > 0 && word[0] == 0 {
			word = word[1:]
		}
		words = append(words, word)
	}
	m := Machine{Start: []int32{0}}
	for track := range width {
		m.Tracks = append(m.Tracks, track)
	}
	for i := range words {
		m.Start = append(m.Start, int32(i))
	}
	m.Step = func(state []int32, letter int, next []int32) ([]int32, bool) {
		place := int(state[0])
		if place == 0 && letter == 0 {
			return append(next, state...), true
		}
		next = append(next, state[0]+1)
		for _, i := range state[1:] {
			if place < len(words[i]) && words[i][place] == letter {
				next = append(next, i)
			}
		}
		return next, len(next) > 1
	}
	m.Accept = func(state []int32) bool {
		return slices.ContainsFunc(state[1:], func(i int32) bool { return len(words[i]) == int(state[0]) })
	}
	return a.explore(m)
}
