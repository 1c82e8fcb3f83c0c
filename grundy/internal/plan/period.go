package plan

import (
	"fmt"
	"math"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/kernel/kernels"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/theorem"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	// farHeap is where a listing starts so late that a period is worth a try.
	farHeap = 1 << 22
	// longestTable is where some kernels for one heap stop.
	longestTable = 1 << 31

	// The first table has some heaps, and more for each that a move may take.
	firstHeaps    = 64
	heapsPerTake  = 4
	mostFirstTake = 64
	// Tables double up to this size, and then grow by a quarter, so that little is
	// computed beyond the proof.
	doubleUpTo = 4096
	// A repetition is taken for a hint once it covers this fraction of the table,
	// which is also the least that the table then grows by.
	hintFraction = 64
	// A table that outgrows its memory moves to so many times as much, so that it is
	// seldom copied, and the copies that it leaves behind are small.
	roomGrowth = 4
)

// byPeriod computes heaps until a theorem.Bound proves that they repeat.
type byPeriod struct {
	game    *game.Game
	bound   theorem.Bound
	applies bool
	// states is the box of them that the bound of a relation is for.
	states  game.Box
	meter   *meter.Meter
	kernels *kernels.Set

	values *heapTable // the latest for solving
}

// A heapTable is a kernel's values of the heaps below size, and their period if
// that is proved.
type heapTable struct {
	*kernel.Table
	size   int
	period *theorem.Period
	// stepsPerHeap is what its latest heaps cost, or 0 if it is the first.
	stepsPerHeap float64
}

func newByPeriod(shaped *game.Game, m *meter.Meter, set *kernels.Set) byPeriod {
	b := byPeriod{game: shaped, meter: m, kernels: set}
	b.bound, b.applies = theorem.BoundFor(shaped)
	return b
}

// boundFor reports whether there is a bound for the states of a box.
func (b *byPeriod) boundFor(box game.Box) bool {
	if _, isRelation := b.game.Shape.(relation.Relation); !isRelation || b.game.Heaps > 1 {
		return b.applies
	}
	states, grew := hull(b.states, statesOf(b.game, box))
	if grew {
		b.states = states
		b.values = nil
		b.bound, b.applies = b.kernels.Bound(states)
	}
	return b.applies
}

func (b *byPeriod) valuesByPeriod(r Request) (*Source, error) {
	if r.Content == game.Remoteness || r.Purpose == Listing && r.Box.Least[0] <= farHeap || !b.boundFor(r.Box) {
		return nil, meter.ErrUnfit
	}
	heap := r.Box.Most[0]
	switch r.Purpose {
	case Listing:
		return b.listFar(r)
	case Solving:
		return b.reach(heap, effort{hunting: max(r.Effort/kernelFactor, 1), reaching: r.Effort})
	case Counting:
		return b.count(r.Box)
	}
	if statesOf(b.game, r.Box).Volume() > 1 {
		return nil, meter.ErrUnfit
	}
	t, err := b.prove(heap, r.Content, effort{hunting: r.Effort, reaching: r.Effort})
	if err != nil {
		return nil, err
	}
	// A period of outcomes says nothing of further values, so only the table is given.
	source := &Source{Table: t.Table.Table, Content: game.Values, Basis: game.Computed, Method: t.Method}
	source.Period = t.period
	source.CheckedTo = int64(t.size - 1)
	if t.period != nil && b.bound.Layers > 0 {
		source.Period, err = b.leastPeriod(t, r)
	}
	return source, err
}

// leastPeriod is that of the entries that are asked for, given that of all the layers.
func (b *byPeriod) leastPeriod(t *heapTable, r Request) (*theorem.Period, error) {
	heaps := game.Box{Least: r.Box.Start(), Most: r.Box.Start(), Axes: []int{0}}
	heaps.Least[0] = 0
	heaps.Most[0] = t.period.Preperiod + t.period.Length - 1
	terms, err := t.Terms(b.meter, heaps, 0, r.Content)
	if err != nil {
		return nil, err
	}
	defer terms.Release(b.meter)
	least := theorem.Least(terms, *t.period)
	return &least, nil
}

