package kernel

import (
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// This file has what the kernels for a relation share.

// Unfit notes why the job is not a kernel's own, and returns meter.ErrUnfit.
func (j *Job) Unfit(place, reason string) error {
	j.Obstacle = &relation.Obstacle{Place: place, Reason: reason}
	return meter.ErrUnfit
}

// Fault is the error for a fault in a part of a relation. A kernel may evaluate that
// where the rule would not, so it is left to the search to find a true one.
func (j *Job) Fault(err error) error {
	if err == nil || meter.IsLimit(err) || j.Meter.Cancelled() != nil {
		return err
	}
	firstLine, _, _ := strings.Cut(err.Error(), "\n")
	return j.Unfit("", "a kernel would meet a fault: "+firstLine)
}

// A List is the vectors that a layer takes wherever one of some guards holds.
type List struct {
	Place  string
	Guards []relation.Region
	// To is the layer of the options.
	To int
	// Taken has the vectors end to end, with an entry for each heap. For one heap they ascend.
	Taken []int64
}

// Lists gives the moves of a layer that are not linear, as far as the table has them.
// It is unfit unless each makes some heap smaller, and none larger.
func (j *Job) Lists(l *layers.Layer) ([]List, error) {
	var lists []List
	for i, move := range l.Moves {
		if move.IsLinear() {
			continue
		}
		taken, err := j.taken(move)
		if err != nil {
			return nil, err
		}
		same := slices.IndexFunc(lists, func(list List) bool { return list.To == l.To[i] && slices.Equal(list.Taken, taken) })
		if same < 0 {
			same = len(lists)
			lists = append(lists, List{Place: move.Place, To: l.To[i], Taken: taken})
		}
		lists[same].Guards = append(lists[same].Guards, move.Region)
	}
	return lists, nil
}

func (j *Job) taken(move relation.Move) ([]int64, error) {
	if move.Takes == nil {
		return nil, meter.ErrUnfit
	}
	corner := make([]int64, j.System.Width())
	for c, n := range j.System.Size {
		corner[c] = int64(n - 1)
	}
	vectors, err := move.Takes(corner)
	if err != nil {
		return nil, j.Fault(err)
	}
	taken := vectors[:0]
	for vector := range slices.Chunk(vectors, len(corner)) {
		vector = vector[:j.System.Heaps()]
		if slices.Min(vector) < 0 || slices.Max(vector) == 0 {
			return nil, j.Unfit(move.Place, "this move is not linear, and may raise a heap or change none")
		}
		taken = append(taken, vector...)
	}
	if j.System.Heaps() == 1 {
		slices.Sort(taken)
		taken = slices.Compact(taken)
	}
	return taken, nil
}

// ReadsRows reports whether the rows that will be read are those of the system's table.
func (j *Job) ReadsRows() bool { return j.Openings && !j.System.HasOwnAxes() }

// OfLayers is the table that has a cell for each position below size in each layer,
// the layers running fastest. A cell is 0 outside the game, and else one more than the value.
func (j *Job) OfLayers(method string, size []int, entries *cells.Array) *Table {
	system := j.System
	count := len(system.Layers)
	p := make([]int64, system.Width())
	t := &Table{Method: method, Cells: entries}
	t.At = func(position game.Position) (int64, error) {
		layer := system.Locate(position, p)
		if layer < 0 || !layers.Within(p, size) {
			return game.Outside, nil
		}
		return int64(entries.At(index(size, p)*count+layer)) - 1, nil
	}
	if j.ReadsRows() {
		t.Read = func(position game.Position, to []int64) {
			entries.Read(to, index(size, position)*count+system.LayerOf(position[len(size):]), count, 1)
		}
	}
	return t
}
