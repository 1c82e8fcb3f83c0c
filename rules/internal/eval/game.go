package eval

import (
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/ir"
)

// A Game is a program with its parameters bound.
type Game struct {
	ir.Instance
	// Game has no Shape: package recognize finds that.
	Game grundy.Game

	program *Program
	account *effort.Account
	start   []int64 // the position with empty heaps and the usual states, after the first move
	used    []bool

	// Legal and the claims may be called from within Moves, so each has its own machine.
	mover, judge, exact *Machine
}

func (p *Program) newGame(account *effort.Account) *Game {
	g := &Game{
		Instance: ir.Instance{Rule: p.rule, Values: make([]ir.Value, len(p.rule.BindOrder))},
		program:  p,
		account:  account,
		start:    make([]int64, p.rule.Length),
		used:     make([]bool, len(p.lines)),
	}
	g.mover = g.newMachine()
	return g
}

// Bind makes a game, which charges its work to an account.
func (p *Program) Bind(binding ir.Binding, account *effort.Account) (*Game, error) {
	g := p.newGame(account)
	g.Game = grundy.Game{
		Name:        g.File.Name,
		About:       strings.Join(g.File.About, "\n"),
		Misere:      g.File.Misere,
		Loopy:       g.File.Loopy,
		Unordered:   g.Unordered,
		Coordinates: slices.Clone(g.Coordinates),
		Moves:       g.moves,
		ID:          g.Fingerprint,
		Meter:       func(spend func(steps, bytes int64) error) { account.Spend = spend },
	}
	if g.Unordered {
		g.Game.Moves = g.unorderedMoves
	}
	if g.Requires != nil {
		g.Game.Legal = g.legal
	}
	m := g.mover
	m.Begin(nil)
	g.bindParams(m, binding)
	g.bindStates(m)
	g.bindRanges(m)
	if err := m.End(); err != nil {
		return nil, err
	}
	codes, err := g.Codes(binding.Digits)
	if err != nil {
		return nil, err
	}
	g.LineCodes = codes
	g.bindClaims()
	return g, nil
}

func (g *Game) bindParams(m *Machine, binding ir.Binding) {
	for _, f := range g.BindOrder {
		value, replaced := binding.Replaces(f)
		if !replaced && f.IsBound() {
			value = m.value(f.Body)
		}
		g.Values[f.Index] = value
		m.vars[f.Slot] = value.Number
	}
}

func (g *Game) bindStates(m *Machine) {
	for i, n := range g.States {
		start := m.value(n).Number
		if start < 0 {
			m.Fail(n.At, "a state is a number from 0 up, not %d", start)
		}
		g.Game.Coordinates[g.Heaps+i].Start = start
		g.start[g.Heaps+i] = start
	}
}

func (g *Game) bindRanges(m *Machine) {
	for i, n := range g.Ranges {
		value := m.value(n)
		r := grundy.Range{Name: g.File.Ranges[i].Name.Text, Min: value.Number, Max: value.Number}
		if value.IsSet {
			r.Min = value.Set.Lo
			r.Max = value.Set.Hi
		}
		if r.Min < 0 || r.Max < r.Min {
			m.Fail(n.At, "the range %d..%d is empty or starts below 0", r.Min, r.Max)
		}
		g.Game.Coordinates[g.Coordinate(r.Name)].Range = &r
	}
}

// ShapeMachine is a machine for the functions of a shape. They may be called from
// within a first move, so a game that has one cannot lend them the machine of its moves.
func (g *Game) ShapeMachine() *Machine {
	if g.HasFirst {
		return g.newMachine()
	}
	return g.mover
}

func (g *Game) moves(p grundy.Position, to grundy.Moves) error {
	m := g.mover
	m.Begin(p)
	if !m.Stopped() {
		m.listAll(p, to)
	}
	return m.End()
}

func (g *Game) unorderedMoves(p grundy.Position, to grundy.Moves) error {
	m := g.mover
	stopped := false
	err := m.arrangements(p, func() { stopped = stopped || m.Stopped() })
	if stopped || err != nil {
		return err
	}
	return m.arrangements(p, func() { m.listAll(p, to) })
}

// arrangements evaluates visit at each distinct arrangement of p's heaps.
func (m *Machine) arrangements(p grundy.Position, visit func()) error {
	var buffer [ir.MaxCoordinates + ir.HiddenCoordinates]int64
	arranged := append(buffer[:0], p...)
	heaps := arranged[:m.Heaps]
	slices.Sort(heaps)
	for {
		m.Begin(arranged)
		visit()
		err := m.End()
		if err != nil || !ir.NextArrangement(heaps) {
			return err
		}
	}
}

func (g *Game) legal(p grundy.Position) (bool, error) {
	if g.judge == nil {
		g.judge = g.newMachine()
	}
	m := g.judge
	fails := func(require Number) bool { return require.Of(m) == 0 }
	firstBroken := func() int {
		m.Steps += g.program.requireSteps
		return slices.IndexFunc(g.program.requires, fails)
	}
	if !g.Unordered {
		m.Begin(p)
		legal := firstBroken() < 0
		return legal, m.End()
	}
	legal := false
	broken := -1 // the number of a require that does not hold
	err := m.arrangements(p, func() {
		i := firstBroken()
		legal = legal || i < 0
		broken = max(broken, i)
		if legal && broken >= 0 {
			m.Fail(g.Requires[broken].At, ir.DependsOnOrder)
		}
	})
	return legal, err
}
