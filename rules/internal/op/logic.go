package op

import (
	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Names of the logical operators and the tests of membership.
const (
	Or     Name = "or"
	And    Name = "and"
	Not    Name = "not"
	Pick   Name = "pick"
	In     Name = "in"
	NotIn  Name = "not in"
	AtMost Name = "<="
)

func or() *Op {
	return &Op{Name: Or, Class: Special, Arity: 2, Level: syntax.OrLevel, Aliases: []string{"||"}, Lanes: lane.Or}
}

func and() *Op {
	return &Op{Name: And, Class: Special, Arity: 2, Level: syntax.AndLevel, Aliases: []string{"&&"}, Lanes: lane.And}
}

func not() *Op {
	return &Op{Name: Not, Class: Special, Arity: 1, Level: syntax.NotLevel, Lanes: lane.Not}
}

func pick() *Op { return &Op{Name: Pick, Class: Special, Arity: Variadic} }

// Picks reports whether pick has a choice of this number, and records the fault if not.
func Picks(a *number.Arithmetic, at syntax.Pos, index int64, choices int) bool {
	if index >= 0 && index < int64(choices) {
		return true
	}
	a.Fail(at, "pick has no choice number %v; it counts from 0", a.Big(index))
	return false
}

func in() *Op { return &Op{Name: In, Class: Special, Arity: 2, Level: syntax.ComparisonLevel} }

func notIn() *Op { return &Op{Name: NotIn, Class: Special, Arity: 2, Level: syntax.ComparisonLevel} }

// An Order is a set of the ways in which a left side can stand to a right side.
type Order int

// The three ways.
const (
	Less Order = 1 << iota
	Equal
	Greater
)

// Unequal is what != accepts.
const Unequal = Less | Greater

// Has reports whether the order includes the result of a comparison: -1, 0 or 1.
func (o Order) Has(comparison int) bool { return o&(Less<<(comparison+1)) != 0 }

func comparison(name Name, accepts Order, loop lane.Loop) *Op {
	return &Op{Name: name, Class: Comparison, Arity: 2, Level: syntax.ComparisonLevel, Accepts: accepts, Lanes: loop}
}

func equal() *Op   { return comparison("==", Equal, lane.Equal) }
func unequal() *Op { return comparison("!=", Unequal, lane.Unequal) }
func less() *Op    { return comparison("<", Less, lane.Less) }
func atMost() *Op  { return comparison(AtMost, Less|Equal, lane.AtMost) }
func greater() *Op { return comparison(">", Greater, lane.Greater) }
func atLeast() *Op { return comparison(">=", Greater|Equal, lane.AtLeast) }
