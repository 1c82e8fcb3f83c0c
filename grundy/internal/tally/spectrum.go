package tally

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// A Spectrum describes the Walsh–Hadamard transform of a histogram. Its entry
// for a mask is the excess of positive values over negative ones.
type Spectrum struct {
	total int64            // the number of values
	bits  uint             // there are 2^bits masks
	masks map[int64]uint64 // how many give each excess
}

// Transform replaces h, whose length is a power of two, by its Walsh–Hadamard transform.
func Transform(h []int64) {
	for half := 1; half < len(h); half *= 2 {
		for block := range slices.Chunk(h, 2*half) {
			for i := range half {
				block[i], block[i+half] = block[i]+block[i+half], block[i]-block[i+half]
			}
		}
	}
}

// OfHistogram is the spectrum of the values v, each taken counts[v] times.
func OfHistogram(m *meter.Meter, counts []int64) (Spectrum, error) {
	largest := max(len(counts)-1, 0)
	s := Spectrum{bits: uint(bits.Len(uint(largest))), masks: map[int64]uint64{}}
	if err := m.Fits(math.Ldexp(8, int(s.bits))); err != nil { // 8 bytes for each mask
		return s, err
	}
	h := make([]int64, 1<<s.bits)
	copy(h, counts)
	Transform(h)
	for _, excess := range h {
		s.masks[excess]++
	}
	s.total = h[0]
	return s, nil
}

// OfRange is the spectrum of the values lo..hi, each taken once.
func OfRange(lo, hi int64) Spectrum {
	total := hi - lo + 1
	end := uint64(hi) + 1
	s := Spectrum{total: total, bits: uint(bits.Len64(end)), masks: map[int64]uint64{total: 1}} // of mask 0
	for lowest := range s.bits {
		masks := uint64(1) << (s.bits - lowest - 1) // that have this lowest bit
		excesses := rangeExcesses(uint64(lo), end, lowest)
		for _, excess := range excesses {
			s.masks[excess] += masks / uint64(len(excesses))
		}
	}
	return s
}

// rangeExcesses lists the excesses of the values from start up to but not
// including end, under the masks with a given lowest bit. Each is equally common.
//
// Whole blocks of 2^(lowest+1) values cancel. That leaves a part of a block at
// each end, with a sign that the mask's higher bits give to the block's number.
func rangeExcesses(start, end uint64, lowest uint) (excesses []int64) {
	size := uint64(2) << lowest
	// partOfBlock is the excess of the values below n in n's block, whose first half is positive.
	partOfBlock := func(n uint64) int64 { return int64(min(n%size, size-n%size)) }
	startBlock := start >> (lowest + 1)
	endBlock := end >> (lowest + 1)
	for _, startSign := range blockSigns(startBlock) {
		for _, endSign := range blockSigns(endBlock) {
			if startBlock != endBlock || startSign == endSign {
				excesses = append(excesses, endSign*partOfBlock(end)-startSign*partOfBlock(start))
			}
		}
	}
	return excesses
}

// blockSigns lists the signs that masks give to a block. The first has no bits to be under them.
func blockSigns(block uint64) []int64 {
	if block == 0 {
		return []int64{1}
	}
	return []int64{1, -1}
}
