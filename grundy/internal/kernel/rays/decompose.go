package rays

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape"
)

const (
	// shortestRay is the least number of new vectors for which a ray, with its
	// sets for each line, is better than jumps.
	shortestRay = 4
	// mostDirections bounds the steps that are tried for each ray, to keep that quick.
	mostDirections = 255
)

// Decompose describes a set of vectors as rays and jumps that give the same
// moves to all positions below size. It fails if a vector has a negative
// entry or is zero, or if more than limit moves are needed.
//
// It is greedy: from the least vector that is left, it takes the ray that covers
// the most new ones.
func Decompose(vectors [][]int64, size []int, limit int) (s shape.Rays, ok bool) {
	for _, v := range vectors {
		if slices.Min(v) < 0 || slices.Max(v) == 0 {
			return s, false
		}
	}
	c := newCover(vectors, size)
	steps := directions(len(size))
	for _, v := range c.vectors {
		if c.covered[c.index(v)] {
			continue
		}
		if len(s.Rays)+len(s.Jumps) == limit {
			return s, false
		}
		step := c.bestStep(v, steps)
		if step == nil {
			s.Jumps = append(s.Jumps, v)
			continue
		}
		c.addRay(v, step)
		s.Rays = append(s.Rays, shape.Ray{First: v, Step: step})
	}
	return s, true
}

// A cover notes which vectors of a set lie on the rays that are chosen so far.
type cover struct {
	grid
	vectors [][]int64      // those that the grid holds, once each and in order
	covered map[int64]bool // has a key for the index of each
}

func newCover(vectors [][]int64, size []int) *cover {
	c := &cover{grid: newGrid(size), covered: make(map[int64]bool, len(vectors))}
	for _, v := range vectors {
		_, again := c.covered[c.index(v)]
		if c.holds(v) && !again {
			c.covered[c.index(v)] = false
			c.vectors = append(c.vectors, v)
		}
	}
	slices.SortFunc(c.vectors, slices.Compare)
	return c
}

func (c *cover) index(v []int64) (i int64) {
	for axis, x := range v {
		i = i*int64(c.size[axis]) + x
	}
	return i
}

// bestStep is the step whose ray from first gains the most, or nil if none gains enough.
func (c *cover) bestStep(first []int64, steps [][]int64) (best []int64) {
	most := shortestRay - 1
	for _, step := range steps {
		gain := c.gain(first, step)
		if gain > most {
			best = step
			most = gain
		}
	}
	return best
}

// gain counts the new vectors on a ray, or is 0 if the ray leaves the set.
func (c *cover) gain(first, step []int64) (fresh int) {
	for v := slices.Clone(first); c.holds(v); addTo(v, step) {
		covered, member := c.covered[c.index(v)]
		if !member {
			return 0
		}
		if !covered {
			fresh++
		}
	}
	return fresh
}

func (c *cover) addRay(first, step []int64) {
	for v := slices.Clone(first); c.holds(v); addTo(v, step) {
		c.covered[c.index(v)] = true
	}
}

// directions lists the short steps that are worth trying.
func directions(heaps int) (steps [][]int64) {
	// The steps are the numbers from 1 on, with a digit for each heap.
	base := longestEntry(heaps) + 1
	count := 1
	for range heaps {
		count *= base
	}
	for number := 1; number < count && number <= mostDirections; number++ {
		step := make([]int64, heaps)
		rest := number
		for c := range step {
			step[c] = int64(rest % base)
			rest /= base
		}
		steps = append(steps, step)
	}
	return steps
}

// longestEntry is the most that a step may take from one heap. It leaves about
// 64 directions for up to three heaps.
func longestEntry(heaps int) int {
	switch heaps {
	case 1:
		return 64
	case 2:
		return 6
	case 3:
		return 3
	}
	return 1
}
