package law

import (
	"strings"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/internal/integer"
)

// coneLength is what the edges are taken to cost, beyond an outcome for each region.
const coneLength = 4

// The first regions of every cone.
const (
	originRegion = iota
	firstIsZeroRegion
	secondIsZeroRegion
	steepestRegion
)

// Cone says that the outcome of two heaps depends on their ratio alone, and
// changes only at the axes and at a few edges.
//
// These cut the positions into regions, in this order: the origin; the rest of
// the axis on which the first heap is 0; the rest of the other axis; for each
// edge, what lies above it and then, if its slope is a fraction, the edge
// itself; and what lies below the last edge.
type Cone struct {
	// Edges are ratios of the second heap to the first, the largest first.
	Edges []Quadratic
	// Outcomes has one outcome for each region.
	Outcomes []int64
}

// Kind is KindCone.
func (c Cone) Kind() Kind { return KindCone }

// Length counts the edges and the outcomes.
func (c Cone) Length() int { return coneLength + len(c.Outcomes) }

// Fits reports whether Func stays within 64 bits up to formula.Reach.
func (c Cone) Fits() bool {
	for _, edge := range c.Edges {
		if !sideFits(float64(edge.W+integer.Abs(edge.U)), float64(integer.Abs(edge.V)), edge.D) {
			return false
		}
	}
	return true
}

// Regions gives the index of a position's region, with one case for each. It
// needs no Outcomes.
func (c Cone) Regions() formula.Func {
	x, y := argument(0), argument(1)
	zero := number(0)
	tests := []*formula.Expr{apply("==", apply("max", x, y), zero), apply("==", x, zero), apply("==", y, zero)}
	for _, edge := range c.Edges {
		side := apply("side", plusTimes(times(edge.W, y), -edge.U, x), times(edge.V, x), number(edge.D))
		tests = append(tests, apply("<", zero, side))
		if edge.V == 0 {
			tests = append(tests, apply("==", side, zero))
		}
	}
	var f formula.Func
	for region, test := range tests {
		f = append(f, formula.Case{If: test, Then: number(int64(region))})
	}
	return append(f, formula.Case{Then: number(int64(len(tests)))})
}

// Func is a function of two coordinates.
func (c Cone) Func() formula.Func {
	f := c.Regions()
	for region := range f {
		f[region].Then = number(c.Outcomes[region])
	}
	return f
}

// Sentence names the form.
func (c Cone) Sentence(of Subject) string {
	if !of.isWinOrLoss() {
		return "The " + of.Members() + " fill cones."
	}
	return "The losing positions fill cones: the outcome depends on the ratio alone."
}

// Symbols lists the losing regions, and joins those that touch.
func (c Cone) Symbols(of Subject) string {
	losing := c.axisTexts(of)
	ratio := of.Coordinates[1] + "/" + of.Coordinates[0]
	bounds := c.bounds()
	outcomes := c.Outcomes[steepestRegion:]
	for first := 0; first < len(outcomes); first++ {
		if outcomes[first] != 0 {
			continue
		}
		last := first
		for last+1 < len(outcomes) && outcomes[last+1] == 0 {
			last++
		}
		text := bounds[last].below + ratio + bounds[first].above
		if first == last && bounds[first].edge != "" {
			text = ratio + " = " + bounds[first].edge
		}
		losing = append(losing, text)
		first = last
	}
	return of.member() + " ⇔ " + strings.Join(losing, " or ")
}

// axisTexts lists the origin and the axes, as far as they lose.
func (c Cone) axisTexts(of Subject) []string {
	originLoses := c.Outcomes[originRegion] == 0
	var texts []string
	for i, region := range []int{firstIsZeroRegion, secondIsZeroRegion} {
		switch {
		case c.Outcomes[region] != 0:
		case originLoses:
			texts = append(texts, of.Coordinates[i]+" = 0")
		default:
			texts = append(texts, of.Coordinates[i]+" = 0 < "+of.Coordinates[1-i])
		}
	}
	if originLoses && texts == nil {
		return []string{"both are 0"}
	}
	return texts
}

// A ratioBounds has the texts that stand before and after the ratio in one region off the axes.
type ratioBounds struct {
	below, above string
	edge         string // if the region is one
}

func (c Cone) bounds() []ratioBounds {
	var all []ratioBounds
	above := ""
	for _, slope := range c.Edges {
		edge := slope.String()
		all = append(all, ratioBounds{below: edge + " < ", above: above})
		if slope.V == 0 {
			all = append(all, ratioBounds{below: edge + " ≤ ", above: " ≤ " + edge, edge: edge})
		}
		above = " < " + edge
	}
	return append(all, ratioBounds{below: "0 < ", above: above})
}
