package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/internal/integer"
)

// A listStep is a compiled Expr that gives a list, which is the caller's to change.
type listStep func(c *call) ([]int64, error)

// A reducer makes a number of a list, which it may change, and of a further number.
type reducer struct {
	// operands is 2 if that number is Args[1], and 1 if it is Value.
	operands int
	apply    func(list []int64, x int64) (int64, error)
}

func reducers() map[string]reducer {
	plain := func(apply func(list []int64) int64) reducer {
		return reducer{operands: 1, apply: func(list []int64, _ int64) (int64, error) { return apply(list), nil }}
	}
	return map[string]reducer{
		"size":     plain(func(list []int64) int64 { return int64(len(list)) }),
		"nimsum":   plain(nimSum),
		"least":    plain(slices.Min[[]int64]),
		"largest":  plain(slices.Max[[]int64]),
		"unpaired": plain(unpaired),
		"sum":      {operands: 1, apply: sum},
		"item":     {operands: 1, apply: item},
		"count":    {operands: 2, apply: count},
		"columns":  {operands: 2, apply: columns},
	}
}

// transforms has the operators that make one list of another, and of Value, in its place.
func transforms() map[string]func(list []int64, value int64) []int64 {
	return map[string]func(list []int64, value int64) []int64{
		"sorted":    func(list []int64, _ int64) []int64 { slices.Sort(list); return list },
		"reversed":  func(list []int64, _ int64) []int64 { slices.Reverse(list); return list },
		"nonzero":   nonzero,
		"gaps":      gaps,
		"alternate": alternate,
	}
}

func (c *compiler) reduction(e *Expr) (step, error) {
	r, ok := reducers()[e.Op]
	if !ok {
		return nil, fmt.Errorf("%q is not an operator that gives a number: formula.Expr lists them", e.Op)
	}
	if len(e.Args) != r.operands {
		return nil, fmt.Errorf("%q has %d Args, and needs %d", e.Op, len(e.Args), r.operands)
	}
	further := &Expr{Op: "number", Value: e.Value}
	if r.operands == 2 {
		further = e.Args[1]
	}
	list, listErr := c.list(e.Args[0])
	number, numberErr := c.expr(further)
	return func(c *call) (int64, error) {
		members, err := list(c)
		if err != nil || len(members) == 0 {
			return 0, err
		}
		x, err := number(c)
		if err != nil {
			return 0, err
		}
		return r.apply(members, x)
	}, errors.Join(listErr, numberErr)
}

func (c *compiler) list(e *Expr) (listStep, error) {
	switch {
	case e == nil:
		return nil, errors.New("a list is missing")
	case e.Op == "list":
		return func(c *call) ([]int64, error) { return slices.Clone(c.list), nil }, nil
	case e.Op == "each" && len(e.Args) == 2:
		return c.each(e)
	}
	transform, ok := transforms()[e.Op]
	if !ok || len(e.Args) != 1 || e.Value < 0 {
		return nil, fmt.Errorf("%q with %d Args gives no list: formula.Expr has those that do", e.Op, len(e.Args))
	}
	source, err := c.list(e.Args[0])
	value := e.Value
	return func(c *call) ([]int64, error) {
		members, err := source(c)
		return transform(members, value), err
	}, err
}

func (c *compiler) each(e *Expr) (listStep, error) {
	source, sourceErr := c.list(e.Args[0])
	wasInEach := c.isInEach
	c.isInEach = true
	image, imageErr := c.expr(e.Args[1])
	c.isInEach = wasInEach
	return func(outer *call) ([]int64, error) {
		members, err := source(outer)
		inner := *outer
		for i := 0; i < len(members) && err == nil; i++ {
			inner.member = members[i]
			inner.place = int64(i + 1)
			members[i], err = image(&inner)
		}
		return members, err
	}, errors.Join(sourceErr, imageErr)
}

func compileMember(c *compiler, e *Expr, _ []step) (step, error) {
	switch {
	case !c.isInEach:
		return nil, fmt.Errorf(`%q stands only within "each"`, e.Op)
	case e.Op == "place":
		return func(c *call) (int64, error) { return c.place, nil }, nil
	}
	return func(c *call) (int64, error) { return c.member, nil }, nil
}

func nonzero(list []int64, _ int64) []int64 {
	return slices.DeleteFunc(list, func(x int64) bool { return x == 0 })
}

func gaps(list []int64, _ int64) []int64 {
	for i := len(list) - 1; i > 0; i-- {
		list[i] -= list[i-1]
	}
	return list
}

func alternate(list []int64, start int64) []int64 {
	kept := list[:0]
	for i := start; i < int64(len(list)); i += 2 {
		kept = append(kept, list[i])
	}
	return kept
}

func nimSum(list []int64) int64 {
	var total int64
	for _, x := range list {
		total ^= x
	}
	return total
}

func unpaired(list []int64) int64 {
	slices.Sort(list)
	var left int64
	for i := 0; i < len(list); i++ {
		if i+1 < len(list) && list[i] == list[i+1] {
			i++
		} else {
			left++
		}
	}
	return left
}

func sum(list []int64, _ int64) (int64, error) {
	const most = math.MaxInt64 / 4 // which leaves a law room to add to it
	var total int64
	for _, x := range list {
		if integer.Abs(x) > most-integer.Abs(total) {
			return 0, fmt.Errorf("%w: a sum passes 2^61", ErrTooLarge)
		}
		total += x
	}
	return total, nil
}

func item(list []int64, index int64) (int64, error) {
	if index < 0 || index >= int64(len(list)) {
		return 0, nil
	}
	return list[index], nil
}

func count(list []int64, wanted int64) (int64, error) {
	var found int64
	for _, x := range list {
		found += truth(x == wanted)
	}
	return found, nil
}

func columns(list []int64, modulus int64) (int64, error) {
	if modulus < 1 || slices.Min(list) < 0 {
		return 0, errors.New("columns needs a positive modulus, and no negative member")
	}
	var uneven int64
	for column := range bitlen(slices.Max(list)) {
		var ones int64
		for _, x := range list {
			ones += x >> column & 1
		}
		uneven |= truth(ones%modulus != 0) << column
	}
	return uneven, nil
}
