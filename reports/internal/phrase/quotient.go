package phrase

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy"
)

// BeforePretending leads to the table of the classes of the heaps.
const BeforePretending = "A sum loses if the product of the classes of its heaps is a losing one. Those are:"

// mostPretended is how many heaps of a pretending function are shown.
const mostPretended = 240

// Pretending lays out the classes of the heaps from 1 on in rows, with the first heap of each. With a period
// that is short enough, each row is one period, and the last is the one that repeats.
func Pretending(q *grundy.Quotient, mostAcross int) (rows [][]grundy.Word, across int) {
	const usualAcross = 10
	across = min(usualAcross, mostAcross)
	last := int(q.CheckedTo)
	if q.Period > 0 {
		if period := int(q.Period); period <= mostAcross {
			across = period * max(across/period, 1)
		}
		needed := int(q.Preperiod+q.Period) - 1
		last = min(last, (needed+across-1)/across*across)
	}
	return slices.Collect(slices.Chunk(q.Heaps[1:min(last, mostPretended)+1], across)), across
}

// QuotientSize says how many classes there are, and how many lose.
func QuotientSize(q *grundy.Quotient) string {
	if len(q.Losing) == 1 {
		return fmt.Sprintf("order %d, and 1 losing class", len(q.Classes))
	}
	return fmt.Sprintf("order %d, and %d losing classes", len(q.Classes), len(q.Losing))
}

// QuotientReach says for which heaps a quotient holds, and why.
func QuotientReach(q *grundy.Quotient) string {
	if q.Period > 0 {
		return fmt.Sprintf("The classes of the heaps have period %d from heap %d. That is proved by %s, "+
			"as the quotient was verified for every number of heaps up to %d.",
			q.Period, q.Preperiod, q.Theorem, q.CheckedTo)
	}
	return fmt.Sprintf("This quotient is partial. It was verified for every number of heaps up to %d, "+
		"and says nothing of larger ones, as no period is proved.", q.CheckedTo)
}
