package detect

import "context"

const (
	// stepsPerEntry is set by the detector of digits, which compares each class
	// with every coarser one, and so may read its sample hundreds of times.
	stepsPerEntry = 5000
	// baseSteps covers the searches that cost the same however small the sample.
	baseSteps = 1 << 24
	// searchSteps is all that one search for a formula gets: about half a second.
	searchSteps = 120_000_000
	// stepsBetweenChecks makes the look at the context cost next to nothing,
	// and still come every few milliseconds.
	stepsBetweenChecks = 1 << 16
)

// A budget bounds a search by counted steps, so that what is found does not
// depend on the speed of the machine. A step is about one look at one entry.
type budget struct {
	ctx       context.Context
	left      int
	unchecked int // steps since the last look at the context
}

func newBudget(ctx context.Context, s *Sample) *budget {
	return &budget{ctx: ctx, left: baseSteps + stepsPerEntry*len(s.Entries)}
}

// spend charges steps, and reports whether the search may go on. Once the
// budget is spent or the context is done, it never does again.
func (b *budget) spend(steps int) bool {
	b.left -= steps
	b.unchecked += steps
	if b.unchecked >= stepsBetweenChecks {
		b.unchecked = 0
		if b.ctx.Err() != nil {
			b.left = -1
		}
	}
	return b.left >= 0
}

// forSearch is a budget for one search for a formula, unless this one is spent.
func (b *budget) forSearch() *budget {
	if !b.spend(1) {
		return b
	}
	return &budget{ctx: b.ctx, left: searchSteps}
}
