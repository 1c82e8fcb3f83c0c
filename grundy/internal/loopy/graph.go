// Package loopy evaluates games in which play may go on for ever, which is a draw.
//
// It lists the moves as a graph (list.go), and labels that backwards from the
// positions without a move: with outcomes and remoteness (retrograde.go), and with
// Smith's generalized values (smith.go). A position whose moves are not listed yet may be
// anything, so a label is given only if it holds whatever they are. Where labels are
// missing, the graph grows from the undecided positions alone (settle.go).
//
// Misère play is normal play with one more move, from each position that has none.
package loopy

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/memo"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// The work of listing, and the memory of the graph together with a pass over all of it.
const (
	nodeSteps   = 60
	optionSteps = 5
	nodeBytes   = 96
	optionBytes = 12
)

// A node is the number of a position, or of an option that has several parts.
type node int32

const (
	outside node = -1
	// ended has no move, and nothing is the empty sum. Under misère play that has a move to ended.
	ended   node = 0
	nothing node = 1
	// The memo holds 0 for a position that it has not met.
	codeOfEnded = 2
)

// A state says how much is known of a node's moves.
type state uint8

const (
	unlisted state = iota
	listed
	// tooFar is for a position whose moves lead beyond 64 bits.
	tooFar
	// split is for an option of several parts, which stand in place of its options.
	split
)

// A record is what is known of a node.
type record struct {
	// ref names its position in the memo, or for a split, the position that splits.
	ref int32
	// Its options are so many of the graph's, from first on.
	first, count uint32
	// member is one more than its place in the current region, or 0.
	member int32

	// distance is the most moves that play lasts if the winner hurries, and with isExact, its remoteness.
	distance int32
	// value is finite, or else infiniteValue or unknownValue. Among the positions of one finite
	// value, the winner can always come back to a lower stage.
	value, stage int32
	outcome      game.Outcome
	isExact      bool
	// isClosed says that all that play reaches from it is listed, and labelled with values.
	isClosed bool
	state    state
}

// A Graph holds the positions of one game that have been met.
type Graph struct {
	game  *game.Game
	meter *meter.Meter

	memo      memo.Memo
	records   []record
	options   []node
	hasSplits bool
	held      int64 // bytes that the meter counts
	// corner has the largest of each coordinate so far, and valuesFellShort says that some have stayed unknown.
	corner          game.Position
	valuesFellShort bool

	// These are for the position that is being listed.
	listing            node
	fault              error
	position, arranged game.Position
	parts              []game.Position
	splitParts         []node // of all its splits, end to end
}

// New returns a graph that has met no position.
func New(g *game.Game, m *meter.Meter) *Graph {
	end := record{state: listed, outcome: game.Loss, isExact: true}
	graph := &Graph{game: g, meter: m, records: []record{ended: end, nothing: end}}
	if !g.AnyLength {
		graph.corner = make(game.Position, g.Width)
	}
	if g.Misere {
		graph.options = []node{ended}
		graph.records[nothing] = record{state: listed, count: 1, outcome: game.Win, distance: 1, value: 1, isExact: true}
	}
	return graph
}

// HasSplits reports whether a move has been met that leaves several parts.
func (g *Graph) HasSplits() bool { return g.hasSplits }

// Release stops accounting for a graph that will not grow again.
func (g *Graph) Release() {
	g.memo.Release(g.meter)
	_ = g.meter.Hold(-g.held) // freeing cannot fail
}

func (g *Graph) optionsOf(n node) []node {
	r := &g.records[n]
	return g.options[r.first : r.first+r.count]
}

// find gives the node of a position, which it adds if that is new, or else outside.
func (g *Graph) find(p game.Position) (node, error) {
	if err := g.game.CheckLength(p); err != nil {
		return outside, err
	}
	if g.game.Unordered {
		g.arranged = append(g.arranged[:0], p...)
		g.game.Arrange(g.arranged)
		p = g.arranged
	}
	ref, err := g.memo.Find(g.meter, p)
	if err != nil {
		return outside, err
	}
	if code := g.memo.Code(ref); code != 0 {
		return node(code) - codeOfEnded, nil
	}
	inside, err := g.game.Contains(p)
	if err != nil {
		return outside, err
	}
	n := outside
	if inside {
		for c := range g.corner {
			g.corner[c] = max(g.corner[c], p[c])
		}
		if n, err = g.add(record{ref: int32(ref)}); err != nil {
			return outside, err
		}
	}
	return n, g.memo.Set(g.meter, ref, uint32(n+codeOfEnded))
}

func (g *Graph) add(r record) (node, error) {
	if len(g.records) >= math.MaxInt32/2 { // a pass numbers two labels for each
		return outside, &meter.LimitError{Reason: "play reaches more than 2^30 positions"}
	}
	if err := g.hold(nodeBytes); err != nil {
		return outside, err
	}
	r.value = unknownValue
	g.records = append(g.records, r)
	return node(len(g.records) - 1), nil
}

func (g *Graph) hold(bytes int64) error {
	err := g.meter.Hold(bytes)
	if err == nil {
		g.held += bytes
	}
	return err
}

// shown is the position of a node, for a message.
func (g *Graph) shown(n node) game.Position {
	return g.game.Shown(g.memo.Position(memo.Ref(g.records[n].ref), nil))
}
