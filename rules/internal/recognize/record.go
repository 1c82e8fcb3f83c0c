package recognize

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// noEnd is the count of a run that only the position ends.
	noEnd = -1
	// shortRun is the length below which a run is noted as single vectors.
	shortRun = 16
	// recordSteps is enough to list a set of some millions. A set that depends on
	// the position is most likely as large as the position, so it gets only briefRecordSteps.
	recordSteps      = 40_000_000
	briefRecordSteps = 100_000
	vectorSteps      = 2
	// checkRoomEvery is how many numbers are noted between checks of the limits.
	checkRoomEvery = 1 << 16
)

// A recorder is a [grundy.Moves] that notes what the options of the position corner take from it.
type recorder struct {
	machine *eval.Machine
	at      syntax.Pos // for a fault
	corner  []int64
	expand  bool // whether to write all runs out as singles

	singles []int64 // vectors, end to end
	runs    []takenRun
	grows   bool // some option is not below the corner
}

// A takenRun is the vectors first + i·step, for i from 0 and below count.
type takenRun struct {
	first, step []int64
	count       int64
}

func (run takenRun) vectors() [][]int64 {
	var vectors [][]int64
	for i := range run.count {
		v := slices.Clone(run.first)
		for c := range v {
			v[c] += i * run.step[c]
		}
		vectors = append(vectors, v)
	}
	return vectors
}

// newRecorder starts an evaluation at a corner.
func (r *recognizer) newRecorder(corner []int64) *recorder {
	p := make([]int64, r.Length)
	copy(p, corner)
	r.known.writeInto(p)
	r.machine.Begin(p)
	return &recorder{machine: r.machine, at: r.Lines[0].Pos, corner: p[:len(corner)]}
}

// recordAll lists what invariant moves take from the largest position there is,
// if that is a few runs and single vectors, each a real step down.
func (r *recognizer) recordAll(moves ...*ir.Move) (*recorder, bool) {
	steps := int64(recordSteps)
	for _, move := range moves {
		if move.IsRun() && slices.ContainsFunc(move.Except, func(n *ir.Node) bool { return n.Type.Endless }) {
			return nil, false
		}
		for _, members := range walkedSets(move) {
			if members.Type.Endless {
				return nil, false
			}
			if members.ReadsPosition {
				steps = briefRecordSteps
			}
		}
	}
	rec := r.newRecorder(slices.Repeat([]int64{math.MaxInt64}, r.Heaps))
	rec.singles = make([]int64, 0, shortRun)
	finished := r.machine.Probe(steps, func() { rec.list(moves) })
	r.machine.Begin(r.known.position())
	return rec, finished && !rec.grows
}

// walkedSets lists the sets of a move's fors, but for one that is given as a run.
func walkedSets(move *ir.Move) []*ir.Node {
	var sets []*ir.Node
	for _, clause := range move.Clauses {
		if clause.IsFor() {
			sets = append(sets, clause.Set)
		}
	}
	if move.IsRun() && sets[len(sets)-1].Plain().Form == ir.Span {
		return sets[:len(sets)-1]
	}
	return sets
}

// recordWithin lists, as singles, what invariant moves take from a corner.
func (r *recognizer) recordWithin(moves []*ir.Move, corner []int64) *recorder {
	rec := r.newRecorder(corner)
	rec.expand = true
	rec.list(moves)
	return rec
}

func (rec *recorder) list(moves []*ir.Move) {
	for _, move := range moves {
		rec.machine.List(move, rec)
	}
}

func (rec *recorder) singleVectors() [][]int64 {
	return slices.Collect(slices.Chunk(rec.singles, len(rec.corner)))
}

func (rec *recorder) To(p grundy.Position) {
	for c, x := range rec.corner {
		rec.singles = append(rec.singles, x-p[c])
	}
	vector := rec.singles[len(rec.singles)-len(rec.corner):]
	rec.grows = rec.grows || slices.Min(vector) < 0 || slices.Max(vector) == 0
	if len(rec.singles)%checkRoomEvery < len(vector) {
		rec.machine.Room(rec.at, len(rec.singles))
	}
}

// Split is never called, as no split is invariant.
func (rec *recorder) Split(...grundy.Position) {}

func (rec *recorder) Run(count int64, first, step []grundy.Position) {
	p := slices.Clone(first[0])
	by := step[0]
	if !rec.expand && count >= shortRun {
		rec.noteRun(count, p, by)
		return
	}
	for ; count > 0 && rec.machine.Step(vectorSteps); count-- {
		rec.To(p)
		for c := range rec.corner {
			p[c] += by[c]
		}
	}
}

// noteRun starts from the end that takes least, and sees what ends the other.
func (rec *recorder) noteRun(count int64, first, step grundy.Position) {
	backward := slices.Max(step[:len(rec.corner)]) > 0
	run := takenRun{count: count}
	for c, x := range rec.corner {
		near := first[c]
		far := first[c] + (count-1)*step[c]
		down := -step[c]
		if backward {
			near, far = far, near
			down = -down
		}
		run.first = append(run.first, x-near)
		run.step = append(run.step, down)
		rec.grows = rec.grows || down < 0
		if far < down {
			run.count = noEnd
		}
	}
	rec.grows = rec.grows || slices.Max(run.first) == 0 || slices.Max(run.step) == 0
	rec.runs = append(rec.runs, run)
}
