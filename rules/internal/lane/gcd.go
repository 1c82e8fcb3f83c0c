package lane

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/internal/integer"
	"github.com/sprague/sprague/rules/internal/set"
)

const (
	// entriesPerGCD is about how many entries of a table can be filled in the time of one gcd.
	entriesPerGCD = 32
	// maxGCDTable keeps a table within a megabyte, and so in the second cache.
	maxGCDTable = 1 << 18

	gcdSteps       = 6
	gcdBitsPerStep = 4
	entriesPerStep = 4
)

// A gcdTable has the gcd of one number with each below it. It is filled once
// that number has been met so often that the table would have paid.
type gcdTable struct {
	of   int64
	met  int64 // in how many lanes
	gcds []uint32
}

// fill writes 1 everywhere, then each further divisor at its multiples, the greatest last.
func (t *gcdTable) fill(divisors []int64) {
	size := int(t.of)
	gcds := append(slices.Grow(t.gcds, size), 1)
	for len(gcds) < size {
		gcds = append(gcds, gcds[:min(len(gcds), size-len(gcds))]...)
	}
	for _, d := range divisors[1:] {
		for multiple := 0; multiple < len(gcds); multiple += int(d) {
			gcds[multiple] = uint32(d)
		}
	}
	t.gcds = gcds
}

// tableOf is the table of a buffer, emptied if it was for another number.
func (b *Batch) tableOf(buffer int, n int64) *gcdTable {
	table := b.gcds[buffer]
	if table == nil {
		table = &gcdTable{}
		b.gcds[buffer] = table
	}
	if table.of != n {
		*table = gcdTable{of: n, gcds: table.gcds[:0]}
	}
	return table
}

// GCD is the loop of gcd. It uses a table where one side is the same in all lanes.
func GCD(b *Batch, x, y []int64, out int) {
	z := b.Buffer(out)
	same := uniform(y)
	if !same {
		x, y = y, x
		same = uniform(y)
	}
	n := y[0]
	table := b.tableOf(out, n)
	table.met += int64(len(z))
	if !same || n < 1 || n > min(entriesPerGCD*table.met, maxGCDTable) {
		b.arithmetic.Steps += (gcdSteps + int64(bits.Len64(uint64(n)))/gcdBitsPerStep) * int64(len(z))
		Map(x, y, z, integer.GCD)
		return
	}
	if len(table.gcds) == 0 {
		divisors := set.Divisors(b.arithmetic, n)
		if b.arithmetic.Err != nil {
			b.DoubtAll()
			return
		}
		table.fill(divisors)
		b.arithmetic.Steps += n / entriesPerStep
	}
	gcds := table.gcds
	z = z[:len(x)]
	for i, other := range x {
		if uint64(other) >= uint64(len(gcds)) {
			other = max(other, -other) % n
		}
		z[i] = int64(gcds[other])
	}
}
