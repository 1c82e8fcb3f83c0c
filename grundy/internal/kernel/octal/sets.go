package octal

import (
	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
)

const (
	setHeaderBytes = 2 * 24 // the two slices that each heap has, before their words
	setsTickEvery  = 64     // heaps; each takes a pass over all the smaller ones

	// The cost of the work on sets, in words that are joined to another.
	wordsPerStep = 4
	pairWords    = 2  // marking the value of one pair
	unionWords   = 6  // beginning a union
	xorWords     = 10 // moving the bits of one word
)

// A setTable keeps, for each size, the set of values that breaking it gives. A
// break in three is one part beside a break in two, so it takes a pass over
// the sizes and not over their pairs; a repeating tail takes a running union.
type setTable[T cells.Cell] struct {
	*Solver
	g              []T
	pairs, triples []bitset.Set   // by size
	tails          [][]bitset.Set // by line: what its repeating digits gave to the latest heaps
	byValue        []bitset.Set   // scratch: by the value of one part, those of the other two
	bytes          int            // of the sets that are kept for good
	words          int            // the work on the current heap
}

// fillBySets is the [cells.Filler] for codes with three parts or a repeating
// tail. The sets are not kept between calls, so it starts at heap 0 to rebuild them.
func fillBySets[T cells.Cell](m *meter.Meter, k *Solver, g []T, from int) (int, error) {
	if err := m.Fits(setHeaderBytes * float64(len(g))); err != nil {
		return from, err
	}
	t := &setTable[T]{
		Solver:  k,
		g:       g,
		pairs:   make([]bitset.Set, len(g)),
		triples: make([]bitset.Set, len(g)),
		bytes:   setHeaderBytes * len(g),
	}
	for _, l := range k.lines {
		t.tails = append(t.tails, make([]bitset.Set, l.code.Repeat))
	}
	writeBlanks(g[:from], k.outside)
	reach := k.digits // no digit that is written out takes this much
	for n := range g {
		if n%setsTickEvery == setsTickEvery-1 {
			done := max(n, from)
			if err := m.TickAndFit(done, float64(t.bytes)); err != nil {
				return done, err
			}
		}
		if err := m.Work(int64(t.words / wordsPerStep)); err != nil {
			return max(n, from), err
		}
		t.words = 0
		t.breakInTwo(n)
		if t.threeParts && (k.repeats || n >= from-reach) {
			t.breakInThree(n)
		}
		if n < from && !k.repeats {
			continue
		}
		value := t.options(n).Mex()
		switch {
		case k.isOutside(n):
			g[n] = blank[T]()
		case value > largestValue[T](k):
			return n, nil
		default:
			g[n] = T(value)
		}
		if n >= reach {
			t.forget(n - reach)
		}
	}
	return len(g), nil
}

// options is the set of the values of heap n's options.
func (t *setTable[T]) options(n int) bitset.Set {
	var options bitset.Set
	for i, l := range t.lines {
		digits := l.code.Digits
		fixed := len(digits) - l.code.Repeat
		var tail bitset.Set
		if l.code.Repeat > 0 {
			// The later rounds of the tail leave what all its rounds left of the heap a round before.
			slot := n % l.code.Repeat
			tail = t.addTakes(t.tails[i][slot], digits, n, fixed)
			t.tails[i][slot] = tail
		}
		if l.appliesTo(n) {
			options = t.addTakes(options.Union(tail), digits[:fixed], n, 0)
		}
	}
	return options
}

// addTakes joins to options what the digits give to heap n, from a take on.
func (t *setTable[T]) addTakes(options bitset.Set, digits []uint8, n, from int) bitset.Set {
	for take := from; take < min(len(digits), n+1); take++ {
		digit := digits[take]
		rest := n - take
		if digit&leavesNone != 0 && rest == 0 && !t.isOutside(0) {
			options = options.With(0)
		} else if digit&leavesOne != 0 && rest > 0 && !t.isOutside(rest) {
			options = options.With(int(t.g[rest]))
		}
		t.words += unionWords + 2*len(options)
		if digit&leavesTwo != 0 {
			options = options.Union(t.pairs[rest])
		}
		if digit&leavesThree != 0 {
			options = options.Union(t.triples[rest])
		}
	}
	return options
}

// forget frees the sets of a size that no take will leave again.
func (t *setTable[T]) forget(size int) {
	t.triples[size] = nil
	if !t.threeParts { // or else larger sizes need it for their triples
		t.pairs[size] = nil
	}
}

func (t *setTable[T]) breakInTwo(size int) {
	var pairs bitset.Set
	for small := 1; small <= t.lastSmall(size); small++ {
		if !t.isOutside(small) && !t.isOutside(size-small) {
			pairs = pairs.With(int(t.g[small] ^ t.g[size-small]))
		}
	}
	t.words += pairWords * t.lastSmall(size)
	t.pairs[size] = pairs
	if t.threeParts {
		t.bytes += 8 * cap(pairs)
	}
}

// breakInThree first joins the pairs that stand beside smallest parts of the same
// value, so that each value is xored into a set only once.
func (t *setTable[T]) breakInThree(size int) {
	for small := 1; small <= size/3; small++ {
		if t.isOutside(small) {
			continue
		}
		v := int(t.g[small])
		for v >= len(t.byValue) {
			t.byValue = append(t.byValue, nil)
		}
		t.byValue[v] = t.byValue[v].Union(t.pairs[size-small])
		t.words += unionWords + len(t.pairs[size-small])
	}
	var triples bitset.Set
	for v, pairs := range t.byValue {
		for i, word := range pairs {
			target := i ^ (v >> 6) // the high bits of v move whole words
			for len(triples) <= target {
				triples = append(triples, 0)
			}
			triples[target] |= xorWord(word, v)
		}
		t.words += 1 + xorWords*len(pairs)
		t.byValue[v] = pairs[:0]
	}
	t.triples[size] = triples
}

// xorWord moves each bit i of a word to i^v, for the low six bits of v. Bit b
// of v swaps each group of 2^b bits with its neighbour.
func xorWord(word uint64, v int) uint64 {
	lowerGroups := [...]uint64{
		0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
		0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff,
	}
	for bit, lower := range lowerGroups {
		if v>>bit&1 == 1 {
			word = (word&lower)<<(1<<bit) | (word>>(1<<bit))&lower
		}
	}
	return word
}
