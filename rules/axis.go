package rules

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// maxSubsetBits keeps the count of subsets within an int64. It is far beyond maxFamily.
const maxSubsetBits = 62

// An axis is the values that one parameter takes in a family.
type axis struct {
	name  string
	param int     // its index among the rule's parameters
	count float64 // which may be too large for an integer
	value func(i int64) ir.Value
}

// axis reads a choice.
func (r *Rule) axis(c Choice) (axis, error) {
	index, err := r.param(c.Name)
	if err != nil {
		return axis{}, err
	}
	param := r.params()[index]
	src, list, err := parseList(c.Name, c.Values)
	if err != nil {
		return axis{}, err
	}

	// The text is one set, or for a set parameter also subsets(…) or several sets.
	expressions := []syntax.Expr{list}
	base := subsetsArgument(list)
	isSubsets := param.IsSet && base != nil
	switch {
	case isSubsets:
		expressions = []syntax.Expr{base}
	case param.IsSet && isListOfSets(list):
		expressions = list.Items
	}
	var sets []ir.Value
	for _, x := range expressions {
		set, endless, err := eval.Evaluate(src, x)
		if err != nil {
			return axis{}, err
		}
		if endless || param.Endless {
			return axis{}, fmt.Errorf(
				"in a family, %s and its values in the rule need an end: bound them with upto", c.Name)
		}
		sets = append(sets, set)
	}

	a := axis{name: c.Name, param: index}
	switch {
	case isSubsets:
		members := int(min(sets[0].Size(), maxSubsetBits))
		a.count = float64(int64(1)<<members - 1) // the empty subset is left out
		a.value = func(i int64) ir.Value { return subset(sets[0], uint64(i+1)) }
	case param.IsSet:
		a.count = float64(len(sets))
		a.value = func(i int64) ir.Value { return sets[i] }
	default:
		a.count = sets[0].Size()
		a.value = func(i int64) ir.Value { return ir.Value{Number: sets[0].Member(i)} }
	}
	if a.count == 0 {
		return axis{}, fmt.Errorf("%s=%s has no value, so the family has no game", c.Name, c.Values)
	}
	return a, nil
}

// subsetsArgument is the set S if the list is just subsets(S), or else nil.
func subsetsArgument(list *syntax.List) *syntax.List {
	call, ok := lone(list).(*syntax.Call)
	if !ok || !strings.EqualFold(call.Name.Text, "subsets") {
		return nil
	}
	return &syntax.List{Pos: call.Pos, Items: call.Args}
}

// isListOfSets reports whether the list is sets in braces and nothing else, as {1},{2,3} is.
func isListOfSets(list *syntax.List) bool {
	if list.Except != nil || list.Clauses != nil {
		return false
	}
	for _, item := range list.Items {
		if _, ok := item.(*syntax.List); !ok {
			return false
		}
	}
	return true
}

// subset has member i of the set if bit i of the mask is 1.
func subset(set ir.Value, mask uint64) ir.Value {
	members := make([]int64, 0, bits.OnesCount64(mask))
	for mask != 0 {
		lowest := bits.TrailingZeros64(mask)
		members = append(members, set.Member(int64(lowest)))
		mask &^= 1 << lowest
	}
	return ir.SetOf(members)
}
