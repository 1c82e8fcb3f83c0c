package dense

// residues is a modulus under which a set all but avoids some classes.
type residues struct {
	modulus int
	// sources[r] has bit c set if the set does not avoid r-c.
	sources    []uint64
	exceptions []int64    // the amounts in avoided classes
	reduced    [128]uint8 // each number's residue
}

// findResidues picks, among the moduli that fit a word, the least that avoids
// the largest share of classes. Any choice is exact; a good one is fast.
func findResidues(amounts []int64) residues {
	tail := amounts[len(amounts)/2:]
	tail = tail[:min(len(tail), 4096)]
	best, bestShare := 1, 0.0
	for modulus := 2; modulus <= 64; modulus++ {
		used := make(map[int64]bool, modulus)
		for _, amount := range tail {
			used[amount%int64(modulus)] = true
		}
		if share := 1 - float64(len(used))/float64(modulus); share > bestShare+0.01 {
			best, bestShare = modulus, share
		}
	}
	const few = 8
	counts := make([]int, best)
	for _, amount := range amounts {
		counts[amount%int64(best)]++
	}
	found := residues{modulus: best, sources: make([]uint64, best)}
	for _, amount := range amounts {
		if counts[amount%int64(best)] <= few {
			found.exceptions = append(found.exceptions, amount)
		}
	}
	for i := range found.reduced {
		found.reduced[i] = uint8(i % best)
	}
	for r := range best {
		for class, count := range counts {
			if count > few {
				found.sources[r] |= 1 << ((r - class + best) % best)
			}
		}
	}
	return found
}
