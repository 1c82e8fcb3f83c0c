package layers

import (
	"errors"
	"math"

	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/internal/integer"
)

// largestProduct bounds a term times its coefficient, so that a sum of them cannot overflow.
const largestProduct = 1 << 55

// errLargeTerm says that a term is too large for a kernel's arithmetic.
var errLargeTerm = errors.New("a number in a guard or a bound is too large")

// A Row evaluates the forms of a layer along one row of a table: the positions that
// differ in the last heap, which is their column.
type Row struct {
	// Err is the first fault of an opaque term, whose value then counts as 0.
	Err error

	layer *Layer
	p     []int64 // the heaps, then the state
	last  int     // the heap that is the column
	epoch int     // counts the rows
	terms []termValue
}

// A termValue is the latest value of a term, and where it was found.
type termValue struct {
	value         int64
	epoch, column int
	largest       int64
	dividend      *Linear // of a quotient, once it is needed
	bound         int     // the epoch of the dividend
}

// NewRow returns an evaluator for a layer of so many heaps.
func NewRow(l *Layer, heaps int) *Row {
	r := &Row{layer: l, p: append(make([]int64, heaps), l.State...), last: heaps - 1, epoch: 1}
	r.terms = make([]termValue, len(l.Terms))
	for i := range r.terms {
		r.terms[i].largest = largestProduct
	}
	return r
}

// MoveTo starts the row of a position. Whatever was compiled must then be bound again.
func (r *Row) MoveTo(p []int64) {
	copy(r.p[:r.last], p)
	r.epoch++
}

func (r *Row) term(i, column int) int64 {
	t := &r.terms[i]
	if t.epoch == r.epoch && t.column == column {
		return t.value
	}
	term := &r.layer.Terms[i]
	if term.Opaque == nil {
		if t.bound != r.epoch {
			t.dividend.Bind()
			t.bound = r.epoch
		}
		t.value = integer.FloorDivide(t.dividend.At(column), term.Divisor)
	} else {
		t.value = r.opaque(term, column)
	}
	if t.value > t.largest || t.value < -t.largest {
		r.fail(errLargeTerm)
		t.value = 0
	}
	t.epoch = r.epoch
	t.column = column
	return t.value
}

func (r *Row) opaque(term *relation.Term, column int) int64 {
	if r.Err != nil {
		return 0
	}
	r.p[r.last] = int64(column)
	value, err := term.Opaque(r.p)
	if err != nil {
		r.fail(err)
		return 0
	}
	return value
}

func (r *Row) fail(err error) {
	if r.Err == nil {
		r.Err = err
	}
}

// A Linear is a form of the position. Along a row it is Base + Slope·column, plus
// the terms that vary with the column. Its sums may wrap round on the way to a small result.
type Linear struct {
	Base, Slope int64

	row            *Row
	constant       int64
	outer          []int64 // the coefficients of the other heaps
	fixed, varying []multiple
}

// A multiple is a term with its coefficient.
type multiple struct {
	term        int
	coefficient int64
}

// Compile prepares a form, and leaves out its variables.
func (r *Row) Compile(f relation.Form) Linear { return r.Combine([]relation.Form{f}, []int{1}) }

// Combine is Compile for a sum of multiples of forms.
func (r *Row) Combine(forms []relation.Form, weights []int) Linear {
	l := Linear{row: r, outer: make([]int64, r.last)}
	for i, weight := range weights {
		l.constant += int64(weight) * forms[i].Constant
		for u, coefficient := range forms[i].Unknowns() {
			product := int64(weight) * coefficient
			switch {
			case u < r.last:
				l.outer[u] += product
			case u == r.last:
				l.Slope += product
			case u < relation.FirstTerm:
			case r.layer.Reads(relation.Unknown(u), r.last):
				l.varying = append(l.varying, multiple{term: r.useTerm(u, coefficient), coefficient: product})
			default:
				l.fixed = append(l.fixed, multiple{term: r.useTerm(u, coefficient), coefficient: product})
			}
		}
	}
	return l
}

// useTerm prepares the term that is an unknown, and gives its index.
func (r *Row) useTerm(u int, coefficient int64) int {
	i := u - relation.FirstTerm
	t := &r.terms[i]
	t.largest = min(t.largest, largestProduct/max(coefficient, -coefficient))
	if term := r.layer.Terms[i]; term.Opaque == nil && t.dividend == nil {
		dividend := r.Compile(term.Dividend)
		t.dividend = &dividend
	}
	return i
}

// IsAffine reports whether Base and Slope say all.
func (l *Linear) IsAffine() bool { return len(l.varying) == 0 }

// Bind sets Base for the present row.
func (l *Linear) Bind() {
	base := l.constant
	for c, coefficient := range l.outer {
		base += coefficient * l.row.p[c]
	}
	for _, m := range l.fixed {
		base += m.coefficient * l.row.term(m.term, 0)
	}
	l.Base = base
}

// At is the value in a column.
func (l *Linear) At(column int) int64 {
	if len(l.varying) == 0 {
		return l.Base + l.Slope*int64(column)
	}
	return l.withTerms(column)
}

func (l *Linear) withTerms(column int) int64 {
	value := l.Base + l.Slope*int64(column)
	for _, m := range l.varying {
		value += m.coefficient * l.row.term(m.term, column)
	}
	return value
}

// Clip keeps, of the columns from up to but not including to, those at which base + slope·column ≥ 0.
func Clip(from, to int, base, slope int64) (int, int) {
	switch {
	case slope > 0:
		return int(max(int64(from), -integer.FloorDivide(base, slope))), to
	case slope < 0:
		return from, int(min(int64(to), integer.FloorDivide(base, -slope)+1))
	case base < 0:
		return from, math.MinInt
	}
	return from, to
}
