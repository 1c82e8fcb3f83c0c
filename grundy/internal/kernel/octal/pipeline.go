package octal

import (
	"sync"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// A batch doubles while the guesses are right, and shrinks after a wrong one,
// which wastes the rest of its batch and all of the next.
const (
	shortestBatch = simd.Block
	longestBatch  = 1 << 14
	batchShare    = 32   // a batch is at most this fraction of the heaps so far
	batchCut      = 4    // a wrong guess divides it by this
	sharedBatch   = 1024 // from here on a second worker pays
)

// A run ends now and then, so that the census is updated and the meter ticks.
const (
	runShare = 4       // it adds at most this fraction to the heaps so far
	runWork  = 1 << 29 // and looks at about so many splits with a rare part,
	heapWork = 256     // where the rest of a heap's work counts as this many
)

// A pipeline guesses one batch of heaps while the batch before it is verified.
type pipeline[T cells.Cell] struct {
	*table[T]
	guesser  guesser[T]
	verifier verifier[T]
	batch    int // heaps to guess at a time
}

// run computes heaps from n on, until a guess fails or the run's work is done.
// The heap of a failed guess is computed directly.
func (p *pipeline[T]) run(n int, shared bool) (done int, fits bool) {
	p.batch = max(p.batch, shortestBatch)
	p.guesser.begin(n)
	length := min(n/runShare, runWork/(len(p.rare)+heapWork))
	limit := min(len(p.g), n+max(length, shortestBatch))

	n = p.guessAndVerify(n, limit, shared)

	// What was derived from guesses beyond n is void.
	p.guesser.coded = min(p.guesser.coded, n)
	if n == limit {
		return n, true
	}
	updateCensus(&p.census, p.g[:n])
	return p.computeDirectly(n, n+1)
}

// guessAndVerify returns the first heap from n on that has no verified guess, or limit.
func (p *pipeline[T]) guessAndVerify(n, limit int, shared bool) int {
	guessed := p.guessBatch(n, limit)
	for n < guessed {
		var verified, next int
		if shared && guessed-n >= sharedBatch && guessed < limit {
			verified, next = p.overlap(n, guessed, limit)
		} else {
			verified = p.verifier.verify(n, guessed)
			if verified == guessed {
				next = p.guessBatch(guessed, limit)
			}
		}
		if verified < guessed {
			p.batch /= batchCut
			return verified
		}
		p.batch = min(2*p.batch, longestBatch, max(n/batchShare, shortestBatch))
		n = guessed
		guessed = next
	}
	return n
}

// overlap verifies the heaps from..to on a second worker, while this one
// guesses the next batch. It returns how far each got.
func (p *pipeline[T]) overlap(from, to, limit int) (verified, guessed int) {
	var group sync.WaitGroup
	group.Go(func() { verified = p.verifier.verify(from, to) })
	guessed = p.guessBatch(to, limit)
	group.Wait()
	return verified, guessed
}

// guessBatch guesses a batch that ends with one of the verifier's blocks, and
// returns how far it got.
func (p *pipeline[T]) guessBatch(from, limit int) int {
	end := (from + p.batch) &^ (simd.Block - 1)
	return p.guesser.guess(from, min(end, limit))
}
