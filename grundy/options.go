package grundy

import (
	"context"
	"runtime"
	"sync"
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
	// Partial lets Tabulate leave out the misère values of a wild game that about Steps do not reach.
	// The table is then Mixed.
	Partial bool
	// Workers is the most goroutines to compute with; 0 means one a core.
	Workers int
	// Progress, if set, is called now and then with the positions done and
	// the positions asked for; total is 0 if that is not known.
	Progress func(done, total int64)
	// Checkpoint names a file that Tabulate and FindPeriod resume from, and
	// save to at intervals, when cancelled, and at the end. A second run on the
	// file fails with durable.ErrInUse.
	Checkpoint string
	// SaveEvery is that interval; 0 means a minute.
	SaveEvery time.Duration
}

// DefaultMemory is half of what the machine, the process's cgroup and its
// rlimits allow.
func DefaultMemory() int64 { return machine.Memory() / 2 }

// meter is a new one for the options, with their defaults filled in.
func (o Options) meter(ctx context.Context) *meter.Meter {
	if o.Memory <= 0 {
		o.Memory = DefaultMemory()
	}
	if o.Steps <= 0 {
		o.Steps = DefaultSteps
	}
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	m := meter.New(ctx, o.Memory, o.Steps)
	m.Workers = o.Workers
	m.Report = o.Progress
	m.MachineMemory = sync.OnceValue(machine.Memory)
	return m
}
