package game

import "slices"

// A Box is the positions from Least to Most in every coordinate of a game.
type Box struct {
	Least, Most Position
	// Axes lists the coordinates that a table of the box shows, ascending. All
	// the heaps are among them. The others have their opening values.
	Axes []int
}

// MostSize caps the size of a coordinate, so that sums of sizes fit in 64 bits.
// No table comes near it.
const MostSize = 1 << 61

// SizeUpTo is the number of heaps from 0 to most, but at most one beyond MostSize.
func SizeUpTo(most int64) int {
	return int(min(most, MostSize)) + 1
}

// Volume is the number of positions, as a float so that it cannot overflow.
func (b Box) Volume() float64 {
	volume := 1.0
	for c := range b.Least {
		volume *= float64(b.Most[c]-b.Least[c]) + 1
	}
	return volume
}

// Start is a new copy of the first position.
func (b Box) Start() Position { return slices.Clone(b.Least) }

// Next steps p on, the last coordinate fastest. It reports false after the
// last position.
func (b Box) Next(p Position) bool {
	for c := len(p) - 1; c >= 0; c-- {
		if p[c] < b.Most[c] {
			p[c]++
			return true
		}
		p[c] = b.Least[c]
	}
	return false
}

// Holds reports whether p lies in the box.
func (b Box) Holds(p Position) bool {
	for c, x := range p {
		if x < b.Least[c] || x > b.Most[c] {
			return false
		}
	}
	return true
}

// LastFree is the last coordinate that has more than one value.
func (b Box) LastFree() (coordinate int, ok bool) {
	for c := len(b.Least) - 1; c >= 0; c-- {
		if b.Least[c] < b.Most[c] {
			return c, true
		}
	}
	return 0, false
}

// LastAxis is the coordinate along which the rows of a table run.
func (b Box) LastAxis() int { return b.Axes[len(b.Axes)-1] }

// HeapsUpTo is the box of one heap from 0 to most.
func HeapsUpTo(most int64) Box {
	return Box{Least: Position{0}, Most: Position{most}, Axes: []int{0}}
}
