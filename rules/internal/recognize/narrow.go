package recognize

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
)

// narrow gives moves with the same options and fewer variables. Where two forms of
// the region leave few values to something, each value becomes a move, and a
// variable is solved for. So k % 3 != 0 is two runs, and |i − j| ≤ 1 is three.
//
// Few is at most forLast for a move's last variable, and forOthers before that. It
// reports false if there are more than most moves.
func narrow(m relation.Move, forLast, forOthers int64, most int) ([]relation.Move, bool) {
	var narrowed []relation.Move
	waiting := []relation.Move{m}
	for turns := 0; len(waiting) > 0; turns++ {
		if len(narrowed) > most || turns > relation.MaxVariables*most {
			return nil, false
		}
		next := waiting[0]
		waiting = waiting[1:]
		region, possible := next.Region.Tidy()
		if !possible {
			continue
		}
		next.Region = region
		band, found := narrowestBand(region)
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

// splitBy gives a move for each value of one coordinate of the option, if some facts
// keep that below a bound. Otherwise it gives the move itself.
func splitBy(m relation.Move, coordinate int, facts relation.Region, bound int64) []relation.Move {
	f := m.Option[coordinate]
	if f.IsConstant() {
		return []relation.Move{m}
	}
	most, bounded := facts.And(m.Region...).Most(f)
	if !bounded || most >= bound {
		return []relation.Move{m}
	}
	var moves []relation.Move
	for value := range most + 1 {
		part := m
		part.Region = m.Region.And(f.Shift(-value), relation.Constant(value).Minus(f))
		part.Option = slices.Clone(m.Option)
		part.Option[coordinate] = relation.Constant(value)
		moves = append(moves, part)
	}
	return moves
}

// noUnknown stands where there is none.
const noUnknown = -1

// A band says that a form lies from 0 up to but not including values. The
// variable has the coefficient 1 in it.
type band struct {
	form     relation.Form
	values   int64
	variable int
}

// solve is the variable at which the form has a value.
func (b band) solve(value int64) relation.Form {
	return relation.Constant(value).Minus(b.form.Without(b.variable))
}

func narrowestBand(r relation.Region) (narrowest band, found bool) {
	for _, f := range r {
		variable := unitVariable(f)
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
func unitVariable(f relation.Form) int {
	for u, coefficient := range f.Unknowns() {
		if u >= relation.FirstVariable && u < relation.FirstTerm && coefficient == 1 {
			return u
		}
	}
	return noUnknown
}
