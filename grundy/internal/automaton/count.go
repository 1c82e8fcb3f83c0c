package automaton

import "math/big"

// spareDigits lets a track without bounds have numbers far beyond an int64.
const spareDigits = 48

// A Total is the number of some tuples, and the sum of their last numbers.
type Total struct{ Count, Sum *big.Int }

// A prefix is a state, with the tracks whose digits so far are those of their bounds.
type prefix struct {
	state           int32
	atLeast, atMost uint32
}

// Count adds up the accepted tuples that lie between two. A track beyond those has no bounds.
// Greedy words of one length compare as their numbers do, so it need only know of each
// prefix whether it is still that of a bound.
func (a *Algebra) Count(d *DFA, least, most []int64) Total {
	length := len(a.Weights)
	if len(d.Tracks) > len(most) {
		length += spareDigits
	}
	write := func(numbers []int64) (words [][]uint8) {
		for i, x := range numbers {
			words = append(words, make([]uint8, length))
			a.Write(words[i], x)
		}
		return words
	}
	lower, upper := write(least), write(most)
	weights := a.BigWeights(length)
	all := uint32(1)<<len(most) - 1
	totals := map[prefix]Total{{atLeast: all, atMost: all}: {Count: big.NewInt(1), Sum: new(big.Int)}}
	for place := range length {
		const stepsPerLetter = 8
		if !a.charge(stepsPerLetter*len(totals)*d.Letters, 0) {
			break
		}
		longer := map[prefix]Total{}
		for from, total := range totals {
			for letter := range d.Letters {
				to, ok := a.extend(d, from, letter, lower, upper, place)
				if !ok {
					continue
				}
				if longer[to].Count == nil {
					longer[to] = Total{Count: new(big.Int), Sum: new(big.Int)}
				}
				added := big.NewInt(int64(a.Digit(letter, len(d.Tracks)-1)))
				added.Mul(added, weights[length-1-place]).Mul(added, total.Count)
				longer[to].add(Total{Count: total.Count, Sum: added.Add(added, total.Sum)})
			}
		}
		totals = longer
	}
	accepted := Total{Count: new(big.Int), Sum: new(big.Int)}
	for end, total := range totals {
		if d.Accept[end.state] {
			accepted.add(total)
		}
	}
	return accepted
}

func (t Total) add(other Total) {
	t.Count.Add(t.Count, other.Count)
	t.Sum.Add(t.Sum, other.Sum)
}

// extend reports false if a letter at a place leads to Dead, or past a bound.
func (a *Algebra) extend(d *DFA, from prefix, letter int, lower, upper [][]uint8, place int) (prefix, bool) {
	to := from
	to.state = d.Step(from.state, letter)
	for i := 0; i < len(upper) && to.state != Dead; i++ {
		digit := uint8(letter % a.Radix())
		letter /= a.Radix()
		track := uint32(1) << i
		if from.atLeast&track != 0 && digit < lower[i][place] || from.atMost&track != 0 && digit > upper[i][place] {
			return to, false
		}
		if digit != lower[i][place] {
			to.atLeast &^= track
		}
		if digit != upper[i][place] {
			to.atMost &^= track
		}
	}
	return to, to.state != Dead
}
