package meter

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func wantLimit(t *testing.T, err error, limit, reason string) {
	t.Helper()
	got, ok := errors.AsType[*LimitError](err)
	if !ok || got.Limit != limit || got.Reason != reason {
		t.Errorf("got %#v, want the limit on %s: %s", err, limit, reason)
	}
}

func wantNone(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestProgressRenewsTheSteps(t *testing.T) {
	m := New(context.Background(), 0, pollEvery)
	wantNone(t, m.Step(pollEvery), m.Tick(1), m.Step(pollEvery))
	wantLimit(t, m.Step(pollEvery), Steps, "16384 steps went by without finishing a position")
	if m.Step(0) == nil {
		t.Error("a failed meter recovered by itself")
	}
	m.Advance()
	wantNone(t, m.Step(1))
}

func TestBudgetsNest(t *testing.T) {
	m := New(context.Background(), 0, 1e9)
	wantNone(t, m.Within(100, func() error {
		wantLimit(t, m.Within(10, func() error { return m.Step(11) }), Steps, "this takes more than 10 steps")
		wantLimit(t, m.Within(1000, func() error { return m.Afford(90) }), Steps, "this takes more than 100 steps")
		return m.Afford(89)
	}))
	if m.Steps() != 100 {
		t.Errorf("%d steps were counted, want 100", m.Steps())
	}
	wantNone(t, m.Step(1e6), m.Afford(1e15))
}

func TestALimitIsNamedOnlyIfRaisingItCouldHelp(t *testing.T) {
	m := New(context.Background(), 1000, 1e9)
	m.MachineMemory = func() int64 { return 5000 }
	wantLimit(t, m.Fits(2000), Memory, "this needs 2 kB of memory or more, and 1 kB is allowed")
	wantLimit(t, m.Fits(6000), "", "this needs 6 kB of memory or more, which this machine does not have")
	wantLimit(t, m.Afford(1e17), "", "this takes 1e+17 steps or more, which is months of work")
}

func TestWorkIsChargedBeyondWhatWasAfforded(t *testing.T) {
	m := New(context.Background(), 0, 1e9)
	wantNone(t, m.Afford(100), m.Work(60), m.Work(60))
	if m.Steps() != 120 {
		t.Errorf("%d steps were counted, want 120", m.Steps())
	}
}

func TestAbandonEndsWithItsBudget(t *testing.T) {
	m := New(context.Background(), 0, 1e9)
	failure := errors.New("enough")
	err := m.Within(100, func() error {
		m.Abandon(failure)
		return m.Step(1)
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	wantNone(t, m.Step(1))
}

func TestTickReportsAndSaves(t *testing.T) {
	m := New(context.Background(), 0, 1)
	var log string
	var final int
	m.Total = 9
	m.Final = &final
	m.Report = func(done, total int64) { log += fmt.Sprintf("%d of %d, ", done, total) }
	m.Save = func() error {
		log += fmt.Sprintf("saved %d; ", final)
		return nil
	}
	wantNone(t, m.Tick(5), m.Tick(3))
	if log != "5 of 9, saved 5; 3 of 9, saved 5; " {
		t.Errorf("got %q", log)
	}
}

func TestFailedSaveStopsTheWork(t *testing.T) {
	failure := errors.New("no room")
	m := New(context.Background(), 0, 1e9)
	m.Save = func() error { return failure }
	if !errors.Is(m.Tick(0), failure) || !errors.Is(m.Step(1), failure) {
		t.Error("the failure was not returned")
	}
}

func TestCancelledMeterRestarts(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	m := New(ctx, 0, 1e9)
	for _, err := range []error{m.Step(1), m.Tick(0), m.TickAndFit(0, 1)} {
		if !errors.Is(err, context.Canceled) || IsLimit(err) {
			t.Errorf("got %v", err)
		}
	}
	m.Restart(context.Background())
	wantNone(t, m.Step(1), m.Tick(0))
}

func TestHeldMemoryCountsAgainstTheLimit(t *testing.T) {
	m := New(context.Background(), 2000, 1)
	wantNone(t, m.Hold(1500), m.Fits(500))
	const reason = "this needs 2.1 kB of memory or more, and 2 kB is allowed"
	wantLimit(t, m.Hold(600), Memory, reason)
	wantLimit(t, m.TickAndFit(0, 600), Memory, reason)
	wantNone(t, m.Hold(-1000), m.Hold(600))
	if m.Held() != 1100 {
		t.Errorf("%d bytes are held, want 1100", m.Held())
	}
}

func TestSizesHaveThreeDigits(t *testing.T) {
	for bytes, want := range map[float64]string{999: "999 B", 999.6: "1 kB", 1234567: "1.23 MB", 5e19: "50 EB"} {
		if size(bytes) != want {
			t.Errorf("%v: got %s, want %s", bytes, size(bytes), want)
		}
	}
}

func TestWorkThatCannotFitIsGivenUpEarly(t *testing.T) {
	const budget = 1 << 20
	for entries, fits := range map[int]bool{1000: true, 1100: false} {
		m := New(context.Background(), 0, 1e9)
		m.Total = int64(entries)
		err := m.WithinProjected(budget, func() error {
			for done := range entries {
				if err := errors.Join(m.Tick(done), m.Step(1000)); err != nil {
					return err
				}
			}
			return nil
		})
		if (err == nil) != fits || !fits && m.Steps() > budget/8 {
			t.Errorf("%d entries: got %v after %d steps", entries, err, m.Steps())
		}
	}
}
