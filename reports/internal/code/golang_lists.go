package code

// goLists has the helpers for lists.
func goLists() map[string]helper {
	return map[string]helper{
		"sorted":    {source: goSorted, imports: goSlices},
		"reversed":  {source: goReversed, imports: goSlices},
		"nonzero":   {source: goNonzero, imports: goSlices},
		"gaps":      {source: goGaps},
		"alternate": {source: goAlternate},
		"each":      {source: goEach},
		"size":      {source: goSize},
		"sum":       {source: goSum},
		"nimsum":    {source: goNimsum},
		"least":     {source: goLeast, needs: []string{"item", "sorted"}},
		"largest":   {source: goLargest, needs: []string{"item", "sorted"}},
		"item":      {source: goItem},
		"count":     {source: goCount},
		"unpaired":  {source: goUnpaired},
		"columns":   {source: goColumns},
	}
}

const goSorted = `func law_sorted(xs []int64) []int64 { return slices.Sorted(slices.Values(xs)) }
`

const goReversed = `func law_reversed(xs []int64) []int64 {
	xs = slices.Clone(xs)
	slices.Reverse(xs)
	return xs
}
`

const goNonzero = `func law_nonzero(xs []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(xs), func(x int64) bool { return x == 0 })
}
`

const goGaps = `func law_gaps(xs []int64) (gaps []int64) {
	var before int64
	for _, x := range xs {
		gaps = append(gaps, x-before)
		before = x
	}
	return gaps
}
`

const goAlternate = `func law_alternate(xs []int64, start int) (kept []int64) {
	for i := start; i < len(xs); i += 2 {
		kept = append(kept, xs[i])
	}
	return kept
}
`

const goEach = `func law_each(xs []int64, image func(member, place int64) int64) (images []int64) {
	for i, x := range xs {
		images = append(images, image(x, int64(i+1)))
	}
	return images
}
`

const goSize = `func law_size(xs []int64) int64 { return int64(len(xs)) }
`

const goSum = `func law_sum(xs []int64) (total int64) {
	for _, x := range xs {
		total += x
	}
	return total
}
`

const goNimsum = `func law_nimsum(xs []int64) (total int64) {
	for _, x := range xs {
		total ^= x
	}
	return total
}
`

const goLeast = `func law_least(xs []int64) int64 { return law_item(law_sorted(xs), 0) }
`

const goLargest = `func law_largest(xs []int64) int64 { return law_item(law_sorted(xs), len(xs)-1) }
`

const goItem = `func law_item(xs []int64, i int) int64 {
	if i < 0 || i >= len(xs) {
		return 0
	}
	return xs[i]
}
`

const goCount = `func law_count(xs []int64, wanted int64) (n int64) {
	for _, x := range xs {
		if x == wanted {
			n++
		}
	}
	return n
}
`

const goUnpaired = `func law_unpaired(xs []int64) (n int64) {
	odd := map[int64]int64{}
	for _, x := range xs {
		odd[x] ^= 1
		n += 2*odd[x] - 1
	}
	return n
}
`

const goColumns = `// It has a 1 in each binary column where m does not divide the number of ones.
func law_columns(xs []int64, m int64) (uneven int64) {
	for column := range 63 {
		var ones int64
		for _, x := range xs {
			ones += x >> column & 1
		}
		uneven |= min(ones%m, 1) << column
	}
	return uneven
}
`
