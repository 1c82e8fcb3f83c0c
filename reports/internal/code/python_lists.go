package code

// pythonLists has the helpers for lists. They are Starlark too, but for their types.
func pythonLists() map[string]helper {
	return map[string]helper{
		"reversed":  {source: pythonReversed},
		"nonzero":   {source: pythonNonzero},
		"gaps":      {source: pythonGaps},
		"alternate": {source: pythonAlternate},
		"size":      {source: pythonSize},
		"sum":       {source: pythonSum},
		"nimsum":    {source: pythonNimsum},
		"least":     {source: pythonLeast},
		"largest":   {source: pythonLargest},
		"item":      {source: pythonItem},
		"count":     {source: pythonCount},
		"unpaired":  {source: pythonUnpaired},
		"columns":   {source: pythonColumns},
	}
}

const pythonReversed = `def law_reversed(xs: list) -> list:
    return xs[::-1]
`

const pythonNonzero = `def law_nonzero(xs: list) -> list:
    return [x for x in xs if x != 0]
`

const pythonGaps = `def law_gaps(xs: list) -> list:
    return [x - before for before, x in zip([0] + list(xs), xs)]
`

const pythonAlternate = `def law_alternate(xs: list, start: int) -> list:
    return xs[start::2]
`

const pythonSize = `def law_size(xs: list) -> int:
    return len(xs)
`

const pythonSum = `def law_sum(xs: list) -> int:
    total = 0
    for x in xs:
        total += x
    return total
`

const pythonNimsum = `def law_nimsum(xs: list) -> int:
    total = 0
    for x in xs:
        total ^= x
    return total
`

const pythonLeast = `def law_least(xs: list) -> int:
    return min(xs) if xs else 0
`

const pythonLargest = `def law_largest(xs: list) -> int:
    return max(xs) if xs else 0
`

const pythonItem = `def law_item(xs: list, i: int) -> int:
    return xs[i] if i < len(xs) else 0
`

const pythonCount = `def law_count(xs: list, wanted: int) -> int:
    return len([x for x in xs if x == wanted])
`

const pythonUnpaired = `def law_unpaired(xs: list) -> int:
    odd = {}
    for x in xs:
        odd[x] = not odd.get(x)
    return len([x for x in odd if odd[x]])
`

const pythonColumns = `# It has a 1 in each binary column where m does not divide the number of ones.
def law_columns(xs: list, m: int) -> int:
    uneven = 0
    for column in range(63):
        if len([x for x in xs if (x >> column) & 1]) % m != 0:
            uneven |= 1 << column
    return uneven
`
