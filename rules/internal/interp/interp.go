// Package interp lists a rule's moves by walking its tree, one option at a time.
//
// It is the reference that everything faster is compared with, so it is written
// to be checked by eye. It has no runs and no columns, and shares only the tree,
// the operators, the sets and the limits with package eval.
package interp

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/ir"
)

// literalSteps is enough for any number that a person writes out as an amount.
const literalSteps = 10_000

// A Game lists the moves of one game.
type Game struct {
	rule   *ir.Rule
	codes  []shape.TakeAndBreak
	used   []bool
	option option
	// Legal may be called from within Moves, so each has its own walker.
	mover, judge *walker
}

// New makes the game of a rule and a binding, which charges its work to an account.
func New(rule *ir.Rule, binding ir.Binding, account *effort.Account) (*Game, error) {
	codes, err := rule.Codes(binding.Digits)
	if err != nil {
		return nil, err
	}
	return &Game{
		rule:  rule,
		codes: codes,
		used:  make([]bool, len(rule.Lines)),
		mover: newWalker(rule, binding, account),
		judge: newWalker(rule, binding, account),
	}, nil
}

// Literal is an [ir.LiteralFunc].
func Literal(rule *ir.Rule, n *ir.Node) (int64, bool) {
	w := newWalker(rule, ir.Binding{}, &effort.Account{})
	w.begin(nil)
	var value int64
	ok := w.Probe(literalSteps, func() { value = w.number(n) })
	return value, ok
}

// Used says for each line whether it has given a move.
func (g *Game) Used() []bool { return g.used }

// arrangements evaluates visit at p, or if the heaps are unordered, at each arrangement of them.
func (g *Game) arrangements(w *walker, p grundy.Position, visit func()) error {
	p = slices.Clone(p)
	heaps := p[:g.rule.Heaps]
	if g.rule.Unordered {
		slices.Sort(heaps)
	}
	for {
		w.begin(p)
		visit()
		if err := w.End(); err != nil {
			return err
		}
		if !g.rule.Unordered || !ir.NextArrangement(heaps) {
			return nil
		}
	}
}

// Legal is [grundy.Game.Legal].
func (g *Game) Legal(p grundy.Position) (bool, error) {
	w := g.judge
	legal := false
	broken := -1 // the number of a require that does not hold
	err := g.arrangements(w, p, func() {
		i := slices.IndexFunc(g.rule.Requires, func(n *ir.Node) bool { return !w.holds(n) })
		legal = legal || i < 0
		broken = max(broken, i)
		if legal && broken >= 0 {
			w.Fail(g.rule.Requires[broken].At, ir.DependsOnOrder)
		}
	})
	return legal, err
}

// Moves is [grundy.Game.Moves].
func (g *Game) Moves(p grundy.Position, to grundy.Moves) error {
	w := g.mover
	g.option.to = to
	stopped := false
	err := g.arrangements(w, p, func() {
		stopped = stopped || slices.ContainsFunc(g.rule.Stops, w.holds)
	})
	if stopped || err != nil {
		return err
	}
	return g.arrangements(w, p, func() {
		for _, move := range g.rule.Moves {
			if move.Line.First == g.rule.IsOpening(p) && w.Step(1) {
				g.list(move)
			}
		}
	})
}
