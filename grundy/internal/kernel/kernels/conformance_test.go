package kernels

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/game/gametest"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/search"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

// This is the conformance suite. It offers every kernel of the list games of every
// shape, under both plays and for each content, and holds it to the terms of
// kernel.Kernel wherever it takes the job. A new kernel needs no line here.

// A trial is one job for one kernel.
type trial struct {
	gametest.Sample
	kernel   int // its place in the list
	content  game.Content
	openings bool
}

func (c trial) String() string {
	return fmt.Sprintf("%s, misère %t, content %d, openings %t", c.Name, c.Misere, c.content, c.openings)
}

// newSet has the one kernel alone.
func (c trial) newSet(m *meter.Meter) *Set {
	s := New(c.Shaped(), m, true)
	s.kernels = s.kernels[c.kernel : c.kernel+1]
	return s
}

func (c trial) request(side int) kernel.Request {
	box := gametest.Box(c.Game, min(side, c.Side), c.openings)
	states := game.Box{Least: box.Least[c.Heaps:], Most: box.Most[c.Heaps:]}
	return kernel.Request{Size: slices.Repeat([]int{side}, c.Heaps), Content: c.content, Openings: c.openings, States: states}
}

// fill has a set make a table, and compares every way of reading it with the engine.
func (c trial) fill(t *testing.T, s *Set, side int) {
	t.Helper()
	table, err := s.Fill(c.request(side))
	if err != nil || table.Method == "" {
		t.Fatalf("%v: got %+v (%v)", c, table, err)
	}
	reference := search.New(c.Game, testkit.Meter(1))
	if c.content == game.Remoteness {
		reference = search.NewRemoteness(c.Game, testkit.Meter(1))
	}
	box := gametest.Box(c.Game, side, c.openings)
	reference.Reserve(box.Most, 0)
	want := list(t, game.Table{At: reference.Value}, box, c.content)
	testkit.Equal(t, c.String(), list(t, table.Table, box, c.content), want)
	testkit.Equal(t, c.String(), list(t, game.Table{At: table.At}, box, c.content), want)
	if table.NextLosing == nil {
		return
	}
	losing := 0
	table.EachLosing(box, func(p game.Position) bool {
		losing++
		value, err := reference.Value(p)
		return value == 0 && err == nil
	})
	if wins := slices.DeleteFunc(slices.Clone(want), func(entry int64) bool { return entry == 0 }); losing != len(want)-len(wins) {
		t.Fatalf("%v: %d positions are listed as losing, want %d", c, losing, len(want)-len(wins))
	}
}

func list(t *testing.T, table game.Table, box game.Box, content game.Content) (entries []int64) {
	t.Helper()
	testkit.Must(t, table.Each(box, content, func(_ game.Position, entry int64) bool {
		entries = append(entries, entry)
		return true
	}))
	return entries
}

// reopen gives a new set what another would write to a checkpoint.
func (c trial) reopen(t *testing.T, s *Set) (*Set, []*partial.Table) {
	t.Helper()
	tables := slices.DeleteFunc(s.Saved(), func(table *partial.Table) bool { return table.Done == 0 })
	var file bytes.Buffer
	testkit.Must(t, checkpoint.Encode(&file, &checkpoint.State{Tables: tables}))
	state, err := checkpoint.Decode(&file, int64(file.Len()))
	testkit.Must(t, err)
	reopened := c.newSet(testkit.Meter(2))
	for _, table := range state.Tables {
		if own, err := reopened.Restore(table); !own || err != nil {
			t.Fatalf("%v: its own table of %q is refused (%v)", c, table.Kind, err)
		}
	}
	return reopened, tables
}

