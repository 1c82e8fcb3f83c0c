package lines

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/internal/integer"
)

// A window is the cells from far to near, a stride apart.
type window struct{ far, near int }

// A sloped is a form along a row that also grows with the variable across.
type sloped struct {
	layers.Linear
	across int64
}

func (s *sloped) at(column int, i int64) int64 { return s.At(column) + s.across*i }

// A span finds the values that a variable may have.
type span struct{ lower, upper []bound }

// A bound says that form + divisor·variable, or else form − divisor·variable, is at least 0.
type bound struct {
	form    sloped
	divisor int64
}

func (s *span) bind() {
	for i := range s.lower {
		s.lower[i].form.Bind()
	}
	for i := range s.upper {
		s.upper[i].form.Bind()
	}
}

func (s *span) at(column int, i int64) (least, most int64) {
	least = math.MinInt64
	most = math.MaxInt64
	for b := range s.lower {
		least = max(least, -integer.FloorDivide(s.lower[b].form.at(column, i), s.lower[b].divisor))
	}
	for b := range s.upper {
		most = min(most, integer.FloorDivide(s.upper[b].form.at(column, i), s.upper[b].divisor))
	}
	return least, most
}

func (s *span) isFlat() bool {
	isSteep := func(b bound) bool { return b.divisor != 1 || !b.form.IsAffine() }
	return !slices.ContainsFunc(s.lower, isSteep) && !slices.ContainsFunc(s.upper, isSteep)
}

// A finder finds the options of a move from the positions of a row.
type finder struct {
	*move
	guard         layers.Guard
	steps, shifts span // of j, and of the variable across
	// These are of the base.
	cell, key, pivot sloped
	stride           int // in cells
	// isFlat says that all of these are affine along a row, and need no division.
	isFlat bool
}

func newFinder(g grid, row *layers.Row, m *move) *finder {
	f := &finder{move: m, guard: row.Guard(m.guard)}
	f.steps = newSpan(row, m.bounds, m.along, m.across)
	f.shifts = newSpan(row, m.acrossBounds, m.across, noVariable)
	cellStrides := make([]int, len(g.strides))
	for c, stride := range g.strides {
		cellStrides[c] = stride * g.layers
	}
	withLayer := append(m.base[:len(m.base):len(m.base)], relation.Constant(int64(m.to)))
	f.cell = combine(row, withLayer, append(cellStrides, 1), m.across)
	if m.along != noVariable {
		f.stride = g.index(m.step) * g.layers
	}
	if m.pencil != nil {
		f.key = combine(row, m.base, m.pencil.weights, m.across)
		f.pivot = combine(row, m.base[m.pencil.pivot:], []int{1}, m.across)
	}
	f.isFlat = !f.isCone() && f.steps.isFlat() && f.cell.IsAffine()
	if m.pencil != nil {
		f.isFlat = f.isFlat && f.key.IsAffine() && f.pivot.IsAffine() && m.pencil.pivotStep == 1
	}
	return f
}

func combine(row *layers.Row, forms []relation.Form, weights []int, across int) sloped {
	s := sloped{Linear: row.Combine(forms, weights)}
	for i, weight := range weights {
		if across != noVariable {
			s.across += int64(weight) * forms[i].Coefficient(across)
		}
	}
	return s
}

func newSpan(row *layers.Row, bounds relation.Region, variable, across int) span {
	var s span
	for i, f := range bounds {
		form := combine(row, bounds[i:], []int{1}, across)
		if coefficient := f.Coefficient(variable); coefficient > 0 {
			s.lower = append(s.lower, bound{form: form, divisor: coefficient})
		} else {
			s.upper = append(s.upper, bound{form: form, divisor: -coefficient})
		}
	}
	return s
}

// bind starts on some columns of the present row, and reports whether the guard may hold in any.
func (f *finder) bind(from, to int) bool {
	if !f.guard.Bind(from, to) {
		return false
	}
	f.bindLine()
	f.bindWindow()
	return true
}

func (f *finder) bindLine() {
	if f.pencil != nil {
		f.key.Bind()
		f.pivot.Bind()
	}
}

func (f *finder) bindWindow() {
	f.steps.bind()
	f.shifts.bind()
	f.cell.Bind()
}

// window finds the options from a column at which the guard holds, for one value i of the variable across.
func (f *finder) window(column int, i int64) (w window, found bool) {
	if f.isFlat {
		return f.flatWindow(int64(column))
	}
	least, most := f.steps.at(column, i)
	return f.between(f.cell.at(column, i), least, most), least <= most
}

func (f *finder) flatWindow(column int64) (w window, found bool) {
	least := int64(math.MinInt64)
	for b := range f.steps.lower {
		form := &f.steps.lower[b].form
		least = max(least, -form.Base-form.Slope*column)
	}
	most := int64(math.MaxInt64)
	for b := range f.steps.upper {
		form := &f.steps.upper[b].form
		most = min(most, form.Base+form.Slope*column)
	}
	return f.between(f.cell.Base+f.cell.Slope*column, least, most), least <= most
}

func (f *finder) between(base, least, most int64) window {
	return window{far: int(base) - int(most)*f.stride, near: int(base) - int(least)*f.stride}
}

// line is that of the options, if there are any.
func (f *finder) line(column int, i int64) int {
	if f.isFlat {
		pivot := int(f.pivot.Base) + int(f.pivot.Slope)*column
		return f.pencil.offset + int(f.key.Base) + int(f.key.Slope)*column - pivot*f.pencil.keyStep
	}
	return f.pencil.line(f.key.at(column, i), f.pivot.at(column, i))
}

// acrossAt gives the values of the variable across, or just 0 if there is none.
func (f *finder) acrossAt(column int) (least, most int64) {
	if !f.isCone() {
		return 0, 0
	}
	return f.shifts.at(column, 0)
}
