package octal

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
	"unsafe"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
)

const (
	shortestBatch = 2 * simd.Block
	batchWork     = 1 << 20 // marks, beyond which a batch stops growing
	unranked      = 255
	probesKept    = 1024 // for each rare value
)

// A guesser gives each heap the least common value that is not an option, and
// has those guesses verified.
type guesser[T cells.Cell] struct {
	*table[T]
	batch int

	// sets holds, for the latest sizes, the common values of their splits: a
	// byte for each value, which all the takes that leave that size share.
	sets []uint64
	// rareAt marks the rare values, at even and at odd heaps.
	rareAt [2][]uint64

	// Probes read a byte for each heap: the rank of its value by frequency.
	ranks    []uint8
	rankOf   []uint8
	ranked   int            // heaps
	probes   [][]simd.Probe // for each value, what is likely to witness it
	probedAt int
	lanes    []uint64
}

// race computes heaps from n on, in batches, until one of them is rare or some
// time has passed.
func (s *guesser[T]) race(n int, shared bool) (done int, fits bool) {
	s.batch = max(s.batch, shortestBatch)
	s.markRareValues()
	limit := min(len(s.g), n+max(min(n/8, 1<<27/(len(s.rare)+64)), shortestBatch))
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
		n, guessed, s.batch = guessed, next, min(2*s.batch, batchWork/(len(s.rare)+64)&^63+1024)
	}
	if s.mirrored = min(s.mirrored, n); n == limit {
		return n, true
	}
	update(&s.census, s.g[:n])
	return s.settle(n, n+1)
}

// words is the length of a set of values, with a gap at its end.
func (s *guesser[T]) words() int { return s.room()/8 + 1 + simd.Slack }

func marks(set []uint64) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(&set[0])), 8*len(set)) }

func (s *guesser[T]) markRareValues() {
	for parity := range s.rareAt {
		s.rareAt[parity] = make([]uint64, s.words())
		for value := range s.room() {
			if !s.common(parity, value) {
				marks(s.rareAt[parity])[value] = simd.Mark
			}
		}
	}
}

// guess fills in the heaps from..to. It stops early at a heap that has every
// common value below room among its options.
func (s *guesser[T]) guess(from, to int) int {
	words, least, most := s.words(), s.splits[0], s.splits[len(s.splits)-1]
	ring := 1 << bits.Len(uint(most-least))
	if len(s.sets) != ring*words {
		s.sets = make([]uint64, ring*words)
	}
	set := func(size int) []uint64 { return s.sets[size&(ring-1)*words:][:words] }
	for size := from - most; size < from-least; size++ {
		s.markRare(marks(set(size)), size)
	}
	singles, sets := make([]uint64, words), make([]*uint64, 2+len(s.splits))
	sets[0] = &singles[0]
	for n := from; n < to; n++ {
		s.markRare(marks(set(n-least)), n-least)
		sets[1] = &s.rareAt[n&1][0]
		for i, take := range s.splits {
			sets[2+i] = &set(n - take)[0]
		}
		for _, take := range s.singles {
			marks(singles)[s.g[n-take]] = simd.Mark
		}
		word, union := simd.FirstGap(sets, 0)
		for _, take := range s.singles {
			marks(singles)[s.g[n-take]] = 0
		}
		var bytes [8]byte
		binary.NativeEndian.PutUint64(bytes[:], union)
		v := 8*word + bits.TrailingZeros64(^binary.LittleEndian.Uint64(bytes[:]))/8
		if v >= s.room() {
			return n
		}
		s.g[n] = T(v)
	}
	return to
}

// markRare makes seen the values of the splits of size that have a rare part.
func (s *guesser[T]) markRare(seen []byte, size int) {
	clear(seen[:s.room()])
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
	for n := min(s.ranked, from); n < to; n++ {
		s.ranks[n] = s.rankOf[s.g[n]]
	}
	s.ranked = from // the rest are still guesses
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
				asked = simd.Unanswered(s.ranks[:to], at, asked, s.probes[value])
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
			list, want := s.probes[value], s.ranks[n-take-small]
			if small < s.lastSmall(at-take) && want != unranked && len(list) < 4*probesKept {
				s.probes[value] = append(list, simd.Probe{Back: uint32(take + small), Want: uint32(want)})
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
	for _, v := range s.g[max(n-32768, 0):n] {
		if frequency[v]++; frequency[v] == 1 {
			order = append(order, int(v))
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(frequency[b], frequency[a]) })
	if len(s.probes) != room {
		s.probes, s.lanes = make([][]simd.Probe, room), make([]uint64, room)
	}
	if s.ranks == nil {
		s.ranks = make([]uint8, len(s.g))
	}
	order = order[:min(len(order), unranked)]
	s.probedAt, s.ranked, s.rankOf = n, 0, slices.Repeat([]uint8{unranked}, room)
	for rank, v := range order {
		s.rankOf[v] = uint8(rank)
	}
	for value := range min(room, len(s.holders)) {
		list := s.probes[value][:0]
		for rank, want := range order {
			if s.common(0, value) && s.common(1, value) || len(list) >= min(probesKept, n/16) {
				break
			} else if want^value >= len(s.holders) {
				continue
			}
			for _, small := range s.holders[want^value] {
				for _, take := range s.splits {
					if int(small) < s.lastSmall(n-take) {
						list = append(list, simd.Probe{Back: uint32(take) + small, Want: uint32(rank)})
					}
				}
			}
		}
		s.probes[value] = list
	}
}
