package figure

import (
	"math/rand/v2"
	"slices"
)

// sampleSize places a quantile to within a percent.
const sampleSize = 1 << 14

// A Distribution sums up the values that are to be coloured. The zero value has none.
type Distribution struct {
	least, most int64
	// distinct ascends, and stops at one more than there are categories.
	distinct []int64
	// sample is drawn evenly from all so far, by Vitter's algorithm R.
	sample []int64
	count  uint64
	random rand.PCG
}

// Add counts a value.
func (d *Distribution) Add(value int64) {
	if d.count == 0 {
		d.least, d.most = value, value
	}
	d.least = min(d.least, value)
	d.most = max(d.most, value)
	if len(d.distinct) <= mostCategories {
		if i, isKnown := slices.BinarySearch(d.distinct, value); !isKnown {
			d.distinct = slices.Insert(d.distinct, i, value)
		}
	}
	d.count++
	if len(d.sample) < sampleSize {
		d.sample = append(d.sample, value)
	} else if i := d.random.Uint64() % d.count; i < sampleSize {
		d.sample[i] = value
	}
}

// quantile is the value that has some share of the sample below it.
func (d *Distribution) quantile(share float64) float64 {
	slices.Sort(d.sample)
	return float64(d.sample[int(share*float64(len(d.sample)-1))])
}
