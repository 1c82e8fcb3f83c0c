// Package shape describes the moves of a game as plain data, so that package
// grundy can pick a kernel or a theorem without knowing the game.
//
// A shape is a promise: it must describe exactly the moves that the game
// lists. In a game with a first move of its own it describes the later moves,
// except for [LastTake], which describes both.
package shape

// Shape is one of the types of this package.
type Shape interface{ shape() }

// Amounts is a finite subtraction set: take one of these from a heap.
// They are positive and ascending.
type Amounts []int64

// Endless is a subtraction set that may have no end, such as the primes.
type Endless struct {
	// UpTo lists the amounts from 1 to limit, ascending.
	UpTo func(limit int64) ([]int64, error)
}

// Interval takes any amount from Least to Most from a heap.
// Least is positive; a Most of 0 means that there is no upper bound.
type Interval struct{ Least, Most int64 }

// HeapRange moves from a heap to any heap of a range below it.
type HeapRange struct {
	// Heaps gives both ends of the options of heap n; hi < lo if it has none.
	Heaps func(n int64) (lo, hi int64, err error)
}

// TakeAndBreak is an octal or hexadecimal code.
type TakeAndBreak struct {
	// Digits[t] has bit k set if taking t may leave k non-empty heaps, k ≤ 3.
	// Digits[0] may have bits 2 and 3 only.
	Digits []uint8
	// Repeat is how many of the last digits repeat for ever.
	Repeat int
	// Unequal forbids leaving two heaps of the same size, as in Grundy's game.
	Unequal bool
}

// Ray takes First, First+Step, First+2·Step, … from a position.
type Ray struct{ First, Step []int64 }

// Rays takes a vector of one of the rays, or one of the jumps, from a position
// of one or more heaps. No entry is negative and no vector is zero.
type Rays struct {
	Rays  []Ray
	Jumps [][]int64
}

// Vectors takes one of a set of vectors, the same at every position, that is
// known only by listing it.
type Vectors struct {
	// Within lists the vectors that can be taken from the position corner.
	Within func(corner []int64) ([][]int64, error)
}

// LastTake takes from 1 up to a limit that the previous take sets.
type LastTake struct {
	// Opening is the most that the first move may take from heap n.
	Opening func(n int64) (int64, error)
	// Limit is the most that may be taken after a take of last ≥ 1.
	Limit func(last int64) (int64, error)
	// Times is k if Limit(last) is k·last, and otherwise 0.
	Times int64
}

// Rows is any moves that leave one position and can be listed for many
// positions at once. It has no kernel, but speeds up the search.
type Rows struct {
	// List gives the options of count positions: p, and those that follow it in
	// the coordinate axis. It may decline by returning false.
	List func(p []int64, axis, count int, give func(Runs)) bool
}

// Runs gives each position of a row some options that step evenly.
type Runs struct {
	// Count[i] is the number of options of position i, or -1 if it is not known.
	Count []int64
	// Coordinate c of its option k is First[c][i] + k·Step[c][i], from k = 0, and
	// is not negative. Step may be empty if no count is above 1.
	First, Step [][]int64
}

func (Rows) shape()         {}
func (Amounts) shape()      {}
func (Endless) shape()      {}
func (Interval) shape()     {}
func (HeapRange) shape()    {}
func (TakeAndBreak) shape() {}
func (Rays) shape()         {}
func (Vectors) shape()      {}
func (LastTake) shape()     {}
