package layers

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/linear"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// longestPattern is the longest period of a guard that is evaluated once for a whole row.
const longestPattern = 1 << 12

// A Guard is a region along a row: an interval of columns, and tests within it.
type Guard struct {
	// It holds at most in the columns From up to but not including To.
	From, To int

	bounds []Linear // affine along the row
	// periodic has the tests that repeat after period columns, and others the rest.
	periodic, others []Linear
	period           int
	// pattern has the columns from 0 at which the periodic tests hold, if hasPattern.
	pattern    bitset.Set
	hasPattern bool
}

// Guard prepares a region that has no variables.
func (r *Row) Guard(region relation.Region) Guard {
	g := Guard{period: 1}
	var opaque []Linear
	for _, f := range region {
		test := r.Compile(f)
		period, drift, repeats := linear.Drift(r.layer.Layer, f, r.last)
		switch {
		case test.IsAffine() && r.layer.IsOpaque(f):
			opaque = append(opaque, test)
		case test.IsAffine():
			g.bounds = append(g.bounds, test)
		case repeats && drift == 0 && linear.LCM(int64(g.period), period) <= longestPattern:
			g.periodic = append(g.periodic, test)
			g.period = int(linear.LCM(int64(g.period), period))
		default:
			g.others = append(g.others, test)
		}
	}
	// The linear bounds come first, as they may be what keeps an opaque term from a fault.
	g.bounds = append(g.bounds, opaque...)
	return g
}

// Bind finds the interval within some columns of the present row, and reports whether it has any.
func (g *Guard) Bind(from, to int) bool {
	for i := 0; i < len(g.bounds) && from < to; i++ {
		bound := &g.bounds[i]
		bound.Bind()
		from, to = Clip(from, to, bound.Base, bound.Slope)
	}
	if from >= to {
		g.From = 0
		g.To = 0
		return false
	}
	g.From = from
	g.To = to
	g.hasPattern = false
	for i := range g.periodic {
		g.periodic[i].Bind()
	}
	for i := range g.others {
		g.others[i].Bind()
	}
	return true
}

// IsInterval reports whether the guard holds in all of its interval.
func (g *Guard) IsInterval() bool { return g.periodic == nil && g.others == nil }

// IsQuick reports whether Filter costs the same for any number of columns.
func (g *Guard) IsQuick() bool { return g.others == nil }

// Holds reports whether the guard holds in a column.
func (g *Guard) Holds(column int) bool {
	return column >= g.From && column < g.To && (g.IsInterval() || g.Passes(column))
}

// Passes is Holds for a column of the interval.
func (g *Guard) Passes(column int) bool { return pass(g.periodic, column) && pass(g.others, column) }

func pass(tests []Linear, column int) bool {
	for i := range tests {
		if tests[i].withTerms(column) < 0 {
			return false
		}
	}
	return true
}

// Filter keeps those of the columns 64·word + j, for the bits j of columns, at which the guard holds.
func (g *Guard) Filter(word int, columns uint64) uint64 {
	start := word << 6
	columns &= Between(g.From-start, g.To-start)
	if g.periodic != nil && columns != 0 {
		if !g.hasPattern {
			g.makePattern()
		}
		columns &= g.pattern.Window(start % g.period)
	}
	if g.others == nil {
		return columns
	}
	for rest := columns; rest != 0; rest &= rest - 1 {
		j := bits.TrailingZeros64(rest)
		if !pass(g.others, start+j) {
			columns &^= 1 << j
		}
	}
	return columns
}

func (g *Guard) makePattern() {
	length := g.period + 64
	if g.pattern == nil {
		g.pattern = bitset.New(length)
	}
	clear(g.pattern)
	for column := range g.period {
		if !pass(g.periodic, column) {
			continue
		}
		for again := column; again < length; again += g.period {
			g.pattern.Add(again)
		}
	}
	g.hasPattern = true
}

// Between has the bits from up to but not including to, either of which may lie beyond the word.
func Between(from, to int) uint64 {
	// A shift by 64 or more gives 0.
	return math.MaxUint64 << max(from, 0) &^ (math.MaxUint64 << max(to, 0))
}
