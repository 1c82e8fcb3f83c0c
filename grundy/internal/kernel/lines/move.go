package lines

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
)

// noVariable stands where a move has none.
const noVariable = -1

// A move is a linear move in the form that the kernel needs. Its options are
// base − j·step, where j is the variable along, and step leads to later cells.
type move struct {
	relation.Move
	to int // the layer of its options

	// across is the further variable of a cone, on which base and the bounds depend.
	along, across int
	base          []relation.Form
	step          []int64
	// The guard has no variable. The others bound j, and the variable across.
	guard, bounds, acrossBounds relation.Region

	// first is set for a jump, a ray or a segment, whose base is the position less this vector.
	// A ray has all j from 0 to an end that depends on its line alone, and at least that one.
	first []int64
	// length is positive for a segment, which is a ray with at most so many options.
	length int64
	// pencil is nil if no two options lie on one line of the table.
	pencil *pencil
}

func (m *move) isJump() bool { return m.first != nil && m.along == noVariable }
func (m *move) isRay() bool  { return m.isRayOrSegment() && m.length == 0 }
func (m *move) isCone() bool { return m.across != noVariable }

func (m *move) isRayOrSegment() bool { return m.first != nil && m.along != noVariable }

// isDirect reports whether the number of a run's line is affine along a row, if its base is.
func (m *move) isDirect(g grid) bool { return m.pencil.pivotStep == 1 || m.pencil.pivot != g.last() }

// newMove needs a move with at most two variables.
func newMove(g grid, written relation.Move, to int) *move {
	written.Option = written.Option[:len(g.size)]
	written.Region = tidy(written.Region)
	m := &move{Move: written, to: to, along: noVariable, across: noVariable}
	variables := written.Variables()
	if len(variables) > 0 {
		m.orient(variables[len(variables)-1])
	}
	if len(variables) > 1 {
		m.across = variables[0]
	}
	if slices.ContainsFunc(m.step, isNotZero) && g.spans(m.step) {
		lines := newPencil(g, m.step)
		m.pencil = &lines
	}
	isRay := m.pencil != nil && !m.isCone() && m.startAtZero() && m.endsOnLine()
	m.sortForms()
	if isRay || m.along == noVariable {
		m.first = translation(m.base)
	}
	if m.isRayOrSegment() {
		m.guard = tidy(m.guard.And(m.bounds.Substitute(m.along, relation.Form{})...))
		if i := slices.IndexFunc(m.bounds, m.isLength); i >= 0 {
			m.length = max(m.bounds[i].Constant+1, 1)
		}
	}
	return m
}

// isLength reports whether a form says that j is at most a constant. A tidy region has one at most.
func (m *move) isLength(f relation.Form) bool {
	return f.Plus(1, relation.Unknown(m.along)).IsConstant()
}

// orient lets a variable count steps back along a line.
func (m *move) orient(variable int) {
	m.along = variable
	changes := func(f relation.Form) bool { return f.Coefficient(variable) != 0 }
	pivot := slices.IndexFunc(m.Option, changes)
	if pivot >= 0 && m.Option[pivot].Coefficient(variable) > 0 {
		m.Move = m.Substitute(variable, relation.Unknown(variable).Times(-1))
	}
	for _, f := range m.Option {
		m.step = append(m.step, -f.Coefficient(variable))
	}
}

// startAtZero shifts j to start at 0, if it has one lower bound and that is a whole form.
func (m *move) startAtZero() bool {
	lower := slices.DeleteFunc(slices.Clone(m.Region), func(f relation.Form) bool { return f.Coefficient(m.along) <= 0 })
	if len(lower) != 1 || lower[0].Coefficient(m.along) != 1 {
		return false
	}
	shifted := m.Substitute(m.along, relation.Unknown(m.along).Minus(lower[0].Without(m.along)))
	isWild := func(f relation.Form) bool { return !f.IsModest() }
	if slices.ContainsFunc(slices.Concat(shifted.Region, shifted.Option), isWild) {
		return false
	}
	m.Move = shifted
	return true
}

// endsOnLine reports whether each upper bound of j is a constant, or grows by 1 as the position takes a step.
func (m *move) endsOnLine() bool {
	for _, f := range m.Region {
		change := f.Coefficient(m.along)
		if change >= 0 || m.isLength(f) {
			continue
		}
		for c, step := range m.step {
			change += step * f.Coefficient(c)
		}
		if change != 0 || f.HasTerm() {
			return false
		}
	}
	return true
}

// sortForms sets apart the base, the guard and the bounds.
func (m *move) sortForms() {
	m.base = m.Option
	rest := m.Region
	if m.along != noVariable {
		m.base = relation.Region(m.Option).Substitute(m.along, relation.Form{})
		m.bounds, rest = partition(m.Region, m.along)
	}
	if m.isCone() {
		shadow := tidy(m.bounds.Eliminate(m.along).And(rest...))
		shadow = slices.DeleteFunc(shadow, func(f relation.Form) bool { return !f.IsModest() })
		m.acrossBounds, rest = partition(shadow, m.across)
	}
	m.guard = rest
}

func partition(region relation.Region, variable int) (with, without relation.Region) {
	for _, f := range region {
		if f.Coefficient(variable) != 0 {
			with = append(with, f)
		} else {
			without = append(without, f)
		}
	}
	return with, without
}

// translation is the position less an option, if that is the same everywhere.
func translation(option []relation.Form) []int64 {
	var vector []int64
	for c, f := range option {
		taken := relation.Unknown(c).Minus(f)
		if !taken.IsConstant() {
			return nil
		}
		vector = append(vector, taken.Constant)
	}
	return vector
}

// tidy is a region with no needless form.
func tidy(region relation.Region) relation.Region {
	region, possible := region.Tidy()
	if !possible {
		return relation.Region{relation.Constant(-1)}
	}
	return region
}
