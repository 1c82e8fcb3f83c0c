package plan

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/moves"
	"github.com/sprague/sprague/grundy/internal/quotient"
	"github.com/sprague/sprague/grundy/internal/theorem"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	// Misère values come from a quotient that also has the Nim heaps below a power of two, between these.
	leastNim, mostNim = 4, 64
	// That is given up at so many times the classes without them, as they often make it infinite.
	nimGrowth = 24
	// Without a period, a quotient takes at least so many steps for each heap.
	heapSteps = 200
	// Moves that split are looked for up to this heap.
	earlyHeap = 64
)

// byQuotient answers for a misère game of one heap.
type byQuotient struct {
	// tries has a quotient for each number of Nim heaps in it.
	tries map[int]*quotientTry

	isRead bool
	bound  *theorem.Bound
	splits bool
	// searchFailedAt is the least size at which a brief search has failed, or 0.
	searchFailedAt int64
}

// A quotientTry is not repeated with an effort that has failed.
type quotientTry struct {
	heaps   *quotient.Heaps
	failure error
	effort  int64
}

// SuitsQuotient reports whether a quotient may be the way to add up the game's heaps.
func (p *Planner) SuitsQuotient() bool {
	g := p.game
	return g.Misere && g.Width == 1 && !g.AnyLength && !g.Loopy && !p.settings.Reference && !p.tameByTheorem()
}

// readForQuotient finds the bound on a period, which is that of normal play, and whether small heaps split.
func (p *Planner) readForQuotient() *byQuotient {
	b := &p.byQuotient
	if b.isRead {
		return b
	}
	b.isRead = true
	b.tries = map[int]*quotientTry{}
	normal := *p.game
	normal.Misere = false
	twin := New(&normal, p.meter, Settings{Reference: p.settings.Reference})
	if interval, ok := twin.shaped.Shape.(shape.Interval); ok && interval.Most > 0 {
		bound, _ := theorem.BoundFor(&game.Game{Shape: shape.Amounts{interval.Most}})
		b.bound = &bound
	} else if twin.ladder != nil && twin.ladder.boundFor(game.HeapsUpTo(0)) {
		b.bound = &twin.ladder.bound
	}
	var options moves.Options
	_ = p.meter.Within(firstPatience, func() error { // a fault comes again where it matters
		for heap := int64(0); heap <= earlyHeap && !b.splits; heap++ {
			if inside, _ := p.game.Contains(game.Position{heap}); inside {
				_ = options.Gather(p.game, p.meter, game.Position{heap})
			}
			for run := range options.Runs() {
				b.splits = b.splits || len(run.First) > 1
			}
		}
		return nil
	})
	return b
}

// SplitsEarly reports whether a small heap has a move that splits it.
func (p *Planner) SplitsEarly() bool { return p.readForQuotient().splits }

// Quotient takes in the heaps up to one, or until it has a period, beside the Nim heaps below nim.
// After a limit it gives what it has, together with the error.
func (p *Planner) Quotient(heap int64, nim int, effort int64) (*quotient.Heaps, error) {
	b := p.readForQuotient()
	if b.tries[nim] == nil {
		heaps, err := quotient.New(p.game, p.meter, nim, b.bound)
		if err != nil {
			return nil, err
		}
		b.tries[nim] = &quotientTry{heaps: heaps}
	}
	try := b.tries[nim]
	effort = min(effort, p.meter.Left())
	switch {
	case try.heaps.Reaches(heap):
		return try.heaps, nil
	case try.failure != nil && effort/retryFactor < try.effort:
		return try.heaps, try.failure
	}
	if plain := b.tries[0]; nim > 0 && plain != nil {
		try.heaps.MostOrder = nimGrowth * max(plain.heaps.Order(), 2*nim)
	}
	p.meter.Total = 0
	err := p.meter.Within(effort, func() error { return try.heaps.Extend(heap) })
	if p.meter.Cancelled() == nil {
		try.failure = err
		try.effort = effort
	}
	return try.heaps, err
}

