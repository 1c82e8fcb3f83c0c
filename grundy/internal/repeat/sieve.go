package repeat

const (
	leastSieved   = 1 << 9  // a shorter window has blocks that recur by chance
	longestStride = 1 << 14 // so that the hashes stay in cache
	blockShare    = 16      // a block is this fraction of a stride, and the rest is never read
)

// A sieve rules out a stride of shifts by the hash of one block. If the window
// occurs again under any of them, that block is a copy of one near the window's end.
type sieve[T Integer] struct {
	g             []T
	stride, block int
	hashes        map[uint64]bool // of the blocks that end less than a stride before g does
}

// newSieve returns the sieve for the last w terms of g.
func newSieve[T Integer](g []T, w int) *sieve[T] {
	stride := min(w/2, longestStride)
	s := &sieve[T]{g: g, stride: stride, block: stride / blockShare, hashes: make(map[uint64]bool, stride)}
	power := uint64(1)
	for range s.block {
		power *= hashBase
	}
	hash := s.hashBefore(len(g))
	for end := len(g); end > len(g)-stride; end-- {
		s.hashes[hash] = true
		hash = hash*hashBase + uint64(g[end-s.block-1]) - power*uint64(g[end-1])
	}
	return s
}

// hashBefore is the hash of the block that ends before an index.
func (s *sieve[T]) hashBefore(end int) (hash uint64) {
	for i := end - 1; i >= end-s.block; i-- {
		hash = hash*hashBase + uint64(s.g[i])
	}
	return hash
}

// rulesOut reports that the window does not recur under a stride of shifts from
// least on. Under least itself, the window must lie within g.
func (s *sieve[T]) rulesOut(least int) bool {
	largest := least + s.stride - 1
	return !s.hashes[s.hashBefore(len(s.g)-largest)]
}
