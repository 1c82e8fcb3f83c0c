package relation

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/internal/integer"
)

// Unknowns are numbered: first the coordinates of a position, then the variables
// of a move, and then the terms of a layer.
const (
	MaxCoordinates = 8
	MaxVariables   = 6
	FirstVariable  = MaxCoordinates
	FirstTerm      = FirstVariable + MaxVariables
)

// A modest form cannot overflow at any position of a table.
const (
	modestCoefficient = 1 << 20
	modestConstant    = 1 << 60
)

// A Form is a constant plus multiples of unknowns. No method changes it.
type Form struct {
	Constant     int64
	coefficients []int64 // by unknown, without zeros at the end
	overflowed   bool
}

// Constant is the form of a number.
func Constant(x int64) Form { return Form{Constant: x} }

// Unknown is the form of one unknown.
func Unknown(u int) Form {
	coefficients := make([]int64, u+1)
	coefficients[u] = 1
	return Form{coefficients: coefficients}
}

// Coefficient is the multiple of an unknown.
func (f Form) Coefficient(u int) int64 {
	if u >= len(f.coefficients) {
		return 0
	}
	return f.coefficients[u]
}

// Unknowns goes through the unknowns that occur, with their coefficients.
func (f Form) Unknowns() iter.Seq2[int, int64] {
	return func(yield func(int, int64) bool) {
		for u, coefficient := range f.coefficients {
			if coefficient != 0 && !yield(u, coefficient) {
				return
			}
		}
	}
}

// IsConstant reports whether no unknown occurs.
func (f Form) IsConstant() bool { return len(f.coefficients) == 0 && !f.overflowed }

// HasTerm reports whether a term occurs.
func (f Form) HasTerm() bool { return len(f.coefficients) > FirstTerm }

// HasVariable reports whether a variable occurs.
func (f Form) HasVariable() bool {
	for u := FirstVariable; u < FirstTerm; u++ {
		if f.Coefficient(u) != 0 {
			return true
		}
	}
	return false
}

// IsModest reports whether the form is exact, and small enough for a kernel.
func (f Form) IsModest() bool {
	isLarge := func(x int64) bool { return magnitude(x) > modestCoefficient }
	return !f.overflowed && magnitude(f.Constant) <= modestConstant && !slices.ContainsFunc(f.coefficients, isLarge)
}

// Equal reports whether two forms are the same.
func (f Form) Equal(g Form) bool { return f.Constant == g.Constant && f.IsParallel(g) }

// IsParallel reports whether two forms differ by a constant.
func (f Form) IsParallel(g Form) bool {
	return !f.overflowed && !g.overflowed && slices.Equal(f.coefficients, g.coefficients)
}

// Plus is f + k·g.
func (f Form) Plus(k int64, g Form) Form {
	sum := Form{overflowed: f.overflowed || g.overflowed}
	sum.Constant = sum.addMultiple(f.Constant, k, g.Constant)
	sum.coefficients = make([]int64, max(len(f.coefficients), len(g.coefficients)))
	length := 0
	for u := range sum.coefficients {
		sum.coefficients[u] = sum.addMultiple(f.Coefficient(u), k, g.Coefficient(u))
		if sum.coefficients[u] != 0 {
			length = u + 1
		}
	}
	sum.coefficients = sum.coefficients[:length]
	return sum
}

// addMultiple is x + k·y. It notes an overflow well before there is one.
func (f *Form) addMultiple(x, k, y int64) int64 {
	const most = math.MaxInt64 / 2
	high, low := bits.Mul64(magnitude(k), magnitude(y))
	if high != 0 || low > most || magnitude(x) > most {
		f.overflowed = true
		return 0
	}
	return x + k*y
}

// Minus is f − g.
func (f Form) Minus(g Form) Form { return f.Plus(-1, g) }

// Times is k·f.
func (f Form) Times(k int64) Form { return Form{}.Plus(k, f) }

// Shift is f + x.
func (f Form) Shift(x int64) Form {
	f.Constant = f.addMultiple(f.Constant, 1, x)
	return f
}

// Not is at least 0 exactly where f is not.
func (f Form) Not() Form { return f.Times(-1).Shift(-1) }

// Without leaves out an unknown.
func (f Form) Without(u int) Form { return f.Substitute(u, Form{}) }

// Substitute puts g in place of an unknown.
func (f Form) Substitute(u int, g Form) Form {
	coefficient := f.Coefficient(u)
	if coefficient == 0 {
		return f
	}
	return f.Plus(coefficient, g.Minus(Unknown(u)))
}

// At puts the forms of a position in place of all the coordinates at once.
func (f Form) At(position []Form) Form {
	result := f
	for c, x := range position {
		result = result.Plus(f.Coefficient(c), x.Minus(Unknown(c)))
	}
	return result
}

// tightened divides by the common factor of the coefficients. Among integers it
// is at least 0 where f is.
func (f Form) tightened() Form {
	var factor int64
	for _, coefficient := range f.coefficients {
		factor = integer.GCD(factor, coefficient)
	}
	if factor <= 1 {
		return f
	}
	f.Constant = integer.FloorDivide(f.Constant, factor)
	f.coefficients = slices.Clone(f.coefficients)
	for u := range f.coefficients {
		f.coefficients[u] /= factor
	}
	return f
}

func magnitude(x int64) uint64 {
	if x < 0 {
		return -uint64(x)
	}
	return uint64(x)
}
