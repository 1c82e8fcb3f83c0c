package effort_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/syntax"
)

func newMeter(spend func(steps, bytes int64) error) *effort.Meter {
	src := syntax.NewSource("g.rule", []byte("take 1"))
	m := effort.NewMeter(src, &effort.Account{Spend: spend}, func() string { return " (at n = 3)" })
	m.Reset()
	return &m
}

func TestEveryStepAndByteIsReportedOnce(t *testing.T) {
	var steps, bytes int64
	m := newMeter(func(moreSteps, moreBytes int64) error {
		steps += moreSteps
		bytes += moreBytes
		return nil
	})
	for range 10_000 {
		m.Step(3)
	}
	m.Hold(100)
	m.Room(syntax.Pos{}, 2*effort.LongList)
	if err := m.End(); err != nil || steps != 30_000 || bytes != 100 {
		t.Errorf("got %d steps and %d bytes (%v)", steps, bytes, err)
	}
	m.Release()
	if bytes != 0 {
		t.Errorf("%d bytes are still held", bytes)
	}
}

func TestTheAccountEndsALoop(t *testing.T) {
	refused := errors.New("refused")
	m := newMeter(func(_, _ int64) error { return refused })
	for m.Step(1) {
	}
	if !errors.Is(m.End(), refused) {
		t.Errorf("got %v", m.Err)
	}
}

func TestTheFirstFaultIsKeptWithItsPlace(t *testing.T) {
	m := newMeter(nil)
	m.Fail(syntax.Pos{Line: 1, Column: 6}, "first")
	m.Overflow(syntax.Pos{Line: 1, Column: 1})
	if !strings.HasPrefix(fmt.Sprint(m.End()), "g.rule:1:6: first (at n = 3)") {
		t.Errorf("got %v", m.Err)
	}
}

func TestAProbeForgivesOnlyGoingTooFar(t *testing.T) {
	m := newMeter(nil)
	spin := func() {
		for m.Step(1) {
		}
	}
	overflow := func() { m.Overflow(syntax.Pos{}) }
	tooLong := func() { m.Room(syntax.Pos{}, effort.MaxMembers+1) }
	for i, f := range []func(){spin, overflow, tooLong, m.GiveUp} {
		if m.Probe(100, f) || m.Err != nil {
			t.Errorf("probe %d finished, or left the fault %v", i, m.Err)
		}
	}
	if !m.Probe(100, func() { m.Step(50) }) {
		t.Error("a short probe did not finish")
	}
	if m.Probe(100, func() { m.Fail(syntax.Pos{}, "wrong") }) || m.Err == nil {
		t.Error("a fault of the rule was forgiven")
	}
}
