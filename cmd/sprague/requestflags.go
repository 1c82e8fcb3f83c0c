package main

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// The values of --engine.
const (
	autoEngine      = "auto"
	referenceEngine = "reference"
)

// leastHeapLimit is about what the program needs before it computes anything.
// Under a lower limit the garbage collector would never rest.
const leastHeapLimit = 32 << 20

// requestFlags choose the game, the box and the limits.
type requestFlags struct {
	sets    []string
	misere  bool
	loopy   bool
	to      number
	ranges  []string
	heaps   number
	engine  string
	memory  size
	steps   number
	verbose bool
}

func (f *requestFlags) addTo(cmd *cobra.Command) {
	f.heaps.least = 1
	f.steps.least = 1
	flags := cmd.Flags()
	flags.StringArrayVar(&f.sets, "set", nil, "replace a parameter: `NAME=VALUE`, as in m=5 or S=2,5")
	flags.BoolVar(&f.misere, "misere", false, "misère play: the player who cannot move wins")
	flags.BoolVar(&f.loopy, "loopy", false, "loopy play: play may go on for ever, which is a draw")
	flags.Var(&f.to, "to", "cover the heaps from 0 to N")
	flags.StringArrayVar(&f.ranges, "range", nil, "give one coordinate a range, `NAME=A..B`, or fix it with NAME=A")
	flags.Var(&f.heaps, "heaps", "the number of heaps, for a Starlark game whose positions have any length")
	flags.StringVar(&f.engine, "engine", autoEngine,
		"auto, or reference: search the moves plainly, with no fast method or theorem")
	flags.Var(&f.memory, "memory", "the most memory to use, as in 500M (default: half of what is available)")
	flags.Var(&f.steps, "steps",
		"the most work on one position, and in all if no range is given (default 1e9, a few seconds)")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "say which method or theorem gave the answer")
	completeFlag(cmd, "engine", []string{autoEngine, referenceEngine})
}

// read makes a request that may take its rule from a file or from standard input,
// and that shows its notices and its progress on standard error.
func (f *requestFlags) read(p *process, checkpoint request.Checkpoint) (request.Request, error) {
	if f.engine != autoEngine && f.engine != referenceEngine {
		return request.Request{}, fmt.Errorf("--engine is auto or reference, not %q", f.engine)
	}
	r := request.Request{
		Sets:       f.sets,
		Misere:     f.misere,
		Loopy:      f.loopy,
		Heaps:      f.heaps.int(),
		Ranges:     f.ranges,
		Reference:  f.engine == referenceEngine,
		Memory:     cmp.Or(int64(f.memory), grundy.DefaultMemory()),
		Steps:      f.steps.value,
		Checkpoint: checkpoint,
		Verbose:    f.verbose,
	}
	if f.to.given {
		r.To = new(f.to.value)
	}
	r.Load = func(rule string) (*rules.Rule, error) {
		if rule == request.Unnamed {
			return rules.Read("stdin", p.stdin)
		}
		return rules.Load(rule)
	}
	r.Notify = func(n request.Notice) { p.messages.say("%s", n.Text) }
	r.Begin = func() func(done, total int64) {
		p.hasWorkToSave.Store(checkpoint.File != "")
		return p.messages.bar.start(p.messages.out)
	}
	return r, nil
}

// limitHeap makes the garbage collector keep the whole process near --memory.
func limitHeap(bytes int64) { debug.SetMemoryLimit(max(bytes, leastHeapLimit)) }
