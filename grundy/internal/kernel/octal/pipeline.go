package octal

import (
	"math"
	"sync/atomic"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/relay"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// A batch doubles while the guesses are right, and shrinks after a wrong one,
// which wastes the rest of its batch.
const (
	shortestBatch = simd.Block
	longestBatch  = 1 << 12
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

// A pipeline guesses batches of heaps, and verifies them.
type pipeline[T cells.Cell] struct {
	*table[T]
	guesser  guesser[T]
	verifier verifier[T]
	batch    int // heaps to guess at a time
}

func newPipeline[T cells.Cell](t *table[T]) *pipeline[T] {
	return &pipeline[T]{table: t, guesser: guesser[T]{table: t}, verifier: verifier[T]{table: t}}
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
	p.batch /= batchCut
	return p.computeDirectly(n, n+1)
}

// guessAndVerify returns the first heap from n on that has no verified guess, or limit.
func (p *pipeline[T]) guessAndVerify(n, limit int, shared bool) int {
	for n < limit {
		if shared && p.batch >= sharedBatch && limit-n > 2*p.batch {
			return p.overlap(n, limit)
		}
		end := p.batchEnd(n, limit)
		n = p.verifier.verify(n, p.guesser.guess(n, end))
		if n < end {
			return n
		}
		p.growBatch(n)
	}
	return n
}

// overlap is guessAndVerify on two workers. The guesser never waits, and the
// verifier follows it.
func (p *pipeline[T]) overlap(from, limit int) (verified int) {
	guessed := relay.New(from)
	var last atomic.Int64 // where the guesser has stopped
	relay.Run(2, func(worker int) {
		if worker == 0 {
			last.Store(int64(p.guessAhead(from, limit, guessed)))
			guessed.Pass(guessingOver)
		} else {
			verified = p.follow(from, guessed, &last)
			guessed.Stop()
		}
	})
	return verified
}

// guessingOver is what the guesser passes on when no more will come.
const guessingOver = math.MaxInt

// guessAhead guesses until it is stuck or stopped, and returns how far it got.
func (p *pipeline[T]) guessAhead(n, limit int, guessed *relay.Relay) int {
	for n < limit && !guessed.Stopped() {
		end := p.batchEnd(n, limit)
		n = p.guesser.guess(n, end)
		if n < end {
			break
		}
		guessed.Pass(n)
		p.growBatch(n)
	}
	return n
}

// follow verifies guesses as they come, up to a wrong one or the last.
func (p *pipeline[T]) follow(n int, guessed *relay.Relay, last *atomic.Int64) int {
	for guessed.Wait(n + 1) {
		to := guessed.Done()
		if to == guessingOver {
			return p.verifier.verify(n, int(last.Load()))
		}
		n = p.verifier.verify(n, to)
		if n < to {
			break
		}
	}
	return n
}

func (p *pipeline[T]) growBatch(n int) {
	p.batch = min(2*p.batch, longestBatch, max(n/batchShare, shortestBatch))
}

// batchEnd lets a batch end with one of the verifier's blocks.
func (p *pipeline[T]) batchEnd(from, limit int) int {
	return min((from+p.batch)&^(simd.Block-1), limit)
}
