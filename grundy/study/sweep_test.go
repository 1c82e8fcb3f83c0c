package study

import (
	"errors"
	"iter"
	"testing"
	"time"

	"github.com/sprague/sprague/grundy"
)

// cycleOf is a family that runs through the rules again and again.
func cycleOf(count int64, rules ...string) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for n := range count {
			task := func() (Task, error) {
				g, err := load(rules[n%int64(len(rules))])
				if err != nil {
					return Task{}, err
				}
				return Task{Game: g, Box: g.Box(1000), At: grundy.Position{1001}}, nil
			}
			if !yield(Member{Number: n, Make: task}) {
				return
			}
		}
	}
}

func TestSweepKeepsOrderAndGoesOnAfterAFailure(t *testing.T) {
	type summary struct {
		period, largest, at int64
		density             float64
		failed              bool
	}
	members := cycleOf(500, "take 1, 2", "take 2, 3, 7", "take", "take 1000..3000")
	want := []summary{
		{period: 3, largest: 2, at: 2, density: 1.0 / 3},
		{period: 5, largest: 2, at: 0, density: 2.0 / 5},
		{largest: grundy.Unknown, at: grundy.Unknown, failed: true},
		{period: 4000, largest: 3, at: 1, density: 1.0 / 4}, // longer than the table
	}
	var rows int
	err := Sweep(t.Context(), members, grundy.Options{Workers: 3}, func(r Row) error {
		got := summary{period: r.Period.Length, largest: r.Largest, at: r.At, density: r.Density, failed: r.Err != nil}
		if r.Number != int64(rows) || got != want[rows%len(want)] {
			t.Errorf("row %d has the number %d and %+v", rows, r.Number, got)
		}
		rows++
		return nil
	})
	if err != nil || rows != 500 {
		t.Errorf("after %d rows: %v", rows, err)
	}
}

func TestSweepStopsAtTheFirstErrorOfEmit(t *testing.T) {
	full := errors.New("the disk is full")
	var rows int
	err := Sweep(t.Context(), cycleOf(1e15, "take 1"), grundy.Options{}, func(Row) error {
		rows++
		return full
	})
	if !errors.Is(err, full) || rows != 1 {
		t.Errorf("after %d rows: %v", rows, err)
	}
}

func TestAFinishedRowDoesNotWaitForItsBatch(t *testing.T) {
	emitted := make(chan struct{})
	failed := errors.New("no game")
	b := &batch{rows: make([]Row, 2), done: make(chan struct{})}
	b.members = []Member{
		{Number: 1, Make: func() (Task, error) { return Task{}, failed }},
		{Number: 2, Make: func() (Task, error) {
			<-emitted
			return Task{}, failed
		}},
	}
	go b.run(t.Context(), grundy.Options{})
	var last int64
	err := b.deliver(t.Context(), time.Tick(time.Millisecond), func(r Row) error {
		if r.Number == 1 {
			close(emitted)
		}
		last = r.Number
		return nil
	})
	if err != nil || last != 2 {
		t.Errorf("after row %d: %v", last, err)
	}
}
