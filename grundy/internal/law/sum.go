package law

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// Sum says that each coordinate is a game of its own, and that the value is the xor of theirs.
type Sum struct {
	// Parts has the law of each coordinate's values.
	Parts []Law
	// IsProduct says that it is their nim product instead, as in coin-turning games.
	IsProduct bool
}

// Kind is KindSum.
func (s Sum) Kind() Kind { return KindSum }

// Length counts the parts that differ.
func (s Sum) Length() int {
	distinct, _ := s.distinct()
	return totalLength(distinct)
}

// distinct lists the laws that differ, and gives each part's index among them.
func (s Sum) distinct() (laws []Law, indexes []int) {
	for _, part := range s.Parts {
		index := slices.IndexFunc(laws, func(l Law) bool { return reflect.DeepEqual(l, part) })
		if index < 0 {
			index = len(laws)
			laws = append(laws, part)
		}
		indexes = append(indexes, index)
	}
	return laws, indexes
}

// Func is a function of all the coordinates.
func (s Sum) Func() formula.Func {
	var values []*formula.Expr
	for i, part := range s.Parts {
		values = append(values, Called(part.Func(), argument(i)))
	}
	if s.IsProduct {
		return formula.Func{{Then: fold("nimmul", values)}}
	}
	return formula.Func{{Then: fold("xor", values)}}
}

// Sentence names the form.
func (s Sum) Sentence(Subject) string {
	if s.IsProduct {
		return "The value is the nim product of one for each coordinate."
	}
	return "The game is a sum of its coordinates."
}

// Symbols names the law of each part, and then gives those.
func (s Sum) Symbols(of Subject) string {
	laws, indexes := s.distinct()
	name := func(index int) string {
		if len(laws) == 1 {
			return calledName
		}
		return fmt.Sprint(calledName, index+1)
	}
	var calls, definitions []string
	for i, index := range indexes {
		calls = append(calls, name(index)+"("+of.Coordinates[i]+")")
	}
	for index, l := range laws {
		definitions = append(definitions, l.Symbols(Subject{Coordinates: []string{"n"}, Function: name(index)}))
	}
	operator := " xor "
	if s.IsProduct {
		operator = " ⊗ "
	}
	return of.Call() + " = " + strings.Join(calls, operator) + ", where " + strings.Join(definitions, "; and ")
}
