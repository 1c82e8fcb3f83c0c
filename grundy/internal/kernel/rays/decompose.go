package rays

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape"
)

// Decompose describes a set of vectors as rays and jumps that give the same
// moves to all positions below size. It fails if a vector has a negative
// entry, or if more than limit moves are needed.
func Decompose(vectors [][]int64, size []int, limit int) (s shape.Rays, ok bool) {
	g := newGrid(size)
	index := func(v []int64) (i int64) {
		for c, x := range v {
			i = i*int64(size[c]) + x
		}
		return i
	}
	covered := make(map[int64]bool, len(vectors)) // has a key for each vector
	var inside [][]int64
	for _, v := range vectors {
		if slices.Min(v) < 0 || slices.Max(v) == 0 {
			return s, false
		}
		if _, again := covered[index(v)]; g.holds(v) && !again {
			covered[index(v)] = false
			inside = append(inside, v)
		}
	}
	slices.SortFunc(inside, slices.Compare)
	// gain counts the new vectors on a ray, or is 0 if the ray leaves the set.
	gain := func(first, step []int64, cover bool) (fresh int) {
		for v := slices.Clone(first); g.holds(v); {
			old, member := covered[index(v)]
			if !member {
				return 0
			}
			if !old {
				fresh++
				covered[index(v)] = cover
			}
			for c := range v {
				v[c] += step[c]
			}
		}
		return fresh
	}
	steps := directions(len(size))
	for _, v := range inside {
		if covered[index(v)] {
			continue
		}
		if len(s.Rays)+len(s.Jumps) == limit {
			return s, false
		}
		var best []int64
		most := 3 // a shorter ray is no better than jumps
		for _, step := range steps {
			if fresh := gain(v, step, false); fresh > most {
				best, most = step, fresh
			}
		}
		if best == nil {
			s.Jumps = append(s.Jumps, v)
			continue
		}
		gain(v, best, true)
		s.Rays = append(s.Rays, shape.Ray{First: v, Step: best})
	}
	return s, true
}

// directions lists the short steps that are worth trying.
func directions(heaps int) (steps [][]int64) {
	base, count := 2, 1
	if heaps <= 3 {
		base = []int{65, 7, 4}[heaps-1]
	}
	for range heaps {
		count *= base
	}
	for code := 1; code < min(count, 256); code++ {
		step := make([]int64, heaps)
		for c, rest := 0, code; c < heaps; c, rest = c+1, rest/base {
			step[c] = int64(rest % base)
		}
		steps = append(steps, step)
	}
	return steps
}
