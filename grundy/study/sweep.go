package study

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sprague/sprague/grundy"
)

// A Member is one game of a family.
type Member struct {
	// Number tells it from the others; Sweep only passes it on.
	Number int64
	// Make is called once, on any goroutine.
	Make func() (Task, error)
}

// A Task is a game with what to find out about it.
type Task struct {
	Labels []string
	Game   *grundy.Game
	// Box and Content say where to look for a period, as for FindPeriod. With
	// several free coordinates the box is only tabulated.
	Box     grundy.Box
	Content grundy.Content
	// At, if set, is a position whose value is wanted.
	At grundy.Position
	// Check, if set, is where to test the game's claim.
	Check grundy.Box
}

// A Row is what was found out about one game.
type Row struct {
	Number int64
	Labels []string
	// Period has no Table. Its CheckedTo is Unknown if nothing was computed.
	Period grundy.Period
	// Largest is the largest value, as far as is known; Unknown for outcomes.
	Largest int64
	// Density is the share of losing positions in one period, if one without a
	// saltus was found, and else in all that was computed.
	Density float64
	// At is the value that was asked for, or Unknown.
	At int64
	// AtBasis says why At is true, if it is known. AtCheckedTo is how far a
	// claimed or observed formula was checked.
	AtBasis     grundy.Basis
	AtCheckedTo int64
	// Verdict is that of the claim, if it was tested.
	Verdict *grundy.Verdict
	// Err says why the row is not whole, for the first part that failed.
	Err error
}

const (
	// batchesPerWorker is how far the workers may run ahead of a slow game. It
	// bounds the memory of the rows that wait, however many games there are.
	batchesPerWorker = 16
	// Batches grow by an eighth while they are quick, so that small games share
	// the cost of a hand-over. At mostBatchSize that cost is negligible.
	batchGrowthDivisor = 8
	mostBatchSize      = 256
	// slowBatch is the wait after which batches start again from one game, so
	// that rows keep appearing and slow games spread over the cores. It is also
	// the longest that a finished row waits for the rest of its batch.
	slowBatch = 50 * time.Millisecond
)

// Sweep studies the members on every core, giving each the same options, and
// emits their rows in order. A game that fails gets a row that says so.
func Sweep(ctx context.Context, members iter.Seq[Member], opt grundy.Options, emit func(Row) error) error {
	workers := opt.Workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	opt = shareOf(opt, workers)

	ctx, cancel := context.WithCancel(ctx)
	var group sync.WaitGroup
	defer group.Wait()
	defer cancel()
	jobs := make(chan *batch)
	inOrder := make(chan *batch, batchesPerWorker*workers)
	for range workers {
		group.Go(func() {
			for b := range jobs {
				b.run(ctx, opt)
			}
		})
	}
	group.Go(func() { distribute(ctx, members, jobs, inOrder) })

	ticker := time.NewTicker(slowBatch)
	defer ticker.Stop()
	for b := range inOrder {
		if err := b.deliver(ctx, ticker.C, emit); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// shareOf gives the options of one of so many workers.
func shareOf(opt grundy.Options, workers int) grundy.Options {
	if opt.Memory <= 0 {
		opt.Memory = grundy.DefaultMemory()
	}
	opt.Memory /= int64(workers)
	opt.Workers = 1
	opt.Progress = nil
	opt.Checkpoint = ""
	return opt
}

// A batch is members in a row that one worker studies. Its size changes no row.
type batch struct {
	members []Member
	rows    []Row
	ready   atomic.Int64  // how many of rows are filled
	done    chan struct{} // closed when all are
}

func (b *batch) run(ctx context.Context, opt grundy.Options) {
	defer close(b.done)
	for i, m := range b.members {
		b.rows[i] = rowOf(ctx, m, opt)
		b.ready.Add(1)
	}
}

// deliver emits the rows that are ready at each tick, and the rest when the batch is done.
func (b *batch) deliver(ctx context.Context, ticks <-chan time.Time, emit func(Row) error) error {
	var sent int64
	for sent < int64(len(b.rows)) {
		select {
		case <-b.done:
		case <-ticks:
		}
		ready := b.ready.Load()
		for _, row := range b.rows[sent:ready] {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := emit(row); err != nil {
				return err
			}
		}
		sent = ready
	}
	return nil
}

// distribute cuts the members into batches, and sends each to a worker and then
// to the queue from which rows are emitted.
func distribute(ctx context.Context, members iter.Seq[Member], jobs, inOrder chan<- *batch) {
	defer close(jobs)
	defer close(inOrder)
	handOver := func(members []Member) bool {
		b := &batch{members: members, rows: make([]Row, len(members)), done: make(chan struct{})}
		return send(ctx, jobs, b) && send(ctx, inOrder, b)
	}
	var waiting []Member
	size := 1
	lastSent := time.Now()
	for m := range members {
		waiting = append(waiting, m)
		if len(waiting) < size {
			continue
		}
		if !handOver(waiting) {
			return
		}
		waiting = nil
		size = nextBatchSize(size, time.Since(lastSent))
		lastSent = time.Now()
	}
	handOver(waiting)
}

func nextBatchSize(size int, waited time.Duration) int {
	if waited > slowBatch {
		return 1
	}
	return min(size+size/batchGrowthDivisor+1, mostBatchSize)
}

// send reports whether the batch was taken before the context was done.
func send(ctx context.Context, to chan<- *batch, b *batch) bool {
	select {
	case to <- b:
		return true
	case <-ctx.Done():
		return false
	}
}
