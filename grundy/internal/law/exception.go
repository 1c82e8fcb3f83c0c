package law

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// Any stands in an Exception for a coordinate that does not matter.
const Any = -1

// mostExceptionsNamed fills about two lines.
const mostExceptionsNamed = 16

// An Exception gives an entry against a law.
type Exception struct {
	At    []int64
	Entry int64
}

// test holds at the exception's positions.
func (e Exception) test() *formula.Expr {
	var equations []*formula.Expr
	for i, x := range e.At {
		if x != Any {
			equations = append(equations, apply("==", argument(i), number(x)))
		}
	}
	return fold("and", equations)
}

// named gives the coordinates that matter, and their numbers.
func (e Exception) named(of Subject) (coordinates, numbers string) {
	var names, values []string
	for i, x := range e.At {
		if x != Any {
			names = append(names, of.Coordinates[i])
			values = append(values, fmt.Sprint(x))
		}
	}
	return tupleText(names), tupleText(values)
}

func tupleText(words []string) string {
	if len(words) == 1 {
		return words[0]
	}
	return "(" + strings.Join(words, ", ") + ")"
}

// exceptionsText names exceptions in which the same coordinates matter, as a clause to go after a law.
func exceptionsText(of Subject, all []Exception, inEitherOrder bool) string {
	var entries []int64
	for _, e := range all {
		entries = append(entries, e.Entry)
	}
	slices.Sort(entries)
	var clauses []string
	for _, entry := range slices.Compact(entries) {
		same := slices.DeleteFunc(slices.Clone(all), func(e Exception) bool { return e.Entry != entry })
		coordinates, _ := same[0].named(of)
		places := listText(same, mostExceptionsNamed, func(e Exception) string {
			_, numbers := e.named(of)
			return numbers
		})
		clauses = append(clauses, fmt.Sprintf("%s at %s = %s", entryText(of, entry), coordinates, places))
	}
	switch {
	case clauses == nil:
		return ""
	case inEitherOrder:
		return "; but " + strings.Join(clauses, ", and ") + ", in either order"
	}
	return "; but " + strings.Join(clauses, ", and ")
}

func entryText(of Subject, entry int64) string {
	switch {
	case !of.Outcomes:
		return fmt.Sprint(entry)
	case entry == 0:
		return of.member()
	}
	return of.other()
}
