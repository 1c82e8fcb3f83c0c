package grundy

import (
	"fmt"
	"math"
)

// Content is what a table holds for each position.
type Content int

// The contents.
const (
	// Values are Grundy values; under misère play, misère values.
	Values Content = iota
	// Outcomes are 0 where the player to move loses and 1 elsewhere. They take
	// less time and memory than values.
	Outcomes
	// Remoteness is the number of moves that the game lasts when the winner
	// hurries and the loser stalls.
	Remoteness
)

func (c Content) validate() error {
	if c < Values || c > Remoteness {
		return fmt.Errorf("%d is no Content: give Values, Outcomes or Remoteness", c)
	}
	return nil
}

// A Table has an entry for each position of a box that is in the game. Its
// positions have one coordinate for each range of Box. One goroutine at a
// time may read it.
type Table struct {
	Game    *Game
	Box     Box
	Content Content
	Basis   Basis
	// Method names the kernel or theorem that gave the entries.
	Method string

	at func(p Position) (int64, error)
	// read, if set, is at for p and the positions after it in its row.
	read func(p Position, entries []int64)
	// nextLosing, if set, finds the first losing position from p on in p's row
	// and returns its last coordinate, or else one more than Max.
	nextLosing func(p Position, max int64) int64
}

// Outside is the entry of a position that is not in the game.
const Outside = -1

// At returns the entry of p, or Outside.
func (t *Table) At(p Position) (int64, error) {
	for c, r := range t.Box {
		if len(p) != len(t.Box) || p[c] < r.Min || p[c] > r.Max {
			return 0, fmt.Errorf("%v is not in the table of %v", p, t.Box)
		}
	}
	entry, err := t.at(p)
	if t.Content == Outcomes {
		entry = min(entry, 1)
	}
	return entry, err
}

// Loses reports whether an entry of this table is a loss for the player to move.
func (t *Table) Loses(entry int64) bool {
	if t.Content == Remoteness {
		return entry%2 == int64(losingParity(t.Game))
	}
	return entry == 0
}

// Each visits the positions in order, the last coordinate running fastest,
// until visit returns false. It must neither keep nor change p. An error comes
// only from a table whose entries are worked out as they are read.
func (t *Table) Each(visit func(p Position, entry int64) bool) error {
	p, _ := t.Box.corners()
	last, most := len(p)-1, int64(math.MaxInt64)
	if t.Content == Outcomes {
		most = 1
	}
	buffer := make([]int64, min(t.Box[last].Max-t.Box[last].Min, 255)+1)
	for more := true; more; more = t.Box.next(p) {
		entries, start := buffer[:1], p[last]
		var err error
		if t.read != nil {
			entries = buffer[:min(t.Box[last].Max-start, 255)+1]
			t.read(p, entries)
		} else if entries[0], err = t.at(p); err != nil {
			return err
		}
		for i, entry := range entries {
			if p[last] = start + int64(i); entry != Outside && !visit(p, min(entry, most)) {
				return nil
			}
		}
	}
	return nil
}

// EachLosing is like Each for the losing positions alone.
func (t *Table) EachLosing(visit func(p Position) bool) error {
	if t.nextLosing == nil {
		return t.Each(func(p Position, entry int64) bool { return !t.Loses(entry) || visit(p) })
	}
	p, _ := t.Box.corners()
	last := len(p) - 1
	for more, row := true, t.Box[last]; more; more = t.Box[:last].next(p) {
		for p[last] = row.Min; ; p[last]++ {
			if p[last] = t.nextLosing(p, row.Max); p[last] > row.Max {
				break
			}
			if !visit(p) {
				return nil
			}
		}
	}
	return nil
}
