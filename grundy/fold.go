package grundy

import "errors"

// A fold makes the value of a position from the values of its options' parts.
type fold interface {
	begin()
	option(parts []uint32) error
	end() (uint32, error)
}

// remoteFold is Steinhaus's remoteness: the length of the game when the
// winner hurries and the loser stalls. The player to move loses if it is
// even, or under misère play, odd.
type remoteFold struct {
	losingParity      uint32
	quickest, longest uint32 // 0 while there is no such move
}

func (f *remoteFold) begin() { f.quickest, f.longest = 0, 0 }

func (f *remoteFold) option(parts []uint32) error {
	if len(parts) > 1 {
		return errSplits
	}
	var r uint32
	if len(parts) == 1 {
		r = parts[0]
	}
	f.longest = max(f.longest, r+1)
	if r%2 == f.losingParity && (f.quickest == 0 || r < f.quickest) {
		f.quickest = r + 1
	}
	return nil
}

func (f *remoteFold) end() (uint32, error) {
	if f.quickest > 0 {
		return f.quickest, nil
	}
	return f.longest, nil
}

const genusMethod = "genus theory, every position verified to be tame"

// errWild says that a position is not tame.
var errWild = errors.New("the position is not tame")

// A genus describes a tame position: one whose normal and misère values are
// (0, 1) or (1, 0), when it is fickle, or else equal, and all of whose options
// are tame.
type genus struct {
	normal int64
	fickle bool
}

// noGame is the genus of the empty sum.
func noGame() genus { return genus{0, true} }

// plus is Conway's theorem: a sum of tame positions is tame, its normal value
// is the xor, and it is fickle exactly if all its parts are.
func (g genus) plus(h genus) genus { return genus{g.normal ^ h.normal, g.fickle && h.fickle} }

func (g genus) misere() int64 {
	if g.fickle {
		return g.normal ^ 1
	}
	return g.normal
}

func decodeGenus(code int64) genus { return genus{code >> 1, code&1 == 1} }

// genusFold verifies that a position is tame, and gives its genus.
type genusFold struct {
	normal, misere marks
	moved          bool
}

func (f *genusFold) begin() {
	f.normal.reset()
	f.misere.reset()
	f.moved = false
}

func (f *genusFold) option(parts []uint32) error {
	sum := noGame()
	for _, code := range parts {
		sum = sum.plus(decodeGenus(int64(code)))
	}
	f.normal.add(uint32(sum.normal))
	f.misere.add(uint32(sum.misere()))
	f.moved = true
	return nil
}

func (f *genusFold) end() (uint32, error) {
	normal, misere := f.normal.mex(), f.misere.mex()
	f.normal.admit(normal)
	f.misere.admit(normal)
	switch {
	case !f.moved || normal+misere == 1:
		return normal<<1 | 1, nil
	case normal == misere:
		return normal << 1, nil
	}
	return 0, errWild
}
