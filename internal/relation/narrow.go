package relation

import "slices"

// Narrow gives moves with the same options and fewer variables. Where two forms of
// the region leave few values to something, each value becomes a move, and a
// variable is solved for. So k % 3 != 0 is two runs, and |i − j| ≤ 1 is three.
//
// Few is at most forLast for a move's last variable, and forOthers before that. It
// reports false if there are more than most moves.
func (m Move) Narrow(forLast, forOthers int64, most int) ([]Move, bool) {
	var narrowed []Move
	waiting := []Move{m}
	for turns := 0; len(waiting) > 0; turns++ {
		if len(narrowed) > most || turns > MaxVariables*most {
			return nil, false
		}
		next := waiting[0]
		waiting = waiting[1:]
		region, possible := next.Region.Tidy()
		if !possible {
			continue
		}
		next.Region = region
		band, found := region.narrowestBand()
		values := forOthers
		if len(next.Variables()) == 1 {
			values = forLast
		}
		if !found || band.values > values {
			narrowed = append(narrowed, next)
			continue
		}
		for value := range band.values {
			waiting = append(waiting, next.Substitute(band.variable, band.solve(value)))
		}
	}
	return narrowed, len(narrowed) <= most
}

// SplitBy gives a move for each value of one coordinate of the option, if some facts
// keep that below a bound. Otherwise it gives the move itself.
func (m Move) SplitBy(coordinate int, facts Region, bound int64) []Move {
	f := m.Option[coordinate]
	if f.IsConstant() {
		return []Move{m}
	}
	most, bounded := facts.And(m.Region...).Most(f)
	if !bounded || most >= bound {
		return []Move{m}
	}
	var moves []Move
	for value := range most + 1 {
		part := m
		part.Region = m.Region.And(f.Shift(-value), Constant(value).Minus(f))
		part.Option = slices.Clone(m.Option)
		part.Option[coordinate] = Constant(value)
		moves = append(moves, part)
	}
	return moves
}

// A band says that a form lies from 0 up to but not including values. The
// variable has the coefficient 1 in it.
type band struct {
	form     Form
	values   int64
	variable int
}

// solve is the variable at which the form has a value.
func (b band) solve(value int64) Form { return Constant(value).Minus(b.form.Without(b.variable)) }

func (r Region) narrowestBand() (narrowest band, found bool) {
	for _, f := range r {
		variable := f.unitVariable()
		if variable == noUnknown {
			continue
		}
		for _, g := range r {
			width := f.Plus(1, g)
			if width.IsConstant() && (!found || width.Constant < narrowest.values-1) {
				narrowest = band{form: f, values: width.Constant + 1, variable: variable}
				found = true
			}
		}
	}
	return narrowest, found
}

// unitVariable is a variable whose coefficient is 1, or noUnknown.
func (f Form) unitVariable() int {
	for u, coefficient := range f.Unknowns() {
		if IsVariable(u) && coefficient == 1 {
			return u
		}
	}
	return noUnknown
}

// IsCone reports whether the move has two variables, which lead in different directions.
func (m Move) IsCone() bool {
	variables := m.Variables()
	if len(variables) != 2 {
		return false
	}
	i := variables[0]
	j := variables[1]
	for _, f := range m.Option {
		for _, g := range m.Option {
			if f.Coefficient(i)*g.Coefficient(j) != f.Coefficient(j)*g.Coefficient(i) {
				return true
			}
		}
	}
	return false
}
