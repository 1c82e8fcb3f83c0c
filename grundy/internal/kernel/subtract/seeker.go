package subtract

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
)

// In a step, so many windows of losing heaps are read, or heaps struck.
const (
	windowsPerStep = 4
	strikesPerStep = 8
)

// A Seeker tells from which heaps an amount leads to a losing heap, while another
// kernel decides which heaps lose. Like Losing, it goes a word at a time where they
// are common, and sieves where they are rare.
type Seeker struct {
	amounts []int64
	losing  bitset.Set
	// within has bit 63 − a for each amount a that can stay within a word.
	within uint64

	start  int // of the present segment
	sieves bool
	// counted is how many words of losing have been looked at, and found their members.
	counted, found int

	// For the sieve: list has the losing heaps below listed.
	list    []uint32
	listed  int
	cursors []uint32
	wins    *[segment]byte

	windows, strikes int
}

// NewSeeker reads losing, to which the caller adds heaps in ascending order.
func NewSeeker(amounts []int64, losing bitset.Set) *Seeker {
	s := &Seeker{amounts: amounts, losing: losing, start: -segment}
	for _, amount := range below(amounts, 64) {
		s.within |= 1 << (63 - amount)
	}
	return s
}

// Sure gives those of the wanted heaps of a word that reach a losing heap of an earlier one.
// Words are asked for in ascending order, once the earlier ones are final.
func (s *Seeker) Sure(word int, wanted uint64) uint64 {
	first := word << 6
	if first >= s.start+segment {
		s.startSegment(first)
	}
	if s.sieves {
		s.listUpTo(first)
		return wanted & packed(s.wins[first-s.start:])
	}
	open := wanted
	for _, amount := range s.amounts {
		if open == 0 || int(amount) >= first+64 {
			break
		}
		open &^= s.losing.Window(first - int(amount))
		s.windows++
	}
	return wanted &^ open
}

// Reaches decides a heap that Sure has left, once the smaller ones are final.
func (s *Seeker) Reaches(heap int) bool { return s.losing[heap>>6]&(s.within>>(63-heap&63)) != 0 }

// Steps is the work since it was last called.
func (s *Seeker) Steps() int64 {
	steps := s.windows/windowsPerStep + s.strikes/strikesPerStep
	s.windows = 0
	s.strikes = 0
	return int64(steps)
}

// Bytes is the memory that it has taken, with room to grow.
func (s *Seeker) Bytes() float64 { return 8 * float64(len(s.list)+len(s.cursors)) }

func (s *Seeker) startSegment(start int) {
	for ; s.counted < start>>6; s.counted++ {
		s.found += bits.OnesCount64(s.losing[s.counted])
	}
	s.sieves = len(s.amounts) >= sieveFrom && s.found < s.counted && start+segment <= math.MaxUint32
	if !s.sieves {
		s.start = start
		return
	}
	if s.wins == nil {
		s.wins = new([segment]byte)
		s.cursors = make([]uint32, len(s.amounts))
	}
	s.listUpTo(start)
	s.start = start
	clear(s.wins[:])
	strike(s.wins, start, s.list, s.amounts, s.cursors)
	s.strikes += len(below(s.amounts, start+segment)) * (1 + s.found*segment/start)
}

// listUpTo lists the losing heaps below an end. Each strikes the heaps of the present segment that reach it.
func (s *Seeker) listUpTo(end int) {
	for heap := s.losing.Next(s.listed, end); heap < end; heap = s.losing.Next(heap+1, end) {
		s.list = append(s.list, uint32(heap))
		if j := heap - s.start; j >= 0 {
			for _, amount := range below(s.amounts, segment-j) {
				s.wins[j+int(amount)] = 1
			}
		}
	}
	s.listed = end
}

// packed has a bit for each of 64 bytes, which are 0 or 1.
func packed(marks []byte) (word uint64) {
	// The product has the low bit of byte i at place 56 + i.
	const gather = 0x0102040810204080
	for i := 0; i < 64; i += 8 {
		word |= binary.LittleEndian.Uint64(marks[i:]) * gather >> 56 << i
	}
	return word
}
