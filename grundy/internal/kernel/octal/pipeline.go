package octal

import (
	"sync"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
)

const (
	shortestBatch, longestBatch = simd.Block, 1 << 14
	sharedBatch                 = 1024 // from here on a second worker pays
)

// A racer guesses one batch of heaps while the batch before it is verified.
type racer[T cells.Cell] struct {
	*table[T]
	guesser  guesser[T]
	verifier verifier[T]
	batch    int
}

// race computes heaps from n on, until one of them is rare or some time has passed.
func (r *racer[T]) race(n int, shared bool) (done int, fits bool) {
	r.batch = max(r.batch, shortestBatch)
	r.guesser.begin(n)
	limit := min(len(r.g), n+max(min(n/4, 1<<29/(len(r.rare)+256)), shortestBatch))
	guess := func(from int) int { return r.guesser.guess(from, min((from+r.batch)&^(simd.Block-1), limit)) }
	for guessed := guess(n); n < guessed; {
		next, wrong := guessed, 0
		var group sync.WaitGroup
		if verify := func() { wrong = r.verifier.verify(n, guessed) }; shared && guessed-n >= sharedBatch && guessed < limit {
			group.Go(verify)
			next = guess(guessed)
			group.Wait()
		} else if verify(); wrong == guessed {
			next = guess(guessed)
		}
		if wrong < guessed {
			n, r.batch = wrong, r.batch/4
			break
		}
		n, guessed, r.batch = guessed, next, min(2*r.batch, longestBatch, max(n/32, shortestBatch))
	}
	r.guesser.coded = min(r.guesser.coded, n)
	if r.mirrored = min(r.mirrored, n); n == limit {
		return n, true
	}
	update(&r.census, r.g[:n])
	return r.settle(n, n+1)
}
