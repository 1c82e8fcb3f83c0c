package tally

import (
	"math/big"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// bytesPerValue covers a count, its copy while Counts grow, and its transform.
const bytesPerValue = 40

// Counts is a histogram: how many positions have each value.
type Counts []int64

// Add counts more positions of a value.
func (h *Counts) Add(m *meter.Meter, value, count int64) error {
	if value >= int64(len(*h)) {
		if err := m.Fits(bytesPerValue * float64(value)); err != nil {
			return err
		}
		*h = append(*h, make([]int64, value+1-int64(len(*h)))...)
	}
	(*h)[value] += count
	return nil
}

// CountValues is Count for a histogram.
func (c Counter) CountValues(values Counts) (all, zero *big.Int, err error) {
	spectrum, err := OfHistogram(c.Meter, values)
	if err != nil {
		return nil, nil, err
	}
	return c.Count(spectrum)
}

// Toward is the histogram in which a value takes the place of 0, and all others are 1.
func (h Counts) Toward(value int64) Counts {
	if value == 0 {
		return h
	}
	marked := Counts{0, 0}
	for own, count := range h {
		if int64(own) == value {
			marked[0] += count
		} else {
			marked[1] += count
		}
	}
	return marked
}
