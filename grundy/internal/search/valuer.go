package search

import (
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/cells"
)

const (
	// wordCodes is the number of codes that are marked in a register.
	wordCodes = 64
	// unvalued has the bits of the codes that only the engine can deal with.
	unvalued = 1<<unknown | 1<<open
	// cellsPerPosition is the cost of a position beside its options, in cells read.
	cellsPerPosition = 24
)

// A valuer finds the values of a stretch, and touches nothing but the memo's cells. It
// marks the options' codes as they are, and asks only afterwards whether all were values.
type valuer struct {
	cells  *cells.Array
	misere bool
	hasty  bool
	marks  Marks  // of codes, where a word will not do
	top    uint32 // no value that it has stored is larger
}

// prepare catches up with the engine.
func (v *valuer) prepare(e *Engine) {
	e.hasten()
	v.cells = &e.memo.Cells
	v.misere = e.misere
	v.hasty = e.hasty
	v.top = max(v.top, wordCodes)
	v.marks.Admit(valued + max(v.top, uint32(len(e.seen.stamps))))
}

// value goes on with a stretch until it has read a budget of cells, and reports
// whether it is stuck before that, at a position that needs the engine.
func (v *valuer) value(s *stretch, budget int) (stuck bool) {
	switch v.cells.Width() {
	case 1:
		return valueCells(v, v.cells.U8, s, budget)
	case 2:
		return valueCells(v, v.cells.U16, s, budget)
	default:
		return valueCells(v, v.cells.U32, s, budget)
	}
}

func valueCells[T cells.Cell](v *valuer, codes []T, s *stretch, budget int) (stuck bool) {
	for _, at := range s.illegal {
		codes[at] = outside
	}
	s.illegal = s.illegal[:0]
	s.read = 0
	for {
		valueSmall(v, codes, s)
		if s.done == s.count || s.read >= budget {
			return false
		}
		var value uint32
		var ok bool
		if v.hasty {
			value, ok = outcomeOf(v, codes, s)
		} else {
			value, ok = largeMex(v, codes, s)
		}
		if !ok || int(value)+valued > cells.Max[T]() {
			return true
		}
		codes[s.cell(s.done)] = T(value + valued)
		s.read += cellsPerPosition + len(s.singles)
		s.done++
	}
}

// valueSmall goes on as long as positions have few options, all with small values.
// Those are marked in a word, which needs no store.
func valueSmall[T cells.Cell](v *valuer, codes []T, s *stretch) {
	i := s.done
	for ; i < s.count; i++ {
		cell := &codes[s.cell(i)]
		if *cell != unknown {
			continue
		}
		var word uint64
		var union T
		for j := range s.singles {
			if at := s.singles[j][i]; at >= 0 {
				word |= 1 << (codes[at] % wordCodes)
				union |= codes[at]
			}
		}
		for j := range s.spans {
			options := s.spans[j][i]
			if options.count >= wordCodes {
				union = wordCodes
				break
			}
			s.read += int(options.count)
			for range options.count {
				word |= 1 << (codes[options.at] % wordCodes)
				union |= codes[options.at]
				options.at += int(options.by)
			}
		}
		if union >= wordCodes || word&unvalued != 0 {
			break
		}
		word >>= valued
		if word == 0 && v.misere { // no move is left, which is worth 1
			word = 1
		}
		*cell = T(valued + bits.TrailingZeros64(^word))
	}
	s.read += (i - s.done) * (cellsPerPosition + len(s.singles))
	s.done = i
}

// largeMex is the value of the next position, if all its options have one.
func largeMex[T cells.Cell](v *valuer, codes []T, s *stretch) (value uint32, ok bool) {
	marks := &v.marks
	marks.Reset()
	for j := range s.singles {
		if at := s.singles[j][s.done]; at >= 0 {
			marks.Add(uint32(codes[at]))
		}
	}
	for j := range s.spans {
		options := s.spans[j][s.done]
		markSpan(marks.stamps, marks.stamp, codes, options)
		s.read += int(options.count)
	}
	value = marks.mexFrom(valued) - valued
	if value == 0 && v.misere && marks.has(outside) { // it may have no option
		return 0, false
	}
	v.top = max(v.top, value)
	marks.Admit(valued + value)
	return value, !marks.has(unknown) && !marks.has(open)
}

func markSpan[T cells.Cell](stamps []uint32, stamp uint32, codes []T, s span) {
	for range s.count {
		stamps[codes[s.at]] = stamp
		s.at += int(s.by)
	}
}

// outcomeOf is largeMex for a hasty search, which stops at the first losing option.
func outcomeOf[T cells.Cell](v *valuer, codes []T, s *stretch) (value uint32, ok bool) {
	const lost = 1 << losing
	var word uint64 // of the codes, with all wins as one
	for j := range s.singles {
		if at := s.singles[j][s.done]; at >= 0 {
			word |= 1 << min(codes[at], winning)
		}
	}
	for j := 0; j < len(s.spans) && word&lost == 0; j++ {
		count := int(s.spans[j][s.done].count)
		options := stride{at: s.spans[j][s.done].at, by: int(s.spans[j][s.done].by)}
		if place := indexOfLoss(v.cells, options, count); place >= 0 {
			s.read += cellsPerStep * place / bytesPerStep
			return winValue, true
		}
		for k := 0; k < count && word&lost == 0; k++ {
			word |= 1 << min(codes[options.at+k*options.by], winning)
			s.read++
		}
	}
	if word&lost != 0 {
		return winValue, true
	}
	if v.misere && word>>valued == 0 {
		value = 1
	}
	return value, word&unvalued == 0
}
