package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
)

// facts states what needs no law: the largest value, where each first occurs
// and how often, the density and gaps of the losses, and terms to look up.
func facts(t *grundy.Table) ([]Finding, error) {
	type value struct {
		first string
		count int64
	}
	values, free := map[int64]*value{}, t.Box.Free()
	var all, losses, previous, gap, gapEnd int64
	var terms, losing []int64
	err := t.Each(func(p grundy.Position, entry int64) bool {
		if values[entry] == nil {
			values[entry] = &value{}
		}
		if v := values[entry]; v.count == 0 {
			v.first = p.String()
		}
		if values[entry].count, all = values[entry].count+1, all+1; len(terms) < 30 {
			terms = append(terms, entry)
		}
		if n := p[free[len(free)-1]]; entry == 0 {
			if losses++; losses > 1 && n-previous > gap {
				gap, gapEnd = n-previous, n
			}
			if previous = n; len(losing) < 30 && (len(free) == 1 || p[free[0]] <= n) {
				losing = append(losing, n)
			}
		}
		return true
	})
	if err != nil || all == 0 {
		return nil, err
	}
	order := slices.Sorted(maps.Keys(values))
	var firsts, counts []string
	for _, v := range order[:min(len(order), 12)] {
		firsts, counts = append(firsts, fmt.Sprintf("%d at %s", v, values[v].first)), append(counts, fmt.Sprintf("%d (%d×)", v, values[v].count))
	}
	if len(order) > 12 {
		firsts, counts = append(firsts, "…"), append(counts, "…")
	}
	top := order[len(order)-1]
	density := fmt.Sprintf("The losing positions are %d of %d, a density of %.3g.", losses, all, float64(losses)/float64(all))
	lookUp := "Values to look up in the OEIS: " + listText(terms, 30) + ". Losing positions: " + listText(losing, 30) + "."
	if len(free) > 1 {
		lookUp = "To look up in the OEIS, the last coordinate of the losing positions in which it is no less than the first: " + listText(losing, 30) + "."
	} else if gap > 0 {
		density += fmt.Sprintf(" The widest gap is %d, from %d to %d, and the last loss is at %d.", gap, gapEnd-gap, gapEnd, previous)
	}
	found := []Finding{
		{Kind: "largest", Text: fmt.Sprintf("The largest value is %d, first at %s.", top, values[top].first)},
		{Kind: "first", Text: "Each value first occurs: " + strings.Join(firsts, ", ") + "."},
		{Kind: "counts", Text: "How often each occurs: " + strings.Join(counts, ", ") + "."},
		{Kind: "density", Text: density},
		{Kind: "terms", Text: lookUp},
	}
	for i := range found {
		found[i].Basis, found[i].CheckedTo = grundy.Computed, reach(t.Box)
	}
	return found, nil
}

// reach is how far all the free coordinates of a box go.
func reach(box grundy.Box) (least int64) {
	for i, c := range box.Free() {
		if i == 0 || box[c].Max < least {
			least = box[c].Max
		}
	}
	return least
}
