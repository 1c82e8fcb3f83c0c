package law

import "github.com/sprague/sprague/grundy/formula"

// A Corner lists the entries of the positions whose coordinates are all below
// Side: a law's starting values, or its exceptions. The zero Corner is empty.
type Corner struct {
	Side int64
	// Entries are in order, the last coordinate running fastest.
	Entries []int64
}

// before is the function that reads the corner, and elsewhere follows rest.
func (c Corner) before(rest formula.Func, coordinates int) formula.Func {
	if c.Side == 0 {
		return rest
	}
	largest := argument(0)
	index := argument(0)
	for i := 1; i < coordinates; i++ {
		largest = apply("max", largest, argument(i))
		index = plusTimes(times(c.Side, index), 1, argument(i))
	}
	inside := formula.Case{If: apply("<", largest, number(c.Side)), Then: lookUp(c.Entries, index)}
	return append(formula.Func{inside}, rest...)
}

// pairsAgainst lists the entries of a corner of two coordinates that a function does not give.
// If the corner is symmetric, it leaves out their mirror images.
func (c Corner) pairsAgainst(f formula.Func) []Exception {
	program, err := f.Compile()
	if err != nil {
		return nil
	}
	isSymmetric := c.isSymmetric()
	var exceptions []Exception
	for i, entry := range c.Entries {
		x, y := int64(i)/c.Side, int64(i)%c.Side
		regular, err := program.Eval(x, y)
		isMirror := x > y && isSymmetric
		if entry > Outside && !isMirror && (err != nil || regular != entry) {
			exceptions = append(exceptions, Exception{At: []int64{x, y}, Entry: entry})
		}
	}
	return exceptions
}

func (c Corner) isSymmetric() bool {
	for i, entry := range c.Entries {
		if entry != c.Entries[int64(i)%c.Side*c.Side+int64(i)/c.Side] {
			return false
		}
	}
	return true
}
