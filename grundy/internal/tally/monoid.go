package tally

import (
	"math"
	"math/big"
)

// productSteps is the work of one product of two small counts.
const productSteps = 12

// A Monoid adds up the classes of positions, where xor does not. They are numbered from 0, which is that of
// the empty sum.
type Monoid func(a, b int) int

// A Distribution has the number of sums in each class. A nil stands for none.
type Distribution []*big.Int

// Total is the number of sums whose classes pass a test.
func (d Distribution) Total(passes func(class int) bool) *big.Int {
	total := new(big.Int)
	for class, count := range d {
		if count != nil && passes(class) {
			total.Add(total, count)
		}
	}
	return total
}

// CountIn counts the sums in each class, given the number of positions in each.
func (c Counter) CountIn(plus Monoid, classes Counts) (sums Distribution, err error) {
	m := &monoidCounter{Counter: c, plus: plus}
	err = c.Meter.Within(limitFactor*min(c.Meter.Limit(), largestLimit), func() error {
		if c.Unordered {
			sums, err = m.multisets(classes)
		} else {
			sums, err = m.sequences(classes)
		}
		return err
	})
	return sums, err
}

type monoidCounter struct {
	Counter
	plus    Monoid
	product big.Int
}

// sequences raises the histogram to a power, by squaring.
func (m *monoidCounter) sequences(classes Counts) (Distribution, error) {
	one := make(Distribution, len(classes))
	var total int64
	for class, count := range classes {
		if count > 0 {
			one[class] = big.NewInt(count)
			total += count
		}
	}
	if err := m.Meter.Allows(m.signedSteps(total)); err != nil {
		return nil, err
	}
	sums := Distribution{big.NewInt(1)}
	var err error
	for bit := big.NewInt(m.Parts).BitLen() - 1; bit >= 0 && err == nil; bit-- {
		sums, err = m.times(sums, sums)
		if err == nil && m.Parts>>bit&1 == 1 {
			sums, err = m.times(sums, one)
		}
	}
	return sums, err
}

func (m *monoidCounter) times(a, b Distribution) (product Distribution, err error) {
	for class, count := range b {
		if count == nil {
			continue
		}
		if product, err = m.addShifted(product, a, class, count); err != nil {
			return nil, err
		}
	}
	return product, nil
}

// multisets takes in one class after another. Of its n positions, j are chosen in C(n+j−1, j) ways.
func (m *monoidCounter) multisets(classes Counts) (Distribution, error) {
	parts := float64(m.Parts)
	if err := m.Meter.Allows(productSteps * parts * parts / 2); err != nil {
		return nil, err
	}
	bySize := make([]Distribution, m.Parts+1)
	bySize[0] = Distribution{big.NewInt(1)}
	for class, count := range classes {
		// Larger sums come first, as they are made of the smaller ones without this class.
		for size := m.Parts; size > 0 && count > 0; size-- {
			ways := big.NewInt(1)
			multiple := 0
			for j := int64(1); j <= size; j++ {
				ways.Mul(ways, new(big.Int).Add(big.NewInt(count), big.NewInt(j-1)))
				ways.Quo(ways, big.NewInt(j))
				multiple = m.plus(multiple, class)
				var err error
				bySize[size], err = m.addShifted(bySize[size], bySize[size-j], multiple, ways)
				if err != nil {
					return nil, err
				}
			}
		}
	}
	return bySize[m.Parts], nil
}

// addShifted adds to a total so many copies of some sums, each with one more part of a class.
func (m *monoidCounter) addShifted(total, sums Distribution, class int, copies *big.Int) (Distribution, error) {
	for from, count := range sums {
		if count == nil {
			continue
		}
		if err := m.Meter.Work(bigProductSteps(count, copies)); err != nil {
			return nil, err
		}
		to := m.plus(from, class)
		for len(total) <= to {
			total = append(total, nil)
		}
		if total[to] == nil {
			total[to] = new(big.Int)
		}
		m.reduce(total[to].Add(total[to], m.product.Mul(count, copies)))
	}
	return total, m.Meter.Work(productSteps + int64(len(sums)+len(copies.Bits())))
}

func bigProductSteps(a, b *big.Int) int64 {
	shorter := float64(min(len(a.Bits()), len(b.Bits())) + 1)
	longer := float64(max(len(a.Bits()), len(b.Bits())))
	return productSteps + int64(longer*math.Pow(shorter, karatsubaExponent-1))
}