// count gives a source that counts by whole periods, if the box has one state.
func (b *byPeriod) count(box game.Box) (*Source, error) {
	source, err := b.reach(box.Most[0], b.countingEffort(box.Most[0]))
	if err != nil || source.Basis != game.Proved {
		return source, err
	}
	repeating := b.periodic(b.values)
	copy(repeating.position, box.Least)
	source.Counter = repeating
	if statesOf(b.game, box).Volume() > 1 {
		source.Counter = &periodicStates{periodicValues: repeating, states: statesOf(b.game, box)}
	}
	return source, nil
}

func (b *byPeriod) periodic(t *heapTable) *periodicValues {
	return &periodicValues{at: t.At, period: *t.period, meter: b.meter, position: make(game.Position, b.game.Width)}
}

// countingEffort has no bound for a range that a table could hold, as the user has
// asked for that much work. Beyond it, only a period can answer.
func (b *byPeriod) countingEffort(heap int64) effort {
	if heap < longestTable && b.meter.Fits(float64(heap)) == nil {
		return effort{}
	}
	return effort{hunting: FullEffort(b.meter), reaching: FullEffort(b.meter)}
}

// listFar fits far heaps only if their period comes within its effort.
func (b *byPeriod) listFar(r Request) (*Source, error) {
	source, err := b.reach(r.Box.Most[0], effort{hunting: FullEffort(b.meter), reaching: FullEffort(b.meter)})
	if meter.IsLimit(err) {
		return nil, meter.ErrUnfit
	}
	if err != nil {
		return nil, err
	}
	return source, affordListing(b.meter, r)
}

// reach computes the values up to a heap, or up to the proof of their period.
func (b *byPeriod) reach(heap int64, e effort) (*Source, error) {
	if b.values == nil || !b.values.reaches(heap) {
		known := int64(b.knownHeaps())
		most := heap
		if heap >= known {
			most = max(heap, known+known/oneHeapGrowth)
		}
		t, err := b.prove(most, game.Values, e)
		if err != nil {
			return nil, err
		}
		b.values = t
	}
	if !b.values.reaches(heap) {
		const reason = "no period is proved up to heap %d, which is as far as %d steps reach"
		return nil, &meter.LimitError{Limit: meter.Steps, Reason: fmt.Sprintf(reason, b.values.size-1, e.hunting)}
	}
	return b.sourceFor(b.values, heap), nil
}

func (b *byPeriod) knownHeaps() int {
	if b.values != nil {
		return max(b.values.size, b.kernels.KnownHeaps())
	}
	return b.kernels.KnownHeaps()
}

func (t *heapTable) reaches(heap int64) bool { return t.period != nil || heap < int64(t.size) }

// sourceFor gives the values up to a heap that t reaches.
func (b *byPeriod) sourceFor(t *heapTable, heap int64) *Source {
	source := &Source{Table: t.Table.Table, Content: game.Values, Basis: game.Computed, Method: t.Method}
	if b.game.Width == 1 {
		source.Period = t.period
	}
	if heap < int64(t.size) {
		return source
	}
	source.Table = game.Table{At: b.periodic(t).At}
	source.Basis = game.Proved
	source.Method = fmt.Sprintf("period %d from heap %d", t.period.Length, t.period.Preperiod)
	return source
}

// prove computes ever more heaps until their period is proved, they reach most, or
// the effort is spent. The first table is owed whatever it costs.
func (b *byPeriod) prove(most int64, content game.Content, e effort) (*heapTable, error) {
	start := b.meter.Steps()
	b.meter.Total = 0 // it is not known how many heaps it takes
	last := game.SizeUpTo(most)
	size := max(b.knownHeaps(), firstHeaps+heapsPerTake*min(b.bound.Take, mostFirstTake))
	t, err := b.fill(min(size, last))
	if err != nil {
		return nil, err
	}
	for {
		found, proved, err := b.test(t, content)
		if err != nil {
			return nil, err
		}
		if proved {
			t.period = &found
		}
		if proved || t.size == last {
			return t, nil
		}
		size = min(b.nextSize(t.size, found), last)
		if err := b.reserve(t, roomFor(size, last)); err != nil {
			return nil, err
		}
		longer, err := b.lengthen(t, size, b.allowance(e, b.meter.Steps()-start, t, last))
		if e.hunting > 0 && meter.IsLimit(err) {
			return t, nil
		}
		if err != nil {
			return nil, err
		}
		t = longer
	}
}

