package request

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// box gives each coordinate its range from Ranges, else from To, else from the
// rule. The heaps that are left get the default, and open says whether there are any.
func (r Request) box(g *grundy.Game, fallback reach) (box grundy.Box, open bool, err error) {
	if g.Heaps() == 0 {
		return nil, false, errors.New("positions of this game have any number of heaps: choose one with --heaps K")
	}
	given, err := r.givenRanges(g)
	if err != nil {
		return nil, false, err
	}
	var openHeaps []int
	for _, c := range g.Coordinates {
		givenRange, isGiven := given[c.Name]
		switch {
		case isGiven:
			box = append(box, givenRange)
		case c.Role == grundy.Heap && r.To != nil:
			box = append(box, grundy.Range{Name: c.Name, Max: *r.To})
		case c.Range != nil:
			box = append(box, *c.Range)
		case c.Role == grundy.Heap:
			openHeaps = append(openHeaps, len(box))
			box = append(box, grundy.Range{Name: c.Name})
		}
	}
	largest := fallback(len(box.Free()) + len(openHeaps))
	for _, i := range openHeaps {
		box[i].Max = largest
	}
	return box, len(openHeaps) > 0, nil
}

// boxOfAnyLength is like box, but also serves a game of any length, with one range for all its heaps.
func (r Request) boxOfAnyLength(g *grundy.Game, fallback reach) (box grundy.Box, open bool, err error) {
	switch {
	case g.Heaps() > 0:
		return r.box(g, fallback)
	case len(r.Ranges) > 0:
		return nil, false, errors.New("positions of this game have any number of heaps, so --range needs --heaps K")
	case r.To != nil:
		return g.DefaultBox(*r.To), false, nil
	}
	return g.DefaultBox(fallback(anyLengthDimension)), true, nil
}

// givenRanges reads Ranges, for a game that has coordinates.
func (r Request) givenRanges(g *grundy.Game) (map[string]grundy.Range, error) {
	var names []string
	for _, c := range g.Coordinates {
		names = append(names, c.Name)
	}
	given := map[string]grundy.Range{}
	for _, text := range r.Ranges {
		parsed, err := parseRange(text, names)
		if err != nil {
			return nil, err
		}
		given[parsed.Name] = parsed
	}
	return given, nil
}

// parseRange reads NAME=A..B or NAME=A, for one of the coordinates.
func parseRange(text string, coordinates []string) (grundy.Range, error) {
	name, value, err := assignment("--range", text)
	if err != nil {
		return grundy.Range{}, fmt.Errorf("%w, as in %s=10..20", err, coordinates[0])
	}
	if !slices.Contains(coordinates, name) {
		return grundy.Range{}, fmt.Errorf("--range %s: the game has no coordinate %s; it has %s",
			text, name, strings.Join(coordinates, ", "))
	}
	from, to, hasTwoEnds := strings.Cut(value, "..")
	if !hasTwoEnds {
		to = from
	}
	least, err := rules.ParseNumber("--range "+name, from)
	if err != nil {
		return grundy.Range{}, err
	}
	most, err := rules.ParseNumber("--range "+name, to)
	if err != nil {
		return grundy.Range{}, err
	}
	if least < 0 || most < least {
		return grundy.Range{}, fmt.Errorf("--range %s is empty or below 0: write a range as %s=10..20", text, name)
	}
	return grundy.Range{Name: name, Min: least, Max: most}, nil
}
