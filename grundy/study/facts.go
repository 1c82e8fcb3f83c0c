package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
)

const (
	// mostValuesListed keeps a list of values to about two lines.
	mostValuesListed = 12
	// termsToLookUp is enough to single out a sequence in the OEIS.
	termsToLookUp = 30
)

// facts states what needs no law: the largest value, where each first occurs
// and how often, the density and gaps of the losses, and terms to look up.
func facts(t *grundy.Table) ([]Finding, error) {
	c := census{free: t.Box.Free(), values: map[int64]*occurrences{}}
	if len(c.free) == 0 { // the effort allowed one position only
		c.free = []int{0}
	}
	if err := t.Each(c.add); err != nil || c.positions == 0 {
		return nil, err
	}
	values := slices.Sorted(maps.Keys(c.values))
	largest := values[len(values)-1]
	firsts := listValues(values, func(v int64) string { return fmt.Sprintf("%d at %s", v, c.values[v].first) })
	counts := listValues(values, func(v int64) string { return fmt.Sprintf("%d (%d×)", v, c.values[v].count) })
	found := []Finding{
		{Kind: "largest", Text: fmt.Sprintf("The largest value is %d, first at %s.", largest, c.values[largest].first)},
		{Kind: "first", Text: "Where each value first occurs: " + firsts + "."},
		{Kind: "counts", Text: "How often each value occurs: " + counts + "."},
		{Kind: "density", Text: c.densityText()},
		{Kind: "terms", Text: c.termsText(t.Box)},
	}
	for i := range found {
		found[i].Basis = grundy.Computed
		found[i].CheckedTo = reach(t.Box)
	}
	return found, nil
}

// A census gathers the facts in one pass over a table.
type census struct {
	free              []int
	values            map[int64]*occurrences
	positions, losses int64
	// These are in terms of the last free coordinate.
	lastLoss, widestGap, widestGapEnd int64
	firstValues, firstLosses          []int64
}

type occurrences struct {
	first string
	count int64
}

func (c *census) add(p grundy.Position, value int64) bool {
	seen := c.values[value]
	if seen == nil {
		seen = &occurrences{first: p.String()}
		c.values[value] = seen
	}
	seen.count++
	c.positions++
	if len(c.firstValues) < termsToLookUp {
		c.firstValues = append(c.firstValues, value)
	}
	if value == 0 {
		c.addLoss(p[c.free[0]], p[c.free[len(c.free)-1]])
	}
	return true
}

// addLoss takes the first and the last free coordinate of a losing position.
func (c *census) addLoss(first, last int64) {
	if c.losses > 0 && last-c.lastLoss > c.widestGap {
		c.widestGap = last - c.lastLoss
		c.widestGapEnd = last
	}
	c.losses++
	c.lastLoss = last
	if len(c.firstLosses) < termsToLookUp && first <= last {
		c.firstLosses = append(c.firstLosses, last)
	}
}

func (c *census) densityText() string {
	density := float64(c.losses) / float64(c.positions)
	text := fmt.Sprintf("The losing positions are %d of %d, a density of %.3g.", c.losses, c.positions, density)
	if len(c.free) == 1 && c.widestGap > 0 {
		text += fmt.Sprintf(" The widest gap is %d, from %d to %d, and the last loss is at %d.",
			c.widestGap, c.widestGapEnd-c.widestGap, c.widestGapEnd, c.lastLoss)
	}
	return text
}

func (c *census) termsText(box grundy.Box) string {
	losses := law.ListText(c.firstLosses, termsToLookUp)
	if len(c.free) > 1 {
		first, last := box[c.free[0]].Name, box[c.free[len(c.free)-1]].Name
		if losses == "" {
			return fmt.Sprintf("There are no terms to look up in the OEIS: no losing position has %s ≤ %s.", first, last)
		}
		return fmt.Sprintf("To look up in the OEIS: the losing positions with %s ≤ %s have %s = %s.",
			first, last, last, losses)
	}
	values := law.ListText(c.firstValues, termsToLookUp)
	return "Values to look up in the OEIS: " + values + ". Losing positions: " + losses + "."
}

// listValues says something of each of the smallest values.
func listValues(values []int64, describe func(value int64) string) string {
	var items []string
	for _, value := range values[:min(len(values), mostValuesListed)] {
		items = append(items, describe(value))
	}
	if len(values) > mostValuesListed {
		items = append(items, "…")
	}
	return strings.Join(items, ", ")
}
