package dense

import (
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// A Seeker tells whether an amount leads from a heap to a value, while another kernel
// decides which heaps have that value. It is asked about heaps in ascending order.
type Seeker struct {
	solver *solver
	// sampled has, for each value, the heaps of one block that reach a sampled heap of it.
	sampled []sampledBlock
}

type sampledBlock struct {
	end     int
	reached simd.Lanes
}

// NewSeeker is for heaps below n. It asks has only about heaps that are smaller than the one in question.
func NewSeeker(m *meter.Meter, amounts []int64, n int, has func(heap, value int) bool) (*Seeker, error) {
	k, err := newSolver(m, amounts, n)
	if err != nil {
		return nil, err
	}
	k.has = has
	return &Seeker{solver: k}, nil
}

// Note records that a heap has a value. All that are smaller must be noted before a heap is asked about.
func (s *Seeker) Note(heap, value int) { s.solver.note(heap, value) }

// Sure gives heaps of a word that have a value among their options: most of them, but maybe not all.
func (s *Seeker) Sure(word, value int) uint64 {
	if value >= len(s.sampled) || s.sampled[value].end <= word<<6 {
		s.sample(word<<6&^(simd.Block-1), value)
	}
	return s.sampled[value].reached[word%len(simd.Lanes{})]
}

func (s *Seeker) sample(at, value int) {
	for value >= len(s.sampled) {
		s.sampled = append(s.sampled, sampledBlock{})
	}
	block := &s.sampled[value]
	block.end = at + simd.Block
	for w, unreached := range s.solver.unreached(at, lanesOf(0, simd.Block), value) {
		block.reached[w] = ^unreached
	}
}

// Reaches decides a heap that Sure has left.
func (s *Seeker) Reaches(heap, value int) bool {
	k := s.solver
	k.tests += testsPerStep
	return k.takes(heap, k.exceptions, value) || k.reaches(heap, heap%k.modulus, value)
}

// Missing is the least value from some value on that no option of a heap has.
func (s *Seeker) Missing(heap, value int) int {
	first := value
	for s.Sure(heap>>6, value)>>(heap&63)&1 != 0 || s.Reaches(heap, value) {
		value++
	}
	s.solver.tests += value - first
	return value
}

// Steps is the work since it was last called.
func (s *Seeker) Steps() int64 {
	steps := s.solver.tests / testsPerStep
	s.solver.tests %= testsPerStep
	return int64(steps)
}
