// Package machine finds out how much memory this process may use.
//
// Each system has a function limits, which lists what it knows of, in bytes.
package machine

import "cmp"

// fallback stands in where the system does not say.
const fallback = 8 << 30

// Memory is the least of the machine's memory and the limits that the process
// runs under, in bytes.
func Memory() int64 { return cmp.Or(tightest(limits()), fallback) }

// tightest is the least of some limits, or 0. One that is not positive stands for none.
func tightest(limits []int64) int64 {
	least := int64(0)
	for _, limit := range limits {
		if limit > 0 && (least == 0 || limit < least) {
			least = limit
		}
	}
	return least
}
