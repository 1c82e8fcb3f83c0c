package tally

import (
	"math/big"
	"slices"
)

const (
	partBytes = 16 // a part's index and its item
	partSteps = 20 // to place a part, beside a step for each word of the number of orders
)

// Enumerate counts the sums of the items, and those that lose, by visiting
// each multiset.
func (c Counter) Enumerate(items []int64, loses func(sum []int64) (bool, error)) (all, losing *big.Int, err error) {
	all, losing = new(big.Int), new(big.Int)
	if err := c.Meter.Fits(partBytes * float64(c.Parts)); err != nil {
		return all, losing, err
	}
	if len(items) == 0 {
		return all, losing, nil
	}
	chosen := make([]int, c.Parts) // indexes of items, never falling
	sum := make([]int64, c.Parts)
	for more := true; more; more = nextMultiset(chosen, len(items)) {
		for i, item := range chosen {
			sum[i] = items[item]
		}
		orders, err := c.orders(chosen)
		if err != nil {
			return nil, nil, err
		}
		lost, err := loses(sum)
		if err != nil {
			return nil, nil, err
		}
		all.Add(all, orders)
		if lost {
			losing.Add(losing, orders)
		}
	}
	return c.reduce(all), c.reduce(losing), nil
}

// orders is the number of sums that a multiset stands for: its multinomial
// coefficient, or 1 if they are unordered.
func (c Counter) orders(chosen []int) (*big.Int, error) {
	orders := big.NewInt(1)
	var copies int64 // of the current item so far
	for i, item := range chosen {
		if i > 0 && item != chosen[i-1] {
			copies = 0
		}
		copies++
		if !c.Unordered {
			orders.Mul(orders, big.NewInt(int64(i+1)))
			orders.Quo(orders, big.NewInt(copies))
		}
		if err := c.Meter.Step(int64(partSteps + len(orders.Bits()))); err != nil {
			return nil, err
		}
	}
	return orders, nil
}

// nextMultiset moves on to the next choice from so many items in lexicographic
// order, and reports whether there is one.
func nextMultiset(chosen []int, items int) bool {
	canRise := slices.Index(chosen, items-1) // so many parts are below the last item
	if canRise < 0 {
		canRise = len(chosen)
	}
	if canRise == 0 {
		return false
	}
	next := chosen[canRise-1] + 1
	for i := canRise - 1; i < len(chosen); i++ {
		chosen[i] = next
	}
	return true
}
