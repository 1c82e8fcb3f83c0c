package grundy

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Range is the values Min to Max, both included, of the coordinate Name.
type Range struct {
	Name     string
	Min, Max int64
}

// A Box is a set of positions: a Range for each heap, and for any other
// coordinates that are not to have their Start.
type Box []Range

// Box is the box in which every heap runs from 0 to n.
func (g *Game) Box(n int64) Box {
	box := make(Box, g.Heaps())
	for i := range box {
		box[i] = Range{g.Coordinates[i].Name, 0, n}
	}
	return box
}

// Free lists the indexes of the ranges that have more than one value.
func (b Box) Free() (free []int) {
	for i, r := range b {
		if r.Min < r.Max {
			free = append(free, i)
		}
	}
	return free
}

// String writes the box as "a = 0..9, b = 7".
func (b Box) String() string {
	words := make([]string, len(b))
	for i, r := range b {
		if words[i] = fmt.Sprintf("%s = %d", r.Name, r.Min); r.Min < r.Max {
			words[i] += fmt.Sprintf("..%d", r.Max)
		}
	}
	return strings.Join(words, ", ")
}

func (b Box) volume() float64 {
	volume := 1.0
	for _, r := range b {
		volume *= float64(r.Max-r.Min) + 1
	}
	return volume
}

func (b Box) corners() (least, most Position) {
	both := make(Position, 2*len(b))
	for i, r := range b {
		both[i], both[len(b)+i] = r.Min, r.Max
	}
	return both[:len(b):len(b)], both[len(b):]
}

// next steps the first len(b) coordinates of p on, the last fastest.
func (b Box) next(p Position) bool {
	for c := len(b) - 1; c >= 0; c-- {
		if p[c] < b[c].Max {
			p[c]++
			return true
		}
		p[c] = b[c].Min
	}
	return false
}

func (g *Game) coordinate(name string) int {
	return slices.IndexFunc(g.Coordinates, func(c Coordinate) bool { return c.Name == name })
}

// order checks a box and puts its ranges in the order of the coordinates.
func (g *Game) order(box Box) (Box, error) {
	if g.Heaps() == 0 {
		return nil, errors.New("positions of this game have any length: a table needs their number of heaps")
	}
	box = slices.Clone(box)
	slices.SortFunc(box, func(a, b Range) int { return g.coordinate(a.Name) - g.coordinate(b.Name) })
	for i, r := range box {
		switch {
		case g.coordinate(r.Name) < 0:
			return nil, fmt.Errorf("the game has no coordinate %q", r.Name)
		case i > 0 && r.Name == box[i-1].Name:
			return nil, fmt.Errorf("%s has two ranges", r.Name)
		case r.Min < 0 || r.Max < r.Min:
			return nil, fmt.Errorf("the range %s = %d..%d is empty or starts below 0", r.Name, r.Min, r.Max)
		}
	}
	for i, c := range g.Coordinates[:g.Heaps()] {
		if i >= len(box) || box[i].Name != c.Name {
			return nil, fmt.Errorf("%s has no range", c.Name)
		}
	}
	return box, nil
}

// widen returns a function from positions of an ordered box to positions of
// the game. Its result lasts until its next call.
func (g *Game) widen(box Box) func(Position) Position {
	if len(box) == len(g.Coordinates) {
		return func(p Position) Position { return p }
	}
	whole, places := g.Position(make(Position, g.Heaps())...), make([]int, len(box))
	for i, r := range box {
		places[i] = g.coordinate(r.Name)
	}
	return func(p Position) Position {
		for i, c := range places {
			whole[c] = p[i]
		}
		return whole
	}
}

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

// At returns the entry of p, or -1 if p is not in the game.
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
			if p[last] = start + int64(i); entry != outside && !visit(p, min(entry, most)) {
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
