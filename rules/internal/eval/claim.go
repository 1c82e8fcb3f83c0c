package eval

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/number"
)

// beginExact starts an evaluation on the machine whose numbers have any size.
func (g *Game) beginExact(p grundy.Position) *Machine {
	if g.exact == nil {
		g.exact = g.newMachine()
		g.exact.Exact = true
	}
	g.exact.Begin(p)
	if p != nil && len(p) != g.Length {
		g.exact.Stop(fmt.Errorf("position %v has %d coordinates, and the game has %d", p, len(p), g.Length))
	}
	return g.exact
}

// Answer evaluates the rule's query exactly, at p or at no position.
func (g *Game) Answer(p grundy.Position) (*big.Int, error) {
	m := g.beginExact(p)
	answer := m.Big(m.value(g.Query).Number)
	return answer, m.End()
}

// claim evaluates a claim at the position of the evaluation, which is p.
func (m *Machine) claim(f *function, p grundy.Position) int64 {
	if m.Err != nil {
		return 0
	}
	// Its arguments are in place already. So is the last take, which a call would set to 0.
	if !f.Recursive && !m.Unordered || m.game.Named(f.Function) > len(f.Args) {
		m.Steps += f.steps
		return f.number.Of(m)
	}
	m.stack = append(m.stack[:0], p[:len(f.Args)]...)
	return m.call(f, 0).number
}

func (g *Game) bindClaims() {
	claim := &g.Game.Claim
	named := g.Length // how many coordinates the claims speak of
	if g.Grundy != nil {
		f := &g.program.functions[g.Grundy.Index]
		named = g.Named(g.Grundy)
		claim.Grundy = func(p grundy.Position) (int64, error) {
			m := g.beginExact(p)
			value := m.claim(f, p)
			if value < number.Least {
				m.Fail(f.Body.At, "the claim gives a value too large for 64 bits")
			}
			return value, m.End()
		}
	}
	if g.Losing != nil {
		f := &g.program.functions[g.Losing.Index]
		named = min(named, g.Named(g.Losing))
		claim.Losing = func(p grundy.Position) (bool, error) {
			m := g.beginExact(p)
			value := m.claim(f, p)
			return value != 0, m.End()
		}
	}
	switch {
	case named > g.Width && g.HasFirst: // once the first move is made, something has been taken
		claim.Covers = func(p grundy.Position) bool { return p[g.Width] > 0 || p[g.Width+1] != 0 }
	case named < g.Length:
		opening := g.Game.Position(make([]int64, g.Heaps)...)
		claim.Covers = func(p grundy.Position) bool { return slices.Equal(p[named:], opening[named:]) }
	}
}
