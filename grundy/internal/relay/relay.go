// Package relay lets workers take tiles of a table in turn, each waiting only
// for the part of its tile that depends on the tile before.
//
// How far the work is final is one atomic number. A worker that needs more
// spins for a while, and then sleeps until the number moves.
package relay

import (
	"sync"
	"sync/atomic"
)

// spins is a few tens of microseconds: longer than most waits, so that a
// worker seldom sleeps, and short enough to cost little on a busy machine.
const spins = 1 << 16

// A Relay holds how far the work is final. Make one with New.
type Relay struct {
	done     atomic.Int64
	stopped  atomic.Bool
	sleepers atomic.Int32
	mu       sync.Mutex
	wake     *sync.Cond
}

// New returns a relay whose work is final up to done.
func New(done int) *Relay {
	r := &Relay{}
	r.wake = sync.NewCond(&r.mu)
	r.done.Store(int64(done))
	return r
}

// Done is how far the work is final.
func (r *Relay) Done() int { return int(r.done.Load()) }

// Pass says that the work is final up to done.
func (r *Relay) Pass(done int) {
	r.done.Store(int64(done))
	r.wakeSleepers()
}

// Stop makes every Wait fail.
func (r *Relay) Stop() {
	r.stopped.Store(true)
	r.wakeSleepers()
}

// Stopped reports whether Stop has been called.
func (r *Relay) Stopped() bool { return r.stopped.Load() }

// wakeSleepers misses none: a sleeper counts itself before its last look at the
// relay, and holds the lock from then until it sleeps.
func (r *Relay) wakeSleepers() {
	if r.sleepers.Load() > 0 {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.wake.Broadcast()
	}
}

// Wait returns true once the work is final up to done, and false on Stop.
func (r *Relay) Wait(done int) bool {
	for i := 0; r.pending(done); i++ {
		if i == spins {
			r.sleep(done)
		}
	}
	return !r.Stopped()
}

func (r *Relay) pending(done int) bool { return r.Done() < done && !r.Stopped() }

func (r *Relay) sleep(done int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sleepers.Add(1)
	for r.pending(done) {
		r.wake.Wait()
	}
	r.sleepers.Add(-1)
}

// Run calls work for each worker at once, worker 0 on the caller's goroutine.
func Run(workers int, work func(worker int)) {
	var group sync.WaitGroup
	for w := 1; w < workers; w++ {
		group.Go(func() { work(w) })
	}
	work(0)
	group.Wait()
}
