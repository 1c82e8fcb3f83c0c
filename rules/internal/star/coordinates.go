package star

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// maxHeaps is the most coordinates of a table. With two values each, more could not be counted in 64 bits.
const maxHeaps = 64

func (s *settings) anyLength() bool { return s.position == nil }

// coordinates are those that the file names, or else that many heaps, with their ranges.
func (s *settings) coordinates(heaps int) ([]grundy.Coordinate, error) {
	var coordinates []grundy.Coordinate
	var err error
	if s.anyLength() {
		coordinates, err = numberedHeaps(heaps)
	} else {
		coordinates, err = namedHeaps(s.position)
	}
	if err != nil {
		return nil, err
	}
	if err := s.setRanges(coordinates); err != nil {
		return nil, err
	}
	return coordinates, nil
}

// numberedHeaps makes x1, x2, …. A game that is only solved, and not tabulated, needs none.
func numberedHeaps(count int) ([]grundy.Coordinate, error) {
	if count < 0 || count > maxHeaps {
		return nil, fmt.Errorf("a table has from 1 to %d heaps", maxHeaps)
	}
	var heaps []grundy.Coordinate
	for i := range count {
		heaps = append(heaps, grundy.Coordinate{Name: fmt.Sprint("x", i+1)})
	}
	return heaps, nil
}

func namedHeaps(position starlark.Value) ([]grundy.Coordinate, error) {
	var heaps []grundy.Coordinate
	names, ok := position.(starlark.Iterable)
	if ok && starlark.Len(names) <= maxHeaps {
		for item := range starlark.Elements(names) {
			name, _ := starlark.AsString(item) // empty if it is no string
			if name == "" || name != syntax.Printable(name) || indexOf(heaps, name) >= 0 {
				return nil, fmt.Errorf("position: %.40s cannot name a coordinate: give each a string of its own", item)
			}
			heaps = append(heaps, grundy.Coordinate{Name: name})
		}
	}
	if len(heaps) == 0 {
		return nil, fmt.Errorf(`position must list from 1 to %d names, such as ["a", "b"]`, maxHeaps)
	}
	return heaps, nil
}

func (s *settings) setRanges(coordinates []grundy.Coordinate) error {
	if s.ranges == nil {
		return nil
	}
	ranges, ok := s.ranges.(*starlark.Dict)
	if !ok {
		return errors.New(`ranges must be a dict, such as {"m": (1, 12)}`)
	}
	for key, value := range ranges.Entries() {
		name, _ := starlark.AsString(key) // empty if it is no string
		index := indexOf(coordinates, name)
		// A game of any length may give a range to a heap that this table lacks.
		if index < 0 && !s.anyLength() {
			return fmt.Errorf("ranges: %.40s is not one of the names in position", key)
		}
		ends, err := appendNumbers(nil, value)
		if err != nil || len(ends) != 2 || ends[0] < 0 || ends[1] < ends[0] {
			return fmt.Errorf("ranges: %.40s needs its least and its largest value, such as (1, 12)", key)
		}
		if index >= 0 {
			coordinates[index].Range = &grundy.Range{Name: name, Min: ends[0], Max: ends[1]}
		}
	}
	return nil
}

func indexOf(coordinates []grundy.Coordinate, name string) int {
	return slices.IndexFunc(coordinates, func(c grundy.Coordinate) bool { return c.Name == name })
}
