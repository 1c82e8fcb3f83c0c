package grundy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/internal/game"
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
		box[i] = Range{Name: g.Coordinates[i].Name, Max: n}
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
		words[i] = fmt.Sprintf("%s = %d", r.Name, r.Min)
		if r.Min < r.Max {
			words[i] += fmt.Sprintf("..%d", r.Max)
		}
	}
	return strings.Join(words, ", ")
}

// coordinate is the index of the coordinate with a name, or -1.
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

// whole gives an ordered box a range in every coordinate of the game.
func (g *Game) whole(box Box) game.Box {
	width := len(g.Coordinates)
	corners := make(game.Position, 2*width)
	whole := game.Box{Least: corners[:width:width], Most: corners[width:], Axes: make([]int, len(box))}
	for c, coordinate := range g.Coordinates {
		whole.Least[c] = coordinate.Start
		whole.Most[c] = coordinate.Start
	}
	for i, r := range box {
		c := g.coordinate(r.Name)
		whole.Axes[i] = c
		whole.Least[c] = r.Min
		whole.Most[c] = r.Max
	}
	return whole
}

// DefaultBox is the box of the coordinates' own ranges, with 0..n for the
// heaps that have none. For a game with no Coordinates, it is that one range.
func (g *Game) DefaultBox(n int64) Box {
	if len(g.Coordinates) == 0 {
		return Box{{Name: "x", Max: n}}
	}
	var box Box
	for _, c := range g.Coordinates {
		if c.Range != nil {
			box = append(box, Range{Name: c.Name, Min: c.Range.Min, Max: c.Range.Max})
		} else if c.Role == Heap {
			box = append(box, Range{Name: c.Name, Max: n})
		}
	}
	return box
}