// eachTrial runs a test on the jobs that each kernel takes.
func eachTrial(t *testing.T, rounds int, test func(t *testing.T, c trial)) {
	for i, k := range all() {
		t.Run(fmt.Sprintf("%T", k), func(t *testing.T) {
			t.Parallel()
			taken := slices.DeleteFunc(trials(i, rounds), func(c trial) bool {
				_, err := c.newSet(testkit.Meter(1)).Fill(c.request(c.Side / 2))
				return errors.Is(err, meter.ErrUnfit)
			})
			if len(taken) == 0 {
				t.Fatal("the kernel takes no game: add a family for its shape to gametest.Samples")
			}
			for _, c := range taken {
				test(t, c)
			}
		})
	}
}

func trials(kernel, rounds int) []trial {
	random := rand.New(rand.NewPCG(1, 1))
	var all []trial
	for round := range rounds {
		for _, s := range gametest.Samples(random) {
			s.Misere = round%2 == 1
			for _, content := range []game.Content{game.Values, game.Outcomes, game.Remoteness} {
				all = append(all, trial{Sample: s, kernel: kernel, content: content, openings: true})
				if s.Width > s.Heaps {
					all = append(all, trial{Sample: s, kernel: kernel, content: content})
				}
			}
		}
	}
	return all
}

func TestKernelsAgreeWithTheEngineAsTheirTablesGrow(t *testing.T) {
	eachTrial(t, 6, func(t *testing.T, c trial) {
		s := c.newSet(testkit.Meter(2))
		for _, side := range []int{c.Side / 2, c.Side, c.Side/2 + 1} {
			c.fill(t, s, side)
		}
	})
}

func TestKernelsGoOnFromACheckpoint(t *testing.T) {
	eachTrial(t, 4, func(t *testing.T, c trial) {
		s := c.newSet(testkit.Meter(1))
		_, err := s.Fill(c.request(c.Side / 2))
		testkit.Must(t, err)
		reopened, tables := c.reopen(t, s)
		if len(tables) == 0 {
			t.Fatalf("%v: nothing is saved", c)
		}
		c.fill(t, reopened, c.Side)
	})
}

func TestKernelsStopWhenCancelledAndKeepOnlyWhatIsFinal(t *testing.T) {
	eachTrial(t, 2, func(t *testing.T, c trial) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		s := c.newSet(meter.New(ctx, math.MaxInt64, math.MaxInt64))
		side := c.Side * c.Side
		if c.Width == 1 {
			side = 1 << 21
		}
		if _, err := s.Fill(c.request(side)); !errors.Is(err, context.Canceled) && (err != nil || c.Heaps > 1) {
			t.Fatalf("%v: got %v", c, err)
		}
		reopened, _ := c.reopen(t, s)
		c.fill(t, reopened, c.Side)
	})
}

func TestKernelsRefuseWhatIsBeyondALimitBeforeTheyStart(t *testing.T) {
	eachTrial(t, 2, func(t *testing.T, c trial) {
		m := testkit.Meter(1)
		s := c.newSet(m)
		err := m.Within(10, func() error {
			_, err := s.Fill(c.request(c.Side))
			return err
		})
		if _, tables := c.reopen(t, s); !meter.IsLimit(err) || len(tables) > 0 {
			t.Errorf("%v: ten steps give %v and %d tables", c, err, len(tables))
		}
		for _, side := range []int{1 << 40, game.SizeUpTo(math.MaxInt64)} {
			_, err := c.newSet(meter.New(t.Context(), 1<<30, math.MaxInt64)).Fill(c.request(side))
			if !meter.IsLimit(err) {
				t.Errorf("%v: %d heaps give %v", c, side, err)
			}
		}
	})
}

func TestEveryKindRefusesATableWithoutItsEntries(t *testing.T) {
	s := New(gametest.Amounts(1), testkit.Meter(1), true)
	for _, k := range all() {
		for _, kind := range k.Kinds() {
			own, err := s.Restore(&partial.Table{Kind: kind.Name, Done: 100})
			if !own || !errors.Is(err, checkpoint.ErrDamaged) {
				t.Errorf("%s: got %v", kind.Name, err)
			}
		}
	}
}
