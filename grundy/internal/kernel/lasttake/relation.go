package lasttake

import (
	"cmp"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// The unknowns of a position, and the take.
const (
	heapUnknown = 0
	lastUnknown = 1
	takeUnknown = relation.FirstVariable
	coordinates = 2
)

// relationLimits reads the limits from the layers of a relation.
type relationLimits struct {
	job *kernel.Job
	// byMark has the later moves, and then those of the opening if it has its own.
	byMark         []*limit
	inside, moving bitset.Set
	hasOutside     bool
}

// readLimits is unfit unless each move takes from 1 up to a limit that never falls,
// and the heap alone decides the stops and requires.
func readLimits(job *kernel.Job, described relation.Relation) (*relationLimits, error) {
	l := &relationLimits{job: job}
	positions := [][]int64{{relation.Free, relation.Free}}
	if job.HasFirst {
		positions = [][]int64{{relation.Free, relation.Free, 0}, {relation.Free, relation.Free, 1}}
	}
	for _, known := range positions {
		read, err := described.Read(known)
		if err != nil {
			return nil, meter.ErrUnfit
		}
		layer := &layers.Layer{Layer: read, State: known[coordinates:]}
		regions, err := takeRegions(job, layer)
		if err != nil {
			return nil, err
		}
		if len(l.byMark) == 0 {
			if err := cmp.Or(l.readHeaps(layer), checkRising(job, layer, regions)); err != nil {
				return nil, err
			}
		}
		l.byMark = append(l.byMark, newLimit(layer, regions))
	}
	return l, nil
}

// readHeaps finds the heaps that are in the game, and those that no stop holds at.
func (l *relationLimits) readHeaps(layer *layers.Layer) error {
	for _, f := range slices.Concat(slices.Concat(layer.Outside, layer.Stops)...) {
		if layer.Reads(f, lastUnknown) {
			return l.job.Unfit("", "a stop or a require reads last, which has too many values")
		}
	}
	heaps := l.job.Size[0]
	if err := l.job.Meter.Allows(float64(heaps)); err != nil {
		return err
	}
	status := layers.NewStatus(&layers.Layer{Layer: layer.Layer, State: append([]int64{0}, layer.State...)}, 1)
	status.Bind(nil, 0, heaps)
	l.inside = bitset.New(heaps)
	l.moving = bitset.New(heaps)
	for word := range l.inside {
		l.inside[word] = status.Inside(word)
		l.moving[word] = status.Moving(word, l.inside[word])
	}
	l.hasOutside = len(layer.Outside) > 0
	return l.job.Fault(status.Err)
}

func (l *relationLimits) IsInside(heap int64) bool  { return l.inside.Has(int(heap)) }
func (l *relationLimits) IsStopped(heap int64) bool { return !l.moving.Has(int(heap)) }

func (l *relationLimits) After(heap, take int64) (int64, error) {
	if l.IsStopped(heap) {
		return 0, nil
	}
	return l.byMark[0].at(heap, take), l.job.Fault(l.byMark[0].row.Err)
}

func (l *relationLimits) At(p game.Position) (int64, error) {
	if l.IsStopped(p[heapUnknown]) {
		return 0, nil
	}
	moves := l.byMark[0]
	if l.job.HasFirst && p[coordinates] != 0 && p[lastUnknown] == 0 {
		moves = l.byMark[1]
	}
	return moves.at(p[heapUnknown], p[lastUnknown]), moves.row.Err
}

// withOutside is a table of losing heaps that knows which others are not in the game.
func (l *relationLimits) withOutside(losing *kernel.Table) *kernel.Table {
	t := &kernel.Table{Method: losing.Method}
	t.At = func(p game.Position) (int64, error) {
		if !l.IsInside(p[heapUnknown]) {
			return game.Outside, nil
		}
		return losing.At(p)
	}
	return t
}

// takeRegions gives, for each move, where it is made and how much it may take. It leaves
// out that a take is positive and at most the heap.
func takeRegions(job *kernel.Job, layer *layers.Layer) ([]relation.Region, error) {
	var regions []relation.Region
	var singles []relation.Move
	take := relation.Unknown(takeUnknown)
	for _, move := range layer.Moves {
		amount := move.Option[lastUnknown]
		region := slices.DeleteFunc(slices.Clone(move.Region), func(f relation.Form) bool {
			return f.IsParallel(move.Option[heapUnknown]) && f.Constant >= move.Option[heapUnknown].Constant
		})
		isLower := func(f relation.Form) bool { return f.Coefficient(takeUnknown) > 0 }
		switch {
		case amount.IsConstant() && len(move.Variables()) == 0:
			singles = append(singles, relation.Move{Place: move.Place, Region: region, Option: []relation.Form{amount}})
			region = region.And(amount.Minus(take))
		case amount.Equal(take) && len(move.Variables()) == 1:
			region = slices.DeleteFunc(region, take.Shift(-1).Equal)
		default:
			region = relation.Region{take}
		}
		if slices.ContainsFunc(region, isLower) {
			return nil, job.Unfit(move.Place, notFromOne)
		}
		regions = append(regions, region)
	}
	// A short range comes as single takes, each of which needs the one before.
	for _, single := range singles {
		before := relation.Move{Region: single.Region, Option: []relation.Form{single.Option[0].Shift(-1)}}
		if single.Option[0].Constant > 1 && !slices.ContainsFunc(singles, before.Equal) {
			return nil, job.Unfit(single.Place, notFromOne)
		}
	}
	return regions, nil
}

const notFromOne = "last has too many values, and this move does not take any amount from 1 up to a limit"

// checkRising is unfit if the limit may fall as the last take grows. Where that is not
// plain from the forms, it tries each take on the moves that say the same of the heap.
func checkRising(job *kernel.Job, layer *layers.Layer, regions []relation.Region) error {
	type group struct {
		ofHeap relation.Region
		ofLast []relation.Region
		place  string
	}
	var groups []group
	readsHeap := func(f relation.Form) bool { return layer.Reads(f, heapUnknown) }
	mayFall := func(f relation.Form) bool { return !rises(layer, f) }
	for i, region := range regions {
		ofHeap := slices.DeleteFunc(slices.Clone(region), func(f relation.Form) bool { return !readsHeap(f) })
		if slices.ContainsFunc(ofHeap, mayFall) {
			return job.Unfit(layer.Moves[i].Place, falling)
		}
		same := slices.IndexFunc(groups, func(g group) bool { return g.ofHeap.Equal(ofHeap) })
		if same < 0 {
			same = len(groups)
			groups = append(groups, group{ofHeap: ofHeap, place: layer.Moves[i].Place})
		}
		groups[same].ofLast = append(groups[same].ofLast, slices.DeleteFunc(slices.Clone(region), readsHeap))
	}
	for _, g := range groups {
		if !slices.ContainsFunc(slices.Concat(g.ofLast...), mayFall) {
			continue
		}
		l := newLimit(layer, g.ofLast)
		if l.falls(int64(job.Size[0])) || l.row.Err != nil {
			return job.Unfit(g.place, falling)
		}
	}
	return nil
}

const falling = "last has too many values, and this limit may fall as it grows"

// rises reports whether a form surely does not fall as the last take grows.
func rises(layer *layers.Layer, f relation.Form) bool {
	for u, coefficient := range f.Unknowns() {
		switch {
		case !layer.Reads(relation.Unknown(u), lastUnknown):
		case coefficient < 0:
			return false
		case u >= relation.FirstTerm:
			term := layer.Terms[u-relation.FirstTerm]
			if term.Opaque != nil || !rises(layer, term.Dividend) {
				return false
			}
		}
	}
	return true
}
