package search

import (
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// NewRemoteness returns an engine for Steinhaus's remoteness: the length of the
// game when the winner hurries and the loser stalls (Winning Ways, chapter 9).
// It fails with ErrSplits at a move that leaves several parts.
func NewRemoteness(g *game.Game, m *meter.Meter) *Engine {
	return NewFolding(g, m, &remoteness{losingParity: uint32(game.LosingParity(g.Misere))})
}

type remoteness struct {
	losingParity uint32
	quickestWin  uint32 // 0 while no option loses
	longest      uint32
}

func (f *remoteness) Begin() {
	f.quickestWin = 0
	f.longest = 0
}

func (f *remoteness) Option(parts []uint32) error {
	if len(parts) > 1 {
		return ErrSplits
	}
	var rest uint32 // the empty sum has no move left
	if len(parts) == 1 {
		rest = parts[0]
	}
	f.longest = max(f.longest, rest+1)
	if rest%2 == f.losingParity && (f.quickestWin == 0 || rest < f.quickestWin) {
		f.quickestWin = rest + 1
	}
	return nil
}

func (f *remoteness) End() (uint32, error) {
	if f.quickestWin > 0 {
		return f.quickestWin, nil
	}
	return f.longest, nil
}

func (f *remoteness) Admit(uint32) error { return nil }
