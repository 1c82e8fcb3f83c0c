package grundy

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/sprague/sprague/grundy/internal/machine"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// DefaultSteps is a few seconds' work. A step is a few nanoseconds, and the
// same work counts as the same number of steps on every machine.
const DefaultSteps = 1_000_000_000

// Options tune a computation. The zero value is a good default.
type Options struct {
	// Reference turns off all kernels and theorems.
	Reference bool
	// Memory is the most bytes to use; 0 means DefaultMemory.
	Memory int64
	// Steps is the most steps that may go by without progress; 0 means
	// DefaultSteps.
	Steps int64
	// Effort, if positive, makes Tabulate, FindPeriod and Check cover only as
	// much of their box as about this many steps allow.
	Effort int64
	// Workers is the most goroutines to compute with; 0 means one a core.
	Workers int
	// Progress, if set, is called now and then with the positions done and
	// the positions asked for; total is 0 if that is not known.
	Progress func(done, total int64)
	// Checkpoint names a file that Tabulate and FindPeriod resume from, and
	// save to at intervals, when cancelled, and at the end.
	Checkpoint string
	// SaveEvery is that interval; 0 means a minute.
	SaveEvery time.Duration
}

// DefaultMemory is half of what the machine, the process's cgroup and its
// rlimits allow.
func DefaultMemory() int64 { return machine.Memory() / 2 }

func (o Options) meter(ctx context.Context) *meter.Meter {
	if o.Memory <= 0 {
		o.Memory = DefaultMemory()
	}
	m := meter.New(ctx, o.Memory, cmp.Or(max(o.Steps, 0), DefaultSteps))
	if m.Workers = o.Workers; o.Workers <= 0 {
		m.Workers = runtime.GOMAXPROCS(0)
	}
	m.Report = o.Progress
	return m
}

// LimitError says that a computation would go beyond a limit. Its field Limit
// is "steps" or "memory" if raising that option would help, and its field
// Reason says what was asked and what the limit is.
type LimitError = meter.LimitError

// CycleError says that play can return to a position.
type CycleError struct {
	// Cycle lists the positions along the way; the last leads to the first.
	Cycle []Position
}

func (e *CycleError) Error() string {
	const shown = 10
	var words []string
	for i, p := range e.Cycle {
		if i < shown || i == len(e.Cycle)-1 {
			words = append(words, p.String())
		} else if i == shown {
			words = append(words, fmt.Sprintf("… (%d more)", len(e.Cycle)-shown-1))
		}
	}
	return fmt.Sprintf("play can go round in a cycle: %s → %s", strings.Join(words, " → "), words[0])
}
