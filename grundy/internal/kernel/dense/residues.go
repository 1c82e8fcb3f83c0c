package dense

const (
	largestModulus = 64   // so that a set of classes is a word
	modulusSample  = 4096 // amounts by which a modulus is judged; enough to meet every class in use
	clearGain      = 0.01 // the share that a larger modulus must avoid beyond a smaller one
	// A class with no more amounts than this counts as avoided. They become
	// exceptions, which every heap has to try.
	fewAmounts = 8
)

// residues is a modulus under which a set all but avoids some classes.
type residues struct {
	modulus int
	// sources[r] has bit c set if the set does not avoid r-c.
	sources    []uint64
	exceptions []int64                   // the amounts in avoided classes
	reduced    [2 * largestModulus]uint8 // each number's residue, to spare a division
}

// findResidues describes the amounts under the best modulus. Any choice is
// exact; a good one is fast.
func findResidues(amounts []int64) residues {
	modulus := bestModulus(amounts)
	found := residues{modulus: modulus, sources: make([]uint64, modulus)}
	for i := range found.reduced {
		found.reduced[i] = uint8(i % modulus)
	}
	counts := make([]int, modulus)
	for _, amount := range amounts {
		counts[amount%int64(modulus)]++
	}
	for _, amount := range amounts {
		if counts[amount%int64(modulus)] <= fewAmounts {
			found.exceptions = append(found.exceptions, amount)
		}
	}
	for r := range modulus {
		for class, count := range counts {
			if count > fewAmounts {
				found.sources[r] |= 1 << ((r - class + modulus) % modulus)
			}
		}
	}
	return found
}

// bestModulus is the least that avoids the largest share of classes. It judges
// by the later amounts, as the exceptions are mostly small.
func bestModulus(amounts []int64) int {
	sample := amounts[len(amounts)/2:]
	sample = sample[:min(len(sample), modulusSample)]
	best := 1
	bestShare := 0.0
	for modulus := 2; modulus <= largestModulus; modulus++ {
		used := make(map[int64]bool, modulus)
		for _, amount := range sample {
			used[amount%int64(modulus)] = true
		}
		share := 1 - float64(len(used))/float64(modulus)
		if share > bestShare+clearGain {
			best = modulus
			bestShare = share
		}
	}
	return best
}
