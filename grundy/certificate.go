package grundy

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/discover"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/internal/walnut"
)

// mostProvedValue is the largest whose positions are proved one value after another.
const mostProvedValue = 63

// A Certificate is a law of all the positions of a game, as an automaton that has been proved right.
//
// Only Certify makes one. Its sentences are for a reader, and their wording may change.
type Certificate struct {
	Game *Game
	// Value is that of the positions that the automaton accepts, or Unknown if it accepts
	// each position together with its value.
	Value int64
	// Numeration is "base 2", "fibonacci", or the first weights, as in "weights 1, 3, 7, 17".
	Numeration string
	// States leaves out the one from which nothing is accepted.
	States int
	// Tracks names the numbers that the automaton reads side by side: the coordinates, and then any value.
	Tracks []string
	// Examples has a few of the smallest lists of those that it accepts.
	Examples [][]int64

	// Theorem states what is proved, and Digits how the automaton reads numbers.
	Theorem, Digits string
	// Proof says why the theorem follows from the Conditions, each of which was decided for all positions.
	Proof      string
	Conditions []string

	law  *prove.Law
	main *logic.Predicate
	dfa  *automaton.DFA // that of main
}

// An UnprovedError says why no law was proved.
type UnprovedError struct{ Reason string }

func (e *UnprovedError) Error() string { return e.Reason }

// Certify finds, from the moves alone, an automaton for the positions of a value, and proves it. With the value
// Unknown it is for all the values, or failing that for the losing positions. It takes about opt.Effort steps, or
// else opt.Steps. If it finds none, the error is an *UnprovedError.
func Certify(ctx context.Context, g *Game, value int64, opt Options) (*Certificate, error) {
	if err := g.validate(); err != nil {
		return nil, err
	}
	if value < 0 && value != Unknown {
		return nil, fmt.Errorf("no position has the value %d", value)
	}
	opt.Checkpoint = ""
	c := newComputation(g, opt.meter(ctx), opt)
	defer c.finish()
	law, err := c.lawOf(value)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), error(&UnprovedError{Reason: err.Error()}))
	}
	certificate := &Certificate{Game: g, Value: value, Numeration: law.Name(), law: law, main: law.Main()}
	switch {
	case law.Graph == nil:
		certificate.Value = int64(len(law.Sets) - 1)
	case value != Unknown:
		certificate.main = logic.Define(fmt.Sprint("value", value), law.Position, law.Positions(value))
	}
	certificate.dfa = certificate.main.Automaton(law.Algebra)
	if law.Err != nil {
		return nil, law.Err
	}
	certificate.States = certificate.dfa.States()
	certificate.Examples = certificate.examples()
	certificate.describe()
	return certificate, nil
}

// Accepts reports whether a state accepts. The states are numbered from 0, which is the start.
func (c *Certificate) Accepts(state int) bool { return c.dfa.Accept[state] }

// Transitions gives each letter that may be read in a state, as a digit for each track, with the state
// that it leads to. After any other letter nothing is accepted.
func (c *Certificate) Transitions(state int) iter.Seq2[[]int, int] {
	return c.law.Transitions(c.dfa, state)
}

// WriteWalnut writes a ZIP archive with which the theorem prover Walnut decides the conditions again. It is
// laid out like Walnut's own folder, and its sprague-readme.txt says how to run it.
func (c *Certificate) WriteWalnut(w io.Writer) error {
	proof := walnut.Proof{Law: c.law, Main: c.main, Tracks: c.Tracks, About: []string{c.Theorem, c.Digits, c.Proof}}
	return proof.Write(w)
}

func (c *Certificate) examples() [][]int64 {
	const shown, sought = 8, 200
	width := len(c.Game.Coordinates)
	tuples := c.law.Short(c.dfa, sought)
	if c.Game.Unordered {
		tuples = slices.DeleteFunc(tuples, func(tuple []int64) bool { return !slices.IsSorted(tuple[:c.Game.Heaps()]) })
	}
	slices.SortFunc(tuples, func(a, b []int64) int {
		return cmp.Or(cmp.Compare(slices.Max(a[:width]), slices.Max(b[:width])), slices.Compare(a, b))
	})
	return slices.Clone(tuples[:min(len(tuples), shown)])
}

func (c *computation) lawOf(value int64) (*prove.Law, error) {
	finder, err := c.planner.Finder()
	switch {
	case err != nil:
		return nil, err
	case value == Unknown:
		return c.planner.BestLaw(game.Outcomes, c.effort())
	case finder.Splits() || value > mostProvedValue:
		return c.planner.BestLaw(game.Values, c.effort())
	}
	return c.planner.Discover(discover.Goal{Value: value}, c.effort())
}
