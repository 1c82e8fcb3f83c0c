package ir

import (
	"fmt"
	"strconv"

	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/set"
)

// A Value is a number or a finite set of numbers, such as a parameter has.
type Value struct {
	Number int64
	IsSet  bool
	Set    set.Set
}

// SetOf is the set of these ascending members.
func SetOf(members []int64) Value { return Value{IsSet: true, Set: set.Of(members)} }

// Size is the number of members, or 1 for a number. It may be rounded.
func (v Value) Size() float64 {
	switch {
	case !v.IsSet:
		return 1
	case v.Set.IsSpan():
		return max(float64(v.Set.Hi)-float64(v.Set.Lo)+1, 0)
	}
	return float64(len(v.Set.List))
}

// Member is member i in ascending order, or the number itself.
func (v Value) Member(i int64) int64 {
	switch {
	case !v.IsSet:
		return v.Number
	case v.Set.IsSpan():
		return v.Set.Lo + i
	}
	return v.Set.List[i]
}

// maxSpelledSpan is the most members of a span that are written out.
const maxSpelledSpan = 64

// String writes the value as it could be typed: 3, {1,3,4} or {1..500}.
func (v Value) String() string {
	if !v.IsSet {
		return strconv.FormatInt(v.Number, 10)
	}
	if v.Set.IsSpan() && v.Size() > maxSpelledSpan {
		return fmt.Sprintf("{%d..%d}", v.Set.Lo, v.Set.Hi)
	}
	text := []byte{'{'}
	for i := range int64(v.Size()) {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, v.Member(i), 10)
	}
	return string(text) + "}"
}

// A Param is a parameter of a rule.
type Param struct {
	Name           string
	IsSet, Endless bool
}

// Params lists the parameters as they are written.
func (r *Rule) Params() []Param {
	params := make([]Param, len(r.BindOrder))
	for _, f := range r.BindOrder {
		params[f.Index] = Param{Name: f.Name.Text, IsSet: f.GivesSet(), Endless: f.Body.Type.Endless}
	}
	return params
}

// A Binding is what may differ between the games of one rule.
type Binding struct {
	// Params replaces parameters, in the order of Rule.Params; nil keeps one.
	Params []*Value
	// Digits replaces each "?" of the octal codes in turn.
	Digits string
}

// Replaces is the value that the binding gives to a parameter, if any.
func (b Binding) Replaces(f *Function) (Value, bool) {
	if f.Index >= len(b.Params) || b.Params[f.Index] == nil {
		return Value{}, false
	}
	return *b.Params[f.Index], true
}

// An Instance is a rule with all its parameters and codes worked out: one game.
type Instance struct {
	*Rule
	// Values has one for each parameter, by its index.
	Values []Value
	// LineCodes has one for each line; only those of octal lines mean anything.
	LineCodes []shape.TakeAndBreak
}
