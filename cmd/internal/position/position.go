package position

import (
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// Heaps reads a plain list of numbers, such as "3, 5" or "(3 5)", where no one
// game says how many to expect. The name stands in its error messages.
func Heaps(name, text string) ([]int64, error) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" ,()[]", r) }
	var heaps []int64
	for _, word := range strings.FieldsFunc(rules.Fold(text), isSeparator) {
		heap, err := rules.ParseNumber(name, word)
		if err != nil {
			return nil, err
		}
		heaps = append(heaps, heap)
	}
	return heaps, nil
}

// FromBox turns p, which has a number for each range of a box, into a position
// of the game. The coordinates that the box leaves out get their opening values.
func FromBox(g *grundy.Game, box grundy.Box, p grundy.Position) grundy.Position {
	whole := g.Position(p[:g.Heaps()]...)
	for i := g.Heaps(); i < len(box); i++ {
		place := slices.IndexFunc(g.Coordinates, func(c grundy.Coordinate) bool { return c.Name == box[i].Name })
		whole[place] = p[i]
	}
	return whole
}
