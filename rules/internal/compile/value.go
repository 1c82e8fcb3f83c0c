package compile

import (
	"strconv"
	"strings"

	"github.com/sprague/sprague/rules/internal/syntax"
)

// A Value is a number or a finite set of numbers, such as a parameter has.
type Value struct {
	Number int64
	IsSet  bool
	set    set
}

// SetOf is the set of these ascending members.
func SetOf(members []int64) Value { return Value{IsSet: true, set: listed(members)} }

// Size is the number of members, or 1 for a number. It may be rounded.
func (v Value) Size() float64 {
	switch {
	case !v.IsSet:
		return 1
	case v.set.span():
		return max(float64(v.set.hi)-float64(v.set.lo)+1, 0)
	}
	return float64(len(v.set.list))
}

// Member is member i in ascending order, or the number itself.
func (v Value) Member(i int64) int64 {
	switch {
	case !v.IsSet:
		return v.Number
	case v.set.span():
		return v.set.lo + i
	}
	return v.set.list[i]
}

// String writes the value as it could be typed: 3, {1,3,4} or {1..500}.
func (v Value) String() string {
	if !v.IsSet {
		return strconv.FormatInt(v.Number, 10)
	}
	text := append(make([]byte, 0, 64), '{')
	if v.set.span() && v.Size() > 64 {
		return "{" + strconv.FormatInt(v.set.lo, 10) + ".." + strconv.FormatInt(v.set.hi, 10) + "}"
	}
	for i := range int64(v.Size()) {
		text = append(strconv.AppendInt(text, v.Member(i), 10), ',')
	}
	return strings.TrimSuffix(string(text), ",") + "}"
}

// Evaluate works out an expression that has no names but the built-in ones.
// A set with no end has no Value, and is reported as that.
func Evaluate(src *syntax.Source, x syntax.Expr) (v Value, endless bool, err error) {
	c := newCompiler(src, &syntax.File{})
	n := c.resolve(x, nil)
	if c.err != nil {
		return v, false, c.err
	}
	k := n.kind()
	if v.IsSet = k.set; k.set && k.width <= 1 {
		c.set(n)
	} else {
		c.number(n)
	}
	if c.err != nil || k.endless {
		return v, k.endless, c.err
	}
	m := (&Game{Program: c.Program, slots: c.slots}).newMachine(false)
	if m.begin(nil); k.set {
		v.set = n.contents(m)
	} else {
		v.Number = n.number.get(m)
	}
	return v, false, m.end()
}

// A Param is a parameter of a rule.
type Param struct {
	Name           string
	IsSet, Endless bool
}

// Params lists the parameters as they are written.
func (p *Program) Params() []Param {
	params := make([]Param, len(p.params))
	for _, f := range p.params {
		params[f.index] = Param{f.def.Name.Text, f.body.kind().set, f.body.kind().endless}
	}
	return params
}
