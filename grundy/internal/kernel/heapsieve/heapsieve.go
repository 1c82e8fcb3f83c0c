// Package heapsieve finds the losing positions of a game with one heap, whose moves
// are subtraction sets and ranges, whatever guards, stops and states it has.
//
// It goes 64 heaps at a time. The kernel for each subtraction set tells which of
// them surely reach an earlier losing heap, and those at which its guard holds win.
// The few that are left are then decided one by one. A range has a losing heap if
// more of those lie up to its end than before its start.
package heapsieve

import (
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/partial"
)

const (
	// tickWords is how many words of heaps are decided between two ticks.
	tickWords = 64
	// askSteps is the cost of asking a move about one heap.
	askSteps = 2
)

// A layer is the heaps in one state.
type layer struct {
	status *layers.Status
	moves  []*move
	losing bitset.Set
	before []int      // for each word, how many heaps lose before it
	inside bitset.Set // only under misère play

	// Of the present word: the heaps that may lose, and those that are stopped.
	open, stopped uint64
}

// A sieve fills a table of bits, which has a word for each layer in turn.
type sieve struct {
	job    *kernel.Job
	layers []*layer
	steps  int64
}

// run goes on from the words that t has.
func (s *sieve) run(t *partial.Table) error {
	count := len(s.layers)
	first := t.Done / 64 / count
	for word := range len(t.Bits) / count {
		s.startWord(word)
		if word < first {
			s.takeOver(word, t.Bits[word*count:])
			continue
		}
		s.strike(word)
		s.decide(word)
		for i, l := range s.layers {
			if l.status.Err != nil {
				return s.job.Fault(l.status.Err)
			}
			t.Bits[word*count+i] = l.losing[word]
		}
		if word%tickWords == 0 {
			if err := s.tick(word * 64 * count); err != nil {
				return err
			}
		}
	}
	return s.tick(64 * len(t.Bits))
}

func (s *sieve) tick(done int) error {
	var bytes float64
	for _, l := range s.layers {
		for _, m := range l.moves {
			s.steps += m.Steps()
			bytes += m.Bytes()
		}
	}
	if err := s.job.Meter.TickAndFit(done, bytes); err != nil {
		return err
	}
	steps := s.steps
	s.steps = 0
	return s.job.Meter.Work(steps)
}

func (s *sieve) takeOver(word int, losing []uint64) {
	for i, l := range s.layers {
		l.losing[word] = losing[i]
	}
}

func (s *sieve) startWord(word int) {
	for _, l := range s.layers {
		if word > 0 {
			l.before[word] = l.losersUpTo(word<<6 - 1)
		}
		l.open = l.status.Inside(word)
		l.stopped = l.open &^ l.status.Moving(word, l.open)
		if s.job.Misere {
			l.inside[word] = l.open
			l.open &^= l.stopped
		}
	}
}

// strike closes the heaps that surely win.
func (s *sieve) strike(word int) {
	for _, l := range s.layers {
		for _, m := range l.moves {
			m.applies = m.guard.Filter(word, l.open&^l.stopped)
			if m.applies != 0 {
				l.open &^= m.Sure(word, m.applies)
			}
		}
	}
}

// decide goes through the heaps that are open, and within a heap through the layers.
func (s *sieve) decide(word int) {
	var open uint64
	for _, l := range s.layers {
		open |= l.open
	}
	for ; open != 0; open &= open - 1 {
		bit := open & -open
		heap := word<<6 + bits.TrailingZeros64(open)
		for _, l := range s.layers {
			if l.open&bit != 0 && s.loses(l, heap, bit) {
				l.losing[word] |= bit
			}
		}
	}
}

func (s *sieve) loses(l *layer, heap int, bit uint64) bool {
	s.steps += askSteps * int64(len(l.moves))
	for _, m := range l.moves {
		if m.applies&bit != 0 && m.Reaches(heap) {
			return false
		}
	}
	if !s.job.Misere {
		return true
	}
	for _, m := range l.moves {
		if m.applies&bit != 0 && s.hasOption(m, heap) {
			return true
		}
	}
	return false
}

// hasOption reports whether a move leads from a heap to a position of the game.
func (s *sieve) hasOption(m *move, heap int) bool {
	for option := range m.options(heap) {
		s.steps++
		if m.to.inside.Has(option) {
			return true
		}
	}
	return false
}
