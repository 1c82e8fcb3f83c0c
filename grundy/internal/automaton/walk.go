package automaton

import "slices"

// This file reads an automaton at numbers that fit an int64, which are all written at one length.

// Free stands for a number that is not given.
const Free = -1

// given has, for each place from the most significant on, the letter with the digits
// of the given numbers, and 0 for the others.
func (a *Algebra) given(numbers []int64) []int {
	letters := make([]int, len(a.Weights))
	digits := make([]uint8, len(a.Weights))
	for i, x := range numbers {
		if x == Free {
			continue
		}
		a.Write(digits, x)
		weight := a.letters(i)
		for place, digit := range digits {
			letters[place] += weight * int(digit)
		}
	}
	return letters
}

// Accepts takes a natural number for each track.
func (a *Algebra) Accepts(d *DFA, numbers []int64) bool {
	var state int32
	for _, letter := range a.given(numbers) {
		state = d.Step(state, letter)
	}
	return d.accepts(state)
}

// Image is the number on the last track that goes with those on the others, for an automaton that has one at most.
func (a *Algebra) Image(d *DFA, numbers []int64) (image int64, found bool) {
	type path struct {
		state int32
		image int64
	}
	paths := []path{{}}
	var longer []path
	weight := a.letters(len(numbers))
	for i, letter := range a.given(numbers) {
		longer = longer[:0]
		for _, p := range paths {
			for digit := range a.Radix() {
				next := d.Step(p.state, letter+digit*weight)
				// If two paths meet, neither is accepted, or there would be two images.
				if next == Dead || slices.ContainsFunc(longer, func(other path) bool { return other.state == next }) {
					continue
				}
				if image, fits := a.Plus(p.image, digit, len(a.Weights)-1-i); fits {
					longer = append(longer, path{state: next, image: image})
				}
			}
		}
		paths, longer = longer, paths
	}
	i := slices.IndexFunc(paths, func(p path) bool { return d.Accept[p.state] })
	if i < 0 {
		return 0, false
	}
	return paths[i].image, true
}

// An Order is that of a dictionary, by the tracks, or its reverse.
type Order bool

// The orders.
const (
	Ascending  Order = false
	Descending Order = true
)

// Each visits the accepted tuples that have some given numbers, until visit returns false, as
// it then does too. It uses the list for the tuples.
func (a *Algebra) Each(d *DFA, numbers []int64, order Order, visit func([]int64) bool) bool {
	index := slices.Index(numbers, Free)
	if index < 0 {
		return !a.Accepts(d, numbers) || visit(numbers)
	}
	w := &walker{Algebra: a, dfa: d, order: order, weight: a.letters(index), given: a.given(numbers), rest: []int{0}}
	for i := index + 1; i < len(numbers); i++ {
		for _, lower := range w.rest {
			for digit := 1; digit < a.Radix() && numbers[i] == Free; digit++ {
				w.rest = append(w.rest, lower+digit*a.letters(i))
			}
		}
	}
	w.visit = func(x int64) bool {
		numbers[index] = x
		return a.Each(d, numbers, order, visit)
	}
	w.findAlive()
	more := a.Err == nil && w.descend(0, []int32{0}, 0)
	numbers[index] = Free
	return more
}

// A walker finds the numbers that may stand on one track.
type walker struct {
	*Algebra
	dfa    *DFA
	order  Order
	weight int   // of the track's digit in a letter
	given  []int // for each place
	rest   []int // what the digits of the other free tracks may add to a letter
	// alive has, for each place, the states that are reached there and from which a word is accepted.
	alive [][]int32
	visit func(x int64) bool
}

// after lists the states that some lead to at a place, by a digit.
func (w *walker) after(states []int32, place, digit int, next []int32) []int32 {
	for _, state := range states {
		for _, rest := range w.rest {
			if target := w.dfa.Step(state, w.given[place]+digit*w.weight+rest); target != Dead {
				next = append(next, target)
			}
		}
	}
	w.charge(len(states)*len(w.rest), 0)
	slices.Sort(next)
	return slices.Compact(next)
}

func (w *walker) findAlive() {
	w.alive = [][]int32{{0}}
	for place := range w.given {
		var next []int32
		for digit := range w.Radix() {
			next = w.after(w.alive[place], place, digit, next)
		}
		w.alive = append(w.alive, next)
	}
	end := len(w.given)
	w.alive[end] = slices.DeleteFunc(w.alive[end], func(state int32) bool { return !w.dfa.Accept[state] })
	var scratch []int32
	for place := end - 1; place >= 0; place-- {
		w.alive[place] = slices.DeleteFunc(w.alive[place], func(state int32) bool {
			scratch = scratch[:0]
			for digit := range w.Radix() {
				scratch = w.after([]int32{state}, place, digit, scratch)
			}
			return len(w.living(scratch, place+1)) == 0
		})
	}
}

func (w *walker) living(states []int32, place int) []int32 {
	return slices.DeleteFunc(states, func(state int32) bool {
		_, isAlive := slices.BinarySearch(w.alive[place], state)
		return !isAlive
	})
}

// descend goes through the digits from a place on, after those that make x and lead to some states.
func (w *walker) descend(place int, states []int32, x int64) bool {
	if place == len(w.given) {
		return w.visit(x)
	}
	for digit := range w.Radix() {
		if w.order == Descending {
			digit = w.Radix() - 1 - digit
		}
		next := w.living(w.after(states, place, digit, nil), place+1)
		longer, fits := w.Plus(x, digit, len(w.given)-1-place)
		if w.Err != nil || len(next) > 0 && fits && !w.descend(place+1, next, longer) {
			return false
		}
	}
	return true
}
