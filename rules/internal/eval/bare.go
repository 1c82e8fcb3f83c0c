package eval

import "github.com/sprague/sprague/rules/internal/ir"

// WithMove is the same game with one other move, whose Index must be 0, and a
// machine that lists it.
func (g *Game) WithMove(move *ir.Move) (*ir.Instance, *Machine) {
	line := *move.Line
	line.Moves = []*ir.Move{move}
	rule := *g.Rule
	rule.Lines = []*ir.Line{&line}
	rule.Moves = line.Moves

	other := &Game{Instance: g.Instance, program: Compile(&rule), account: g.account, used: make([]bool, 1)}
	other.Rule = &rule
	return &other.Instance, other.newMachine()
}

// NewMachine is a machine that nothing else uses.
func (g *Game) NewMachine() *Machine { return g.newMachine() }

// HasSet reports whether Set can evaluate a node.
func (m *Machine) HasSet(n *ir.Node) bool { return m.game.program.sets[n] != nil }
