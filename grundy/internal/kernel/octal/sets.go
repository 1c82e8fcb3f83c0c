package octal

import (
	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// A ledger keeps, for each size, the set of values that breaking it gives. A
// break in three is one part beside a break in two, so it takes a pass over
// the sizes and not over their pairs; a repeating tail takes a running union.
type ledger[T cells.Cell] struct {
	*Solver
	g              []T
	pairs, triples []bitset.Set
	tails          []bitset.Set // what the repeating digits give to each heap
	byValue        []bitset.Set
	hex            bool
	bytes          int
}

func fillBySets[T cells.Cell](m *meter.Meter, k *Solver, g []T, from int) (int, error) {
	if err := m.Fits(72 * float64(len(g))); err != nil {
		return from, err
	}
	sets := func() []bitset.Set { return make([]bitset.Set, len(g)) }
	l := &ledger[T]{Solver: k, g: g, pairs: sets(), triples: sets(), tails: sets(), bytes: 72 * len(g)}
	for _, digit := range k.code.Digits {
		l.hex = l.hex || digit >= 8
	}
	reach, fixed := len(k.code.Digits), len(k.code.Digits)-k.code.Repeat
	for n := range g {
		if n&0x3f == 0x3f {
			if err := m.Tick(max(n, from)); err != nil {
				return max(n, from), err
			} else if err := m.Fits(float64(l.bytes)); err != nil {
				return max(n, from), err
			}
		}
		if l.hex || k.code.Repeat > 0 {
			l.breakUp(n, n >= from-reach || k.code.Repeat > 0)
		}
		if n < from && k.code.Repeat == 0 {
			continue
		}
		var options bitset.Set
		if k.code.Repeat > 0 && n >= k.code.Repeat {
			options = options.Union(l.tails[n-k.code.Repeat])
			l.tails[n-k.code.Repeat] = nil
		}
		if options = l.add(options, n, fixed, reach); k.code.Repeat > 0 {
			l.tails[n] = bitset.Set(nil).Union(options)
		}
		v := l.add(options, n, 0, fixed).Mex()
		if v > cells.Max[T]() {
			return n, nil
		}
		if g[n] = T(v); n >= reach {
			if l.triples[n-reach] = nil; !l.hex {
				l.pairs[n-reach] = nil
			}
		}
	}
	return len(g), nil
}

// add joins to options what taking from..to gives to heap n.
func (l *ledger[T]) add(options bitset.Set, n, from, to int) bitset.Set {
	for take := from; take < min(to, n+1); take++ {
		digit, rest := l.code.Digits[take], n-take
		if digit&1 != 0 && rest == 0 {
			options = options.With(0)
		} else if digit&2 != 0 && rest > 0 {
			options = options.With(int(l.g[rest]))
		}
		if digit&4 != 0 {
			options = options.Union(l.pairs[rest])
		}
		if digit&8 != 0 {
			options = options.Union(l.triples[rest])
		}
	}
	return options
}

func (l *ledger[T]) breakUp(size int, triples bool) {
	var pairs bitset.Set
	for small := 1; small <= l.lastSmall(size); small++ {
		pairs = pairs.With(int(l.g[small] ^ l.g[size-small]))
	}
	if l.pairs[size] = pairs; !l.hex {
		return
	}
	if l.bytes += 8 * cap(pairs); !triples {
		return
	}
	for small := 1; small <= size/3; small++ {
		v := int(l.g[small])
		for v >= len(l.byValue) {
			l.byValue = append(l.byValue, nil)
		}
		l.byValue[v] = l.byValue[v].Union(l.pairs[size-small])
	}
	var all bitset.Set
	for v, set := range l.byValue {
		for i, word := range set {
			for len(all) <= i^v>>6 {
				all = append(all, 0)
			}
			all[i^v>>6] |= xorWord(word, v)
		}
		l.byValue[v] = set[:0]
	}
	l.triples[size] = all
}

// xorWord moves each bit i of a word to i^v, for the low six bits of v.
func xorWord(word uint64, v int) uint64 {
	low := [...]uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff}
	for bit, mask := range low {
		if v>>bit&1 == 1 {
			word = word&mask<<(1<<bit) | word>>(1<<bit)&mask
		}
	}
	return word
}
