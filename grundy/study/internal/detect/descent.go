package detect

import (
	"encoding/binary"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/shortest"
)

// leastNewValues is the fewest that make a recurrence on them worth a search.
const leastNewValues = 6

// proposeDescent proposes that a value comes again a distance later, for which there is a formula. So
// there is for the heaps with a new value, and for that value.
func proposeDescent(s *Sample, b *budget) ([]law.Law, error) {
	whole := s.problem(b)
	steps, values, isNew := recurrences(whole.Points)
	if len(values) < leastNewValues || len(steps) < len(values)/2 {
		return nil, nil
	}
	find := func(points []shortest.Point, outcomes bool, more ...shortest.Leaf) (formula.Func, error) {
		problem := shortest.Problem{Points: points, Outcomes: outcomes, Quick: true, Spend: b.forSearch().spend}
		problem.Leaves = slices.Concat(whole.Leaves, more)
		found, err := shortest.Find(problem)
		if len(found) == 0 {
			return nil, err
		}
		return found[len(found)-1].Cases, err
	}
	step, err := find(steps, false)
	if len(step) != 1 {
		return nil, err
	}
	value, err := find(values, false)
	if len(value) != 1 {
		return nil, err
	}
	// A new value often comes just where the step grows.
	before := []*formula.Expr{plus(argument(0), -1)}
	for c := 1; c < len(s.Sizes); c++ {
		before = append(before, argument(c))
	}
	growth := apply("-", step[0].Then, law.Called(step, before...))
	test, err := find(isNew, true, shortest.Leaf{Expr: growth, Cost: law.Nodes(step)})
	if len(test) != 2 || test[0].Then.Value != 0 {
		return nil, err
	}
	start := whole.Points[0].Entry
	return []law.Law{law.Descent{
		Coordinates: len(s.Sizes), IsNew: test[0].If, Value: value[0].Then, Step: step[0].Then, Start: start,
	}}, nil
}

// recurrences sorts the points with a heap above 0. Steps has how far back each value last occurred in its
// game, and values those that never did. IsNew has them all, with the entry 0 for the latter.
func recurrences(points []shortest.Point) (steps, values, isNew []shortest.Point) {
	type occurrence struct {
		parameters string
		value      int64
	}
	latest := map[occurrence]int64{}
	for _, p := range points {
		heap := p.Args[0]
		key := occurrence{parameters: parametersKey(p.Args[1:]), value: p.Entry}
		earlier, hasOccurred := latest[key]
		latest[key] = heap
		switch {
		case heap == 0:
		case hasOccurred:
			steps = append(steps, shortest.Point{Args: p.Args, Entry: heap - earlier})
			isNew = append(isNew, shortest.Point{Args: p.Args, Entry: 1})
		default:
			values = append(values, p)
			isNew = append(isNew, shortest.Point{Args: p.Args})
		}
	}
	return steps, values, isNew
}

func parametersKey(parameters []int64) string {
	var key []byte
	for _, x := range parameters {
		key = binary.AppendVarint(key, x)
	}
	return string(key)
}
