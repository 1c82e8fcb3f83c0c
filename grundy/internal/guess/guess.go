// Package guess finds a small automaton for a table of tuples. Nothing trusts it: package prove decides.
//
// The words of one length make a layered graph, in which equal nodes are shared. The signature of
// a prefix is its node for each length of suffix. A search by breadth then takes a prefix for the
// first state whose signature begins with its own. The result must foretell the rest of the table.
package guess

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/automaton"
)

const (
	// wordSteps is the cost of sorting a tuple in, and digitSteps that of each of its digits.
	wordSteps  = 20
	digitSteps = 0.5
	// A third of the table, at least, is kept back to test the guess.
	keptBack = 3
)

// A Table is all the tuples of a set whose first numbers are at most some bounds.
type Table struct {
	Width int
	// Tuples has them end to end. Most may lack a bound for the last number.
	Tuples []int64
	Most   []int64
	// Side is one more than the least of the bounds that hide further tuples.
	Side int64
}

// Length is that of the words that a guess would be made from, or 0 if the table is too small.
func (t *Table) Length(a *automaton.Algebra) int {
	length, _ := slices.BinarySearch(a.Weights, t.Side-t.Side/keptBack+1)
	return max(min(length-1, 64/t.letterBits(a)), 0)
}

func (t *Table) letterBits(a *automaton.Algebra) int {
	letters := uint64(1)
	for range t.Width {
		letters *= uint64(a.Radix())
	}
	return bits.Len64(letters - 1)
}

// Guess gives an automaton on some tracks that agrees with all of the table, or nil. It also
// says how many states the guess had, right or wrong, and gives up at more than most.
func (t *Table) Guess(a *automaton.Algebra, tracks []int, most int) (d *automaton.DFA, states int) {
	g := t.graph(a, t.Length(a))
	if g == nil {
		return nil, most + 1
	}
	next, accept := g.learn(most)
	if next == nil {
		return nil, len(accept)
	}
	m := automaton.Machine{Tracks: tracks, Start: []int32{0}, Accept: func(state []int32) bool { return accept[state[0]] }}
	m.Step = func(state []int32, letter int, target []int32) ([]int32, bool) {
		to := next[int(state[0])*g.letters+letter]
		return append(target, to), to != automaton.Dead
	}
	d = a.Build(m)
	if a.Err != nil || !t.Agrees(a, d) {
		return nil, len(accept)
	}
	return d, d.States()
}

// Agrees tries some of the tuples, the last first, and then counts them all.
func (t *Table) Agrees(a *automaton.Algebra, d *automaton.DFA) bool {
	const mostTried = 1 << 12
	count := len(t.Tuples) / t.Width
	for i := count - 1; i >= 0; i -= count/mostTried + 1 {
		if !a.Accepts(d, t.Tuples[i*t.Width:][:t.Width]) {
			return false
		}
	}
	total := a.Count(d, make([]int64, len(t.Most)), t.Most).Count
	return total.IsInt64() && total.Int64() == int64(count)
}

// A graph has a node for each set of suffixes of one length.
type graph struct {
	letters, length int
	// A node above the lowest lists pairs of a letter and a node. The lowest accepts, and none stands for the empty set.
	nodes automaton.Interner
	root  int32
}

const none = -1

// graph is nil if a limit is met.
func (t *Table) graph(a *automaton.Algebra, length int) *graph {
	g := &graph{letters: 1, length: length}
	for range t.Width {
		g.letters *= a.Radix()
	}
	steps := float64(len(t.Tuples)/t.Width) * (wordSteps + digitSteps*float64(length*t.Width))
	const mostLetters = 1 << 12
	a.Err = a.Meter.Step(int64(steps))
	if a.Err != nil || g.letters > mostLetters {
		return nil
	}
	shift := t.letterBits(a)
	var words []uint64
	digits := make([]uint8, length)
	for tuple := range slices.Chunk(t.Tuples, t.Width) {
		if slices.Max(tuple) >= a.Weights[length] {
			continue
		}
		var word uint64
		for _, x := range slices.Backward(tuple) {
			a.Write(digits, x)
			var spread uint64
			for _, digit := range digits {
				spread = spread<<shift | uint64(digit)
			}
			word = word*uint64(a.Radix()) + spread
		}
		words = append(words, word)
	}
	slices.Sort(words)
	g.root = g.add(words, length, shift)
	return g
}

// add gives the node for the suffixes of some sorted words, which agree before those.
func (g *graph) add(words []uint64, height, shift int) int32 {
	if len(words) == 0 {
		return none
	}
	var room [16]int32
	pairs := room[:0]
	for height > 0 && len(words) > 0 {
		below := shift * (height - 1)
		prefix := words[0] >> below
		end := 1
		for end < len(words) && words[end]>>below == prefix {
			end++
		}
		pairs = append(pairs, int32(prefix&(1<<shift-1)), g.add(words[:end], height-1, shift))
		words = words[end:]
	}
	return g.nodes.Number(pairs)
}

func (g *graph) child(node int32, letter int) int32 {
	if node == none {
		return none
	}
	for pair := range slices.Chunk(g.nodes.At(int(node)), 2) {
		if int(pair[0]) == letter {
			return pair[1]
		}
	}
	return none
}

// learn gives the transitions, or nil if the words are too short to tell them, or the states too many.
func (g *graph) learn(most int) (next []int32, accept []bool) {
	start := make([]int32, g.length+1)
	start[g.length] = g.root
	for height := g.length; height > 0; height-- {
		start[height-1] = g.child(start[height], 0)
	}
	// For each beginning of a signature, owner has the first state that has it.
	var beginnings automaton.Interner
	var owner []int32
	var signatures [][]int32
	add := func(signature []int32, state int32) {
		for i := range signature {
			if int(beginnings.Number(signature[:i+1])) == len(owner) {
				owner = append(owner, state)
			}
		}
	}
	add(slices.Repeat([]int32{none}, g.length+1), automaton.Dead)
	newState := func(signature []int32) {
		add(signature, int32(len(signatures)))
		signatures = append(signatures, signature)
		accept = append(accept, signature[0] != none)
	}
	newState(start)
	for state := 0; state < len(signatures); state++ {
		if len(signatures[state]) == 1 || len(signatures) > most {
			return nil, accept
		}
		for letter := range g.letters {
			var signature []int32
			for _, node := range signatures[state][1:] {
				signature = append(signature, g.child(node, letter))
			}
			if !beginnings.Has(signature) {
				newState(signature)
			}
			next = append(next, owner[beginnings.Number(signature)])
		}
	}
	next[0] = 0
	return next, accept
}
