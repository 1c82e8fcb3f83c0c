// Package lane does arithmetic on columns: slices that hold one number for each
// of up to [Max] lanes. That spreads the cost of a call over many numbers.
//
// It does only what is easy. A lane that overflows or divides by zero is marked
// as doubtful, and is left to the ordinary evaluation, which knows whether it
// is ever reached and what to say.
package lane

import "github.com/sprague/sprague/rules/internal/number"

const (
	// Max is the most lanes of a batch: a few columns of them stay in the first cache.
	Max = 256
	// safeBits bounds the numbers of a column, so that the sum of two cannot wrap.
	safeBits = 61
	// Safe is above every number of a column, and no number is below -Safe.
	Safe = 1 << safeBits
)

// A Batch is the lanes that are being evaluated, and the buffers of their columns.
type Batch struct {
	// Along has what differs between the lanes: the members of a for, or one
	// coordinate of a row of positions. Its length is the number of lanes.
	Along []int64
	// Doubted says whether any lane is doubtful.
	Doubted bool

	doubts     [Max]bool
	arithmetic *number.Arithmetic
	buffers    [][Max]int64
	gcds       map[int]*gcdTable // by buffer
}

// NewBatch makes a batch with so many buffers, which charges its steps to a.
func NewBatch(a *number.Arithmetic, buffers int) Batch {
	return Batch{arithmetic: a, buffers: make([][Max]int64, buffers), gcds: map[int]*gcdTable{}}
}

// Buffer is the lanes of one buffer.
func (b *Batch) Buffer(index int) []int64 { return b.buffers[index][:len(b.Along)] }

// Doubt gives up on a lane, and returns a harmless number for it.
func (b *Batch) Doubt(lane int) int64 {
	b.doubts[lane] = true
	b.Doubted = true
	return 0
}

// DoubtAll gives up on every lane.
func (b *Batch) DoubtAll() {
	for i := range b.Along {
		b.Doubt(i)
	}
}

// Doubts reports whether a lane is doubtful.
func (b *Batch) Doubts(lane int) bool { return b.doubts[lane] }

// ClearDoubts starts afresh.
func (b *Batch) ClearDoubts() {
	if b.Doubted {
		b.doubts = [Max]bool{}
		b.Doubted = false
	}
}

func isSafe(x int64) bool { return uint64(x+Safe) < 2*Safe }

func (b *Batch) doubtUnsafe(column []int64) {
	for i, x := range column {
		if !isSafe(x) {
			column[i] = b.Doubt(i)
		}
	}
}

// Repeat is a column with x in every lane. Nothing else may write to its buffer.
func (b *Batch) Repeat(buffer int, x int64) []int64 {
	if !isSafe(x) {
		b.DoubtAll()
		x = 0
	}
	all := &b.buffers[buffer]
	if all[0] != x {
		for i := range all {
			all[i] = x
		}
	}
	return b.Buffer(buffer)
}

// Map sets z[i] to f(x[i], y[i]). The compiler inlines it together with f, which makes a tight loop.
func Map(x, y, z []int64, f func(a, b int64) int64) {
	x = x[:len(z)]
	y = y[:len(z)]
	for i := range z {
		z[i] = f(x[i], y[i])
	}
}

// Fill sets every lane of z to x.
func Fill(z []int64, x int64) {
	for i := range z {
		z[i] = x
	}
}
