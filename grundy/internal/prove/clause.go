package prove

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A clause gathers what some integers must meet, and becomes a formula on natural numbers.
type clause struct {
	*Theory
	layer *relation.Layer // for its terms
	// free has the unknowns that stay so, all natural. Fresh ones are numbered from next on.
	free []int
	next int

	region    relation.Region
	equations []relation.Form
	calls     []logic.Formula
	// naturals has the bound unknowns that are natural by their making.
	naturals []int
	defined  []int // the terms
	// keepsVariables spares those of a move from being solved for.
	keepsVariables bool
}

// newClause is for the terms of a layer or a function. Its free unknowns are coordinates, or from firstTrack on.
func (t *Theory) newClause(terms []relation.Term, free ...int) *clause {
	return &clause{Theory: t, layer: &relation.Layer{Terms: terms}, free: free, next: firstFresh}
}

func (c *clause) fresh() int {
	c.next++
	c.naturals = append(c.naturals, c.next-1)
	return c.next - 1
}

// demand adds that some forms are at least 0.
func (c *clause) demand(forms ...relation.Form) {
	c.region = c.region.And(forms...)
	c.define(forms...)
}

// equate adds that two forms are equal.
func (c *clause) equate(f, g relation.Form) {
	c.equations = append(c.equations, f.Minus(g))
	c.define(f, g)
}

// track is a variable that equals a form, which must therefore not be negative.
func (c *clause) track(f relation.Form) int {
	for u := range f.Unknowns() {
		if f.Equal(relation.Unknown(u)) {
			c.define(f)
			c.naturals = append(c.naturals, u)
			return u
		}
	}
	track := c.fresh()
	c.equate(relation.Unknown(track), f)
	return track
}

func (c *clause) tracks(forms []relation.Form) (tracks []int) {
	for _, f := range forms {
		tracks = append(tracks, c.track(f))
	}
	return tracks
}

func (c *clause) call(formulas ...logic.Formula) { c.calls = append(c.calls, formulas...) }

// formula says that there are numbers that meet all this.
func (c *clause) formula() logic.Formula {
	for _, u := range c.unknowns() {
		if !slices.Contains(c.naturals, u) {
			c.makeNatural(u)
		}
	}
	parts := slices.Clone(c.calls)
	for _, f := range c.equations {
		parts = append(parts, logic.Zero(f))
	}
	var plain relation.Region // what holds of natural numbers anyway
	for _, u := range slices.Concat(c.free, c.unknowns()) {
		plain = plain.And(relation.Unknown(u))
	}
	for _, f := range c.equations {
		plain = plain.And(f, f.Times(-1))
	}
	region := c.region.Given(plain)
	for i, f := range region {
		switch opposite := slices.IndexFunc(region, f.Times(-1).Equal); {
		case opposite < 0:
			parts = append(parts, logic.AtLeastZero(f))
		case opposite >= i:
			parts = append(parts, logic.Zero(f))
		}
	}
	return logic.Exists(c.unknowns(), parts...)
}

// unknowns lists those that are to be bound.
func (c *clause) unknowns() []int {
	unknowns := slices.Clone(c.naturals)
	for _, f := range slices.Concat(c.region, c.equations) {
		for u := range f.Unknowns() {
			unknowns = append(unknowns, u)
		}
	}
	slices.Sort(unknowns)
	return slices.DeleteFunc(slices.Compact(unknowns), func(u int) bool { return slices.Contains(c.free, u) })
}

// makeNatural solves for an integer, or else writes it by natural numbers.
func (c *clause) makeNatural(u int) {
	own := relation.Unknown(u)
	i := slices.IndexFunc(c.equations, func(f relation.Form) bool { return f.Coefficient(u) == 1 || f.Coefficient(u) == -1 })
	if i >= 0 && !c.keepsVariables {
		equation := c.equations[i]
		c.equations = slices.Delete(c.equations, i, i+1)
		c.substitute(u, equation.Without(u).Times(-equation.Coefficient(u)))
		return
	}
	facts := c.region
	for _, natural := range slices.Concat(c.free, c.naturals) {
		facts = facts.And(relation.Unknown(natural))
	}
	for _, f := range c.equations {
		facts = facts.And(f, f.Times(-1))
	}
	c.naturals = append(c.naturals, u)
	if depth, bounded := facts.Most(own.Times(-1)); bounded && depth < math.MaxInt32 {
		c.substitute(u, own.Shift(-max(depth, 0)))
	} else {
		c.substitute(u, own.Minus(relation.Unknown(c.fresh())))
	}
}

func (c *clause) substitute(u int, f relation.Form) {
	c.region = c.region.Substitute(u, f)
	c.equations = relation.Region(c.equations).Substitute(u, f)
}