// QuotientFor is nil if it does not reach the heap. The error then says why, unless that was plain at once.
func (p *Planner) QuotientFor(heap int64, nim int, effort int64) (*quotient.Heaps, error) {
	if p.readForQuotient().bound == nil && heap > effort/heapSteps {
		return nil, nil
	}
	q, err := p.Quotient(heap, nim, effort)
	switch {
	case err == nil:
		return q, nil
	case errors.Is(err, quotient.ErrUnfit) || q == nil && meter.IsLimit(err):
		return nil, nil
	case meter.IsLimit(err):
		return nil, &Shortfall{Order: q.Order(), Heap: q.Largest()}
	}
	return nil, err
}

// A Shortfall says how far a quotient came.
type Shortfall struct {
	Order int
	Heap  int64
}

func (s *Shortfall) Error() string {
	return fmt.Sprintf("the misère quotient was found only up to heap %d, where its order is %d", s.Heap, s.Order)
}

// QuotientWithValues is QuotientFor with as many Nim heaps as are enough. It is nil if the effort is not.
func (p *Planner) QuotientWithValues(
	heap, effort int64, isEnough func(*quotient.Heaps) bool,
) (*quotient.Heaps, error) {
	deadline := p.meter.Steps() + effort
	if plain, err := p.QuotientFor(heap, 0, effort); plain == nil {
		return nil, err
	}
	for nim := leastNim; nim <= mostNim; nim *= 2 {
		q, err := p.QuotientFor(heap, nim, max(deadline-p.meter.Steps(), 0))
		if _, isShort := errors.AsType[*Shortfall](err); isShort {
			return nil, nil
		}
		if q == nil || isEnough(q) {
			return q, err
		}
	}
	return nil, nil
}

// RichestQuotient is the one with the most Nim heaps that has reached a heap, or nil.
func (p *Planner) RichestQuotient(heap int64) *quotient.Heaps {
	for _, nim := range slices.Backward(slices.Sorted(maps.Keys(p.byQuotient.tries))) {
		if q := p.byQuotient.tries[nim].heaps; q.Reaches(heap) {
			return q
		}
	}
	return nil
}

// MaySearch reports whether a search for misère values may reach a heap. Its work rises so steeply that the full
// effort goes little more than half as far again as a brief one.
func (p *Planner) MaySearch(heap int64) bool {
	const brieflyReached = 0.62
	reached, _ := p.searchValues(int64(brieflyReached*float64(heap)), FullEffort(p.meter)/briefShare)
	return float64(reached+1) >= brieflyReached*float64(heap)
}

// briefShare is the part of the effort that a brief search takes.
const briefShare = 50

// searchValues finds those of the heaps from 0 up, and says how far it came.
func (p *Planner) searchValues(most, effort int64) (reached int64, err error) {
	reached = -1
	valueOf := p.Search().Prepare(game.Values, game.Position{0}, 0)
	err = p.meter.Within(effort, func() error {
		for ; reached < most; reached++ {
			if _, err := valueOf(game.Position{reached + 1}); err != nil {
				return err
			}
		}
		return nil
	})
	return reached, err
}

// BeforeSearch answers by a brief search if that is enough, else by a quotient, and else by the full search. The
// size is that of what is asked. ByQuotient reports whether it has answered.
func (p *Planner) BeforeSearch(size int64, search func() error, byQuotient func() (bool, error)) error {
	b := p.readForQuotient()
	if b.searchFailedAt == 0 || size < b.searchFailedAt {
		if err := p.meter.Within(min(firstPatience, FullEffort(p.meter)), search); !meter.IsLimit(err) {
			return err
		}
		b.searchFailedAt = max(size, 1)
	}
	isAnswered, err := byQuotient()
	shortfall, isShort := errors.AsType[*Shortfall](err)
	switch {
	case isAnswered, err != nil && !isShort:
		return err
	case isShort && b.splits && size > longestTable:
		return &meter.LimitError{Reason: shortfall.Error() + ", and no search reaches so far"}
	case isShort:
		return Explain(search(), shortfall.Error())
	}
	return search()
}

// eachHeap visits those of a box that are in the game, or enough of them to meet each of their classes.
func eachHeap(q *quotient.Heaps, box game.Box, visit func(quotient.Class) bool) bool {
	for heap := box.Least[0]; heap-box.Least[0] <= min(box.Most[0]-box.Least[0], q.Largest()); heap++ {
		if class, inside := q.ClassOf(heap); inside && !visit(class) {
			return false
		}
		if heap == math.MaxInt64 {
			break
		}
	}
	return true
}
