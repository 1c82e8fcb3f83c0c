package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
)

const (
	// mostValuesListed keeps a list of values to about a line.
	mostValuesListed = 6
	// leastTerms is the fewest that a search of the OEIS can do anything with.
	leastTerms = 6
	// termsToLookUp is enough to single out a sequence in the OEIS.
	termsToLookUp = 30
)

// facts states what needs no law: the largest value, where each first occurs
// and how often, the density and gaps of the losses, and terms to look up.
func (a *Analysis) facts() ([]Finding, error) {
	t := a.Table
	c := census{free: t.Box.Free(), values: map[int64]*occurrences{}, of: law.Subject{Value: a.Value}}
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
	}
	wantsValues := a.Value == 0 && !isPlain(a.Grundy)
	wantsLosses := !isPlain(cmp.Or(a.HasValue, a.Losing))
	if terms := c.termsText(t.Box, wantsValues, wantsLosses); terms != "" {
		found = append(found, Finding{Kind: "terms", Text: terms})
	}
	for i := range found {
		found[i].Basis = grundy.Computed
		found[i].CheckedTo = reach(t.Box)
	}
	return found, nil
}

// isPlain reports whether there is a law that leaves nothing to look up.
func isPlain(found *Finding) bool {
	const longest = 24 // a longer one is no quicker to recognise than its terms
	plainKinds := []law.Kind{law.KindPeriod, law.KindFinite, law.KindFormula}
	return found != nil && slices.Contains(plainKinds, found.typed.Kind()) && found.typed.Length() <= longest
}

// A census gathers the facts in one pass over a table.
type census struct {
	// of says which value counts as a loss.
	of                law.Subject
	free              []int
	values            map[int64]*occurrences
	positions, losses int64
	// These are in terms of the last free coordinate.
	lastLoss, widestGap, widestGapEnd int64
	firstValues, firstLosses          []int64
	// lastRow is the first free coordinate of the last of those losses, and sharesRow says that two had the same.
	lastRow   int64
	sharesRow bool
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
	if value == c.of.Value {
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
		c.sharesRow = c.sharesRow || len(c.firstLosses) > leastTerms && first == c.lastRow
		c.lastRow = first
		c.firstLosses = append(c.firstLosses, last)
	}
}

func (c *census) densityText() string {
	density := float64(c.losses) / float64(c.positions)
	text := fmt.Sprintf("The %s are %d of %d, a density of %.3g.", c.of.Members(), c.losses, c.positions, density)
	if len(c.free) == 1 && c.widestGap > 0 {
		text += fmt.Sprintf(" The widest gap is %d, from %d to %d, and the last is at %d.",
			c.widestGap, c.widestGapEnd-c.widestGap, c.widestGapEnd, c.lastLoss)
	}
	return text
}

// termsText offers the wanted sequences that a search could tell from others. It may be empty.
func (c *census) termsText(box grundy.Box, wantsValues, wantsLosses bool) string {
	var offers []string
	if wantsValues && len(c.free) == 1 && isTelling(c.firstValues) {
		offers = append(offers, "the values are "+law.ListText(c.firstValues, termsToLookUp))
	}
	losses := law.ListText(c.firstLosses, termsToLookUp)
	switch {
	case !wantsLosses || !isTelling(c.firstLosses):
	case len(c.free) == 1:
		offers = append(offers, fmt.Sprintf("the %s are %s", c.of.Members(), losses))
	case len(c.free) == 2 && !c.sharesRow:
		first, last := box[c.free[0]].Name, box[c.free[1]].Name
		offers = append(offers, fmt.Sprintf("the %s with %s ≤ %s have %[3]s = %s", c.of.Members(), first, last, losses))
	}
	if offers == nil {
		return ""
	}
	return "To look up in the OEIS: " + strings.Join(offers, "; ") + "."
}

// isTelling reports whether there are enough terms, and they do not just step evenly.
func isTelling(terms []int64) bool {
	for i := 2; i < len(terms) && len(terms) >= leastTerms; i++ {
		if terms[i]-terms[i-1] != terms[1]-terms[0] {
			return true
		}
	}
	return false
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