// reserve gives room to a table that is lengthened in place, as that of a relation may not be.
func (b *byPeriod) reserve(t *heapTable, heaps int) error {
	if b.bound.Layers > 0 && !b.bound.Splits() {
		return nil
	}
	return t.Cells.Reserve(b.meter, heaps)
}

// roomFor is the memory, in heaps, for a table that may grow to last. It is counted
// down from there, so that the last move is not of a table that is nearly complete.
func roomFor(size, last int) int {
	room := last
	for room/roomGrowth >= size {
		room /= roomGrowth
	}
	return room
}

// An effort is the steps for seeking a period, which may be in vain, and the steps
// for reaching the last heap, once it is clear that they will. The zero effort is no bound.
type effort struct{ hunting, reaching int64 }

// lengthen goes on from t to a size, within so many steps.
func (b *byPeriod) lengthen(t *heapTable, size int, steps int64) (longer *heapTable, err error) {
	before := b.meter.Steps()
	err = b.meter.Within(steps, func() error {
		longer, err = b.fill(size)
		return err
	})
	if err != nil {
		return nil, err
	}
	longer.stepsPerHeap = float64(b.meter.Steps()-before) / float64(size-t.size)
	return longer, nil
}

// allowance is the steps for the next stage, when so many have been spent.
func (b *byPeriod) allowance(e effort, spent int64, t *heapTable, last int) int64 {
	if e.hunting == 0 {
		return math.MaxInt64
	}
	// At worst, the cost of a table grows with one power of its size for each part.
	power := float64(b.bound.Parts)
	growth := math.Pow(float64(last)/float64(t.size), power)
	rest := t.stepsPerHeap * float64(t.size) * (growth - 1) / power
	if t.stepsPerHeap > 0 && rest <= float64(e.reaching-spent) {
		return e.reaching - spent
	}
	return e.hunting - spent
}

func (b *byPeriod) fill(size int) (*heapTable, error) {
	t, err := b.kernels.Fill(kernel.Request{Size: []int{size}, Content: game.Values, States: b.states})
	return &heapTable{Table: t, size: size}, err
}

// nextSize goes no further than would prove a period that the values hint at.
func (b *byPeriod) nextSize(size int, hint theorem.Period) int {
	next := size + max(size/4, min(size, doubleUpTo))
	repeated := size - int(hint.Length+hint.Preperiod)
	if hint.Length > 0 && repeated > size/hintFraction {
		next = min(next, max(b.bound.Needs(hint), size+size/hintFraction+1))
	}
	return next
}

// test applies the bound to the values of a table, or to its outcomes.
func (b *byPeriod) test(t *heapTable, content game.Content) (found theorem.Period, proved bool, err error) {
	if b.bound.Layers > 0 {
		values := t.Cells.Prefix(t.size * b.bound.Layers)
		found, proved = b.bound.Test(&values)
		return found, proved, nil
	}
	if content == game.Values || b.bound.Splits() {
		values := t.Cells.Prefix(t.size)
		found, proved = b.bound.Test(&values)
		if content == game.Values || !proved {
			return found, proved, nil
		}
	}
	outcomes, err := t.Terms(b.meter, game.HeapsUpTo(int64(t.size-1)), 0, game.Outcomes)
	if err != nil {
		return theorem.Period{}, false, err
	}
	defer outcomes.Release(b.meter)
	if b.bound.Splits() {
		// The outcomes have the values' period, so one that holds for as long as
		// that holds for ever.
		found, proved = b.bound.Repeat(outcomes, int(found.Length))
	} else {
		found, proved = b.bound.Test(outcomes)
	}
	return found, proved, nil
}
