package star

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
)

// maxLength is the most numbers in a position or a parameter. A range takes no
// memory in Starlark, and must not take all of it when it is copied.
const maxLength = 1 << 20

// appendNumbers appends an integer, or the integers of a tuple, list or the like.
func appendNumbers(numbers []int64, v starlark.Value) ([]int64, error) {
	var items starlark.Tuple
	switch v := v.(type) {
	case starlark.Tuple:
		items = v
	case starlark.Int:
		items = starlark.Tuple{v}
	default:
		iterable, ok := v.(starlark.Iterable)
		if !ok || starlark.Len(v) > maxLength {
			return nil, fmt.Errorf("expected a tuple of integers, found %s %.40s", v.Type(), v)
		}
		items = slices.Collect(starlark.Elements(iterable))
	}
	for _, item := range items {
		integer, ok := item.(starlark.Int)
		if !ok {
			return nil, fmt.Errorf("expected an integer, found %s %.40s", item.Type(), item)
		}
		number, fits := integer.Int64()
		if !fits {
			return nil, errors.New("overflow: a number is too large for 64 bits")
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}
