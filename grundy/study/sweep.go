package study

import (
	"context"
	"iter"
	"runtime"
	"sync"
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
	// Verdict is that of the claim, if it was tested.
	Verdict *grundy.Verdict
	// Err says why the row is not whole.
	Err error
}

// Sweep studies the members on every core, giving each the same options, and
// emits their rows in order. A game that fails gets a row that says so.
func Sweep(ctx context.Context, members iter.Seq[Member], opt grundy.Options, emit func(Row) error) error {
	workers := opt.Workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	if opt.Memory <= 0 {
		opt.Memory = grundy.DefaultMemory()
	}
	opt.Workers, opt.Memory, opt.Progress, opt.Checkpoint = 1, opt.Memory/int64(workers), nil, ""
	ctx, cancel := context.WithCancel(ctx)
	var group sync.WaitGroup
	defer group.Wait()
	defer cancel()
	// Batches wait in order, so memory stays bounded however many games there are.
	jobs, queue := make(chan *batch), make(chan *batch, 16*workers)
	for range workers {
		group.Go(func() {
			for b := range jobs {
				b.run(ctx, opt)
			}
		})
	}
	group.Go(func() { deal(ctx, members, jobs, queue) })
	for b := range queue {
		<-b.done
		for _, row := range b.rows {
			if ctx.Err() != nil {
				return ctx.Err()
			} else if err := emit(row); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

type batch struct {
	members []Member
	rows    []Row
	done    chan struct{}
}

// deal makes batches as large as keeps them quick: their size changes no row.
func deal(ctx context.Context, members iter.Seq[Member], jobs, queue chan<- *batch) {
	defer close(jobs)
	defer close(queue)
	b, size, sent := &batch{done: make(chan struct{})}, 1, time.Now()
	send := func() bool {
		for _, to := range []chan<- *batch{jobs, queue} {
			select {
			case to <- b:
			case <-ctx.Done():
				return false
			}
		}
		if size = min(size+size/8+1, 256); time.Since(sent) > 50*time.Millisecond {
			size = 1
		}
		b, sent = &batch{done: make(chan struct{})}, time.Now()
		return true
	}
	for m := range members {
		if b.members = append(b.members, m); len(b.members) >= size && !send() {
			return
		}
	}
	send()
}

func (b *batch) run(ctx context.Context, opt grundy.Options) {
	defer close(b.done)
	b.rows = make([]Row, len(b.members))
	for i, m := range b.members {
		task, err := m.Make()
		row := &b.rows[i]
		*row = Row{Number: m.Number, Labels: task.Labels, Largest: grundy.Unknown, At: grundy.Unknown, Err: err}
		if row.Period.CheckedTo = grundy.Unknown; err == nil && ctx.Err() == nil {
			row.Err = row.fill(ctx, task, opt)
		}
	}
}

func (r *Row) fill(ctx context.Context, task Task, opt grundy.Options) (err error) {
	var p grundy.Period
	if len(task.Box.Free()) <= 1 {
		p, err = grundy.FindPeriod(ctx, task.Game, task.Box, task.Content, opt)
	} else if p.Table, err = grundy.Tabulate(ctx, task.Game, task.Box, task.Content, opt); err == nil {
		p.CheckedTo = reach(p.Table.Box)
	}
	if err == nil {
		err = r.summarize(p)
	}
	if err == nil && p.Length > 0 && p.Saltus == 0 && p.Preperiod+p.Length > p.CheckedTo+1 {
		err = r.summarizeUnseen(ctx, task, opt)
	}
	if err == nil && task.Check != nil {
		var v grundy.Verdict
		if v, err = grundy.Check(ctx, task.Game, task.Check, opt); err == nil {
			r.Verdict = &v
		}
	}
	if err != nil || task.At == nil {
		return err
	}
	s, err := grundy.NewSolver(opt).Solve(ctx, []grundy.Part{{Game: task.Game, Position: task.At}}, grundy.Question{})
	if err == nil {
		r.At = s.Grundy
	}
	return err
}

func (r *Row) summarize(p grundy.Period) error {
	t, axis := p.Table, append(p.Table.Box.Free(), 0)[0]
	cyclic := p.Length > 0 && p.Saltus == 0 && p.Preperiod+p.Length <= p.CheckedTo+1
	var all, losing float64
	err := t.Each(func(at grundy.Position, entry int64) bool {
		if t.Content == grundy.Values {
			r.Largest = max(r.Largest, entry)
		}
		if !cyclic || at[axis] >= p.Preperiod {
			if all++; t.Loses(entry) {
				losing++
			}
		}
		return !cyclic || at[axis] < p.Preperiod+p.Length-1
	})
	r.Period, r.Density = p, losing/max(all, 1)
	r.Period.Table = nil
	return err
}

// summarizeUnseen is for a period that is longer than the table. Only the theorem
// on taking an interval proves one, and there the values rise to its end.
func (r *Row) summarizeUnseen(ctx context.Context, task Task, opt grundy.Options) error {
	end := r.Period.Preperiod + r.Period.Length - 1
	tally, err := grundy.Count(ctx, task.Game, grundy.Box{{Name: task.Box[0].Name, Min: r.Period.Preperiod, Max: end}}, grundy.Sums{}, opt)
	if err != nil {
		return err
	}
	if r.Density = float64(tally.Losing.Int64()) / float64(r.Period.Length); task.Content != grundy.Values {
		return nil
	}
	s, err := grundy.NewSolver(opt).Solve(ctx, []grundy.Part{{Game: task.Game, Position: task.Game.Position(end)}}, grundy.Question{})
	if err == nil {
		r.Largest = max(r.Largest, s.Grundy)
	}
	return err
}
