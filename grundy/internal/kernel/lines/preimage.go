package lines

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A preimage finds the columns of a row from which a move leads to a given position.
// The variables are solved for, each as a numerator over one denominator.
type preimage struct {
	// bounds must be at least 0, and numerators multiples of the denominator.
	bounds, numerators []pairForm
	denominator        int64
}

// A pairForm is a form of a position and its option.
type pairForm struct {
	layers.Linear
	option []int64 // the coefficients of the option's heaps
}

// base is the value in column 0.
func (f *pairForm) base(q []int64) int64 {
	value := f.Base
	for c, coefficient := range f.option {
		value += coefficient * q[c]
	}
	return value
}

// mostDenominator is the largest stride of columns that a word can show.
const mostDenominator = 64

// newPreimage is nil unless the options tell the variables, and all is affine along a row.
// The option's heaps stand as the unknowns from firstOption on.
func newPreimage(row *layers.Row, m *move, firstOption int) *preimage {
	var misses []relation.Form // each is 0 at the option
	for c, f := range m.Option {
		misses = append(misses, f.Minus(relation.Unknown(firstOption+c)))
	}
	variables := m.Variables()
	numerators, denominator := solve(misses, variables)
	if denominator == 0 || denominator > mostDenominator {
		return nil
	}
	solved := func(f relation.Form) relation.Form {
		scaled := f.Times(denominator)
		for i, u := range variables {
			scaled = scaled.Without(u).Plus(f.Coefficient(u), numerators[i])
		}
		return scaled
	}
	bounds := slices.DeleteFunc(slices.Clone(m.Region), func(f relation.Form) bool { return !f.HasVariable() })
	for _, miss := range misses {
		bounds = append(bounds, miss, miss.Times(-1))
	}
	p := &preimage{denominator: denominator}
	var boundsFit, numeratorsFit bool
	p.bounds, boundsFit = pairForms(row, tidy(bounds.Map(solved)), firstOption, len(m.Option))
	p.numerators, numeratorsFit = pairForms(row, numerators, firstOption, len(m.Option))
	if !boundsFit || !numeratorsFit {
		return nil
	}
	if denominator == 1 {
		p.numerators = nil
	}
	return p
}

// solve finds, by Cramer's rule, the variables at which some of the forms are 0. The
// denominator is the least positive one that any choice of forms gives, or else 0.
func solve(forms []relation.Form, variables []int) (numerators []relation.Form, denominator int64) {
	consider := func(determinant int64, found ...relation.Form) {
		size := max(determinant, -determinant)
		if size != 0 && (denominator == 0 || size < denominator) {
			denominator = size
			numerators = relation.Region(found).Map(func(f relation.Form) relation.Form { return f.Times(determinant / size) })
		}
	}
	if len(variables) == 0 {
		return nil, 1
	}
	u := variables[0]
	v := variables[len(variables)-1]
	for _, f := range forms {
		rest := f.Without(u).Without(v)
		if u == v {
			consider(f.Coefficient(u), rest.Times(-1))
			continue
		}
		for _, g := range forms {
			other := g.Without(u).Without(v)
			consider(f.Coefficient(u)*g.Coefficient(v)-f.Coefficient(v)*g.Coefficient(u),
				other.Times(f.Coefficient(v)).Plus(-g.Coefficient(v), rest),
				rest.Times(g.Coefficient(u)).Plus(-f.Coefficient(u), other))
		}
	}
	return numerators, denominator
}

func pairForms(row *layers.Row, forms []relation.Form, firstOption, heaps int) ([]pairForm, bool) {
	var compiled []pairForm
	for _, f := range forms {
		if !f.IsModest() {
			return nil, false
		}
		var pair pairForm
		for c := range heaps {
			pair.option = append(pair.option, f.Coefficient(firstOption+c))
			f = f.Without(firstOption + c)
		}
		pair.Linear = row.Compile(f)
		if !pair.IsAffine() {
			return nil, false
		}
		compiled = append(compiled, pair)
	}
	return compiled, true
}

func (p *preimage) bind() {
	for i := range p.bounds {
		p.bounds[i].Bind()
	}
	for i := range p.numerators {
		p.numerators[i].Bind()
	}
}

// strike adds to a set the columns from which the move leads to q, and returns how many words that took.
func (p *preimage) strike(struck *marks, guard *layers.Guard, from int, q []int64) (words int) {
	from = max(from, guard.From)
	to := guard.To
	for i := range p.bounds {
		bound := &p.bounds[i]
		from, to = layers.Clip(from, to, bound.base(q), bound.Slope)
		if from >= to {
			return 0
		}
	}
	if p.denominator == 1 && guard.IsInterval() {
		return struck.addAll(from, to)
	}
	stride := int(p.denominator)
	var comb uint64 // every stride-th bit
	for j := 0; j < 64; j += stride {
		comb |= 1 << j
	}
	for start := from; start < min(from+stride, to); start++ {
		if !p.divides(start, q) {
			continue
		}
		for column := start; column < to; column += (63-column&63)/stride*stride + stride {
			word := column >> 6
			struck.add(word, guard.Filter(word, comb<<(column&63)&layers.Between(0, to-word<<6)))
			words++
		}
	}
	return words
}

// divides reports whether the variables are whole numbers in a column.
func (p *preimage) divides(column int, q []int64) bool {
	for i := range p.numerators {
		numerator := &p.numerators[i]
		if (numerator.base(q)+numerator.Slope*int64(column))%p.denominator != 0 {
			return false
		}
	}
	return true
}
