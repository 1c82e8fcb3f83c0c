package octal

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
)

const (
	shortestBatch = 2 * simd.Block
	longestBatch  = 1 << 14
	probesKept    = 1024 // for each rare value
)

// A guesser gives each heap the least common value that is not an option, and
// has those guesses verified.
type guesser[T cells.Cell] struct {
	*table[T]
	batch int

	// sets holds, for the latest sizes, the common values of their splits: a
	// byte for each value, which all the takes that leave that size share.
	sets   []byte
	ranked [2][]int32 // the common values at even and at odd heaps

	probes   [][]simd.Probe // for each value, what is likely to witness it
	probedAt int
	lanes    []uint64
}

// race computes heaps from n on, in batches, until one of them is rare or some
// time has passed.
func (s *guesser[T]) race(n int, shared bool) (done int, fits bool) {
	s.batch = max(s.batch, shortestBatch)
	s.rank()
	limit := min(len(s.g), n+max(min(n/8, 1<<26/(len(s.rare)+64)), shortestBatch))
	guessed := s.guess(n, min(n+s.batch, limit))
	for n < guessed {
		next, wrong := guessed, 0
		var group sync.WaitGroup
		if verify := func() { wrong = s.verify(n, guessed) }; shared && guessed-n > 512 && guessed < limit {
			group.Go(verify)
			next = s.guess(guessed, min(guessed+s.batch, limit))
			group.Wait()
		} else if verify(); wrong == guessed {
			next = s.guess(guessed, min(guessed+s.batch, limit))
		}
		if wrong < guessed {
			n, s.batch = wrong, s.batch/4
			break
		}
		n, guessed, s.batch = guessed, next, min(2*s.batch, longestBatch)
	}
	if s.mirrored = min(s.mirrored, n); n == limit {
		return n, true
	}
	update(&s.census, s.g[:n])
	return s.settle(n, n+1)
}

func (s *guesser[T]) rank() {
	for parity := range s.ranked {
		s.ranked[parity] = s.ranked[parity][:0]
		for value := range s.room() {
			if s.common(parity, value) {
				s.ranked[parity] = append(s.ranked[parity], int32(value))
			}
		}
	}
}

// guess fills in the heaps from..to. It stops early at a heap that has every
// common value below room among its options.
func (s *guesser[T]) guess(from, to int) int {
	room := max(s.room(), 256)
	least, most := s.splits[0], s.splits[len(s.splits)-1]
	ring := 1 << bits.Len(uint(most-least))
	if len(s.sets) != ring*room {
		s.sets = make([]byte, ring*room)
	}
	set := func(size int) []byte { return s.sets[size&(ring-1)*room:][:room] }
	for size := from - most; size < from-least; size++ {
		s.markRare(set(size), size)
	}
	seen := make([]byte, room)
	for n := from; n < to; n++ {
		s.markRare(set(n-least), n-least)
		if len(s.splits) == 1 {
			seen = set(n - least)
		} else {
			clear(seen)
			for _, take := range s.splits {
				simd.Unite(seen[:max(s.room(), 8)], set(n-take))
			}
		}
		for _, take := range s.singles {
			seen[s.g[n-take]] = 1
		}
		ranked, i := s.ranked[n&1], 0
		for i < len(ranked) && seen[ranked[i]] != 0 {
			i++
		}
		if i == len(ranked) {
			return n
		}
		s.g[n] = T(ranked[i])
	}
	return to
}

// markRare makes seen the values of the splits of size that have a rare part.
func (s *guesser[T]) markRare(seen []byte, size int) {
	clear(seen)
	rare := s.rare
	for len(rare) > 0 && int(rare[len(rare)-1].Back) >= size {
		rare = rare[:len(rare)-1]
	}
	// Two equal parts give 0, which is common only at heaps whose splits have an
	// odd size. So Unequal needs no care here.
	simd.MarkBehind(seen, s.g[:size+1], rare)
}

// verify finds witnesses for the rare values below each guess of from..to. It
// returns the first heap that lacks one, or to.
func (s *guesser[T]) verify(from, to int) int {
	if len(s.probes) != s.room() || from > s.probedAt+s.probedAt/4 {
		s.chooseProbes(from)
	}
	for at := from; at < to; at += simd.Block {
		// lanes has, for each value, a bit for each heap of the block that has it.
		block, top := s.g[at:min(at+simd.Block, to)], 0
		for j, v := range block {
			s.lanes[v] |= 1 << j
			top = max(top, int(v))
		}
		var above uint64
		wrong := len(block)
		for value := top; value >= 0; value-- {
			asked := above & (1<<wrong - 1)
			if s.common(at, value) {
				asked &= 0xaaaaaaaaaaaaaaaa
			}
			if s.common(at+1, value) {
				asked &= 0x5555555555555555
			}
			if asked != 0 {
				asked = simd.Unanswered(s.g[:to], at, asked, s.probes[value])
			}
			for ; asked != 0; asked &= asked - 1 {
				if j := bits.TrailingZeros64(asked); !s.findWitness(at+j, value, at) {
					wrong = j
					break
				}
			}
			above, s.lanes[value] = above|s.lanes[value], 0
		}
		if wrong < len(block) {
			return at + wrong
		}
	}
	return to
}

// findWitness hunts through all the options of n for a value that no probe
// found, and keeps what it finds as a probe for the heaps from at on.
func (s *guesser[T]) findWitness(n, value, at int) bool {
	for _, take := range s.singles {
		if int(s.g[n-take]) == value {
			return true
		}
	}
	s.mirror(n)
	for _, take := range s.splits {
		if small := s.hunt(n-take, value, 1); small > 0 {
			if list := s.probes[value]; small < s.lastSmall(at-take) && len(list) < 4*probesKept {
				s.probes[value] = append(list, simd.Probe{Back: uint32(take + small), Want: uint32(s.g[n-take-small])})
			}
			return true
		}
	}
	return false
}

// chooseProbes pairs, for each rare value, the values that are most frequent
// just now with small heaps whose values complete them to it.
func (s *guesser[T]) chooseProbes(n int) {
	room := s.room()
	frequency, order := make([]int, room), make([]int, 0, room)
	for _, v := range s.g[max(n-4096, 0):n] {
		if frequency[v]++; frequency[v] == 1 {
			order = append(order, int(v))
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(frequency[b], frequency[a]) })
	if len(s.probes) != room {
		s.probes, s.lanes = make([][]simd.Probe, room), make([]uint64, room)
	}
	s.probedAt = n
	for value := range min(room, len(s.holders)) {
		list := s.probes[value][:0]
		for _, want := range order {
			if s.common(0, value) && s.common(1, value) || len(list) >= min(probesKept, n/16) {
				break
			} else if want^value >= len(s.holders) {
				continue
			}
			for _, small := range s.holders[want^value] {
				for _, take := range s.splits {
					if int(small) < s.lastSmall(n-take) {
						list = append(list, simd.Probe{Back: uint32(take) + small, Want: uint32(want)})
					}
				}
			}
		}
		s.probes[value] = list
	}
}
