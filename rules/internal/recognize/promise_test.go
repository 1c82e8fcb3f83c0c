package recognize_test

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

// promisedOptions lists the options of p as the documentation of package shape describes them.
func promisedOptions(s shape.Shape, p grundy.Position) (ruletest.Options, error) {
	options := ruletest.Options{}
	switch s := s.(type) {
	case shape.TakeAndBreak:
		listBreaks(s, p[0], options)
		return options, nil
	case shape.LastTake:
		return options, listLastTakes(s, p, options)
	}
	vectors, err := promisedVectors(s, p)
	for _, vector := range vectors {
		option := slices.Clone(p)
		for c, amount := range vector {
			option[c] -= amount
		}
		options.To(option)
	}
	return options, err
}

func promisedVectors(s shape.Shape, p grundy.Position) ([][]int64, error) {
	switch s := s.(type) {
	case shape.Amounts:
		return slices.Collect(slices.Chunk([]int64(s), 1)), nil
	case shape.Endless:
		amounts, err := s.UpTo(p[0])
		return slices.Collect(slices.Chunk(amounts, 1)), err
	case shape.Interval:
		return amountsBetween(s.Least, cmp.Or(s.Most, p[0])), nil
	case shape.HeapRange:
		lo, hi, err := s.Heaps(p[0])
		return amountsBetween(p[0]-hi, p[0]-lo), err
	case shape.Vectors:
		return s.Within(p)
	case shape.Rays:
		vectors := slices.Clone(s.Jumps)
		for _, ray := range s.Rays {
			for i := range slices.Max(p) + 1 {
				vector := slices.Clone(ray.First)
				for c := range vector {
					vector[c] += i * ray.Step[c]
				}
				vectors = append(vectors, vector)
			}
		}
		return vectors, nil
	}
	return nil, fmt.Errorf("the test does not know the shape %T", s)
}

func amountsBetween(least, most int64) [][]int64 {
	var vectors [][]int64
	for amount := least; amount <= most; amount++ {
		vectors = append(vectors, []int64{amount})
	}
	return vectors
}

func listLastTakes(s shape.LastTake, p grundy.Position, options ruletest.Options) error {
	most, err := s.Opening(p[0])
	if p[1] > 0 {
		most, err = s.Limit(p[1])
	}
	for amount := int64(1); amount <= min(most, p[0]); amount++ {
		option := grundy.Position{p[0] - amount, amount, 0}
		options.To(option[:len(p)])
	}
	return err
}

// listBreaks tries every three heaps, of which any may be empty.
func listBreaks(code shape.TakeAndBreak, heap int64, options ruletest.Options) {
	for a := range heap + 1 {
		for b := range min(a, heap-a) + 1 {
			for c := range min(b, heap-a-b) + 1 {
				heaps := min(a, 1) + min(b, 1) + min(c, 1)
				allowed := ir.Digit(code, heap-a-b-c)>>heaps&1 == 1
				forbidden := code.Unequal && heaps == 2 && a == b
				if allowed && !forbidden {
					options.Split(grundy.Position{a}, grundy.Position{b}, grundy.Position{c})
				}
			}
		}
	}
}
