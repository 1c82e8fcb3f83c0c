// Package misere adds up games under misère play, where values do not add by xor.
//
// Tame games add up by their genus (genus.go), once a search has verified that
// every position within reach is tame. Other sums are searched whole, after each
// position has been replaced by the number of its game tree (forms.go), so that
// positions with the same tree are searched once.
package misere

import (
	"errors"
	"math/big"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/search"
	"github.com/sprague/sprague/grundy/internal/tally"
)

// ErrWild says that a position is not tame.
var ErrWild = errors.New("the position is not tame")

// A Genus describes a tame position: one all of whose options are tame, and whose
// normal and misère values are equal, or else are 0 and 1 in some order. In the
// second case it is fickle, and otherwise firm.
type Genus struct {
	Normal int64
	Fickle bool
}

// Empty is the genus of the empty sum.
func Empty() Genus { return Genus{Normal: 0, Fickle: true} }

// OfNimHeap is the genus of a heap of Nim.
func OfNimHeap(heap int64) Genus { return Genus{Normal: heap, Fickle: heap < 2} }

// Plus is Conway's theorem (On Numbers and Games, chapter 12): a sum of tame
// positions is tame, its normal value is the xor, and it is fickle exactly if
// all its parts are.
func (g Genus) Plus(h Genus) Genus {
	return Genus{Normal: g.Normal ^ h.Normal, Fickle: g.Fickle && h.Fickle}
}

// Misere is the value under misère play.
func (g Genus) Misere() int64 {
	if g.Fickle {
		return g.Normal ^ 1
	}
	return g.Normal
}

// code is what an engine, and so a checkpoint, holds for a genus.
func (g Genus) code() uint32 {
	if g.Fickle {
		return uint32(2*g.Normal + 1)
	}
	return uint32(2 * g.Normal)
}

// DecodeGenus reads a value of an engine that NewGenusEngine made.
func DecodeGenus(code int64) Genus { return Genus{Normal: code >> 1, Fickle: code&1 == 1} }

// A TameSum adds up genera, and can take any of them out again.
type TameSum struct {
	normal int64
	firm   int // the number of firm parts
}

// Add puts a part in the sum.
func (s *TameSum) Add(g Genus) {
	s.normal ^= g.Normal
	if !g.Fickle {
		s.firm++
	}
}

// Genus is that of the whole sum.
func (s *TameSum) Genus() Genus { return Genus{Normal: s.normal, Fickle: s.firm == 0} }

// Without is the genus of the sum less one of its parts.
func (s *TameSum) Without(part Genus) Genus {
	firm := s.firm
	if !part.Fickle {
		firm--
	}
	return Genus{Normal: s.normal ^ part.Normal, Fickle: firm == 0}
}

// OfNimHeaps turns a count of the misère values of positions that play like heaps
// of Nim into one of the normal values of them all, and of the fickle ones.
func OfNimHeaps(misereValues tally.Counts) (all, fickle tally.Counts) {
	all = make(tally.Counts, max(len(misereValues), 2))
	copy(all, misereValues)
	all[0], all[1] = all[1], all[0]
	return all, all[:2]
}

// CountTame counts the sums of tame positions, and those that lose, given the
// normal values of all the positions and of the fickle ones. A sum loses as under
// normal play, unless all its parts are fickle: then a xor of 1 loses, and 0 wins.
func CountTame(c tally.Counter, all, fickle tally.Counts) (sums, losing *big.Int, err error) {
	sums, zero, err := c.CountValues(all)
	if err != nil {
		return nil, nil, err
	}
	fickleSums, fickleZero, err := c.CountValues(fickle)
	if err != nil {
		return nil, nil, err
	}
	fickleOne := new(big.Int).Sub(fickleSums, fickleZero)
	losing = new(big.Int).Sub(zero, fickleZero)
	return sums, losing.Add(losing, fickleOne), nil
}

// NewGenusEngine returns an engine whose values DecodeGenus reads. It fails with
// ErrWild at a position that is not tame.
func NewGenusEngine(g *game.Game, m *meter.Meter) *search.Engine {
	return search.NewFolding(g, m, &genusFold{meter: m})
}

type genusFold struct {
	meter          *meter.Meter
	normal, misere search.Marks
	moved          bool
}

func (f *genusFold) Begin() {
	f.normal.Reset()
	f.misere.Reset()
	f.moved = false
}

func (f *genusFold) Option(parts []uint32) error {
	sum := Empty()
	for _, code := range parts {
		sum = sum.Plus(DecodeGenus(int64(code)))
	}
	f.normal.Add(uint32(sum.Normal))
	f.misere.Add(uint32(sum.Misere()))
	f.moved = true
	return nil
}

func (f *genusFold) End() (uint32, error) {
	normal := f.normal.Mex()
	misere := f.misere.Mex()
	f.normal.Admit(normal)
	f.misere.Admit(normal)
	fickle := !f.moved || normal+misere == 1
	if !fickle && normal != misere {
		return 0, ErrWild
	}
	return Genus{Normal: int64(normal), Fickle: fickle}.code(), nil
}

func (f *genusFold) Admit(top uint32) error {
	if err := f.meter.Fits(search.MarkBytes * float64(top)); err != nil {
		return err
	}
	f.Begin()
	f.normal.Admit(top)
	f.misere.Admit(top)
	return nil
}
