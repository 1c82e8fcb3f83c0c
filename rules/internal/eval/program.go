// Package eval evaluates a rule quickly: its moves, its claims and its query.
//
// [Compile] turns each node of the tree into a closure, once for a rule. Binding
// the parameters makes a [Game], whose [Machine]s hold all that changes.
//
// A move is listed in the first of three ways that fits it. A for whose options
// step evenly is handed to the engine as one run. Any other for is evaluated in
// columns, for a batch of members at a time. What remains goes one option at a
// time. Apart from these, a rule whose positions have few options each can be
// listed in columns for a whole row of positions.
package eval

import (
	"slices"

	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A Program is a compiled rule. It never changes, and may be shared.
type Program struct {
	rule *ir.Rule

	numbers map[*ir.Node]Number
	sets    map[*ir.Node]setFunc
	// functions and moves are by their index in the rule.
	functions               []function
	moves                   []action
	lines                   []line
	stops, requires         []Number
	stopSteps, requireSteps int64
	rows                    *rowProgram // nil if the moves cannot be listed by rows

	// A machine needs so many of each.
	caches, buffers int
}

// An action is run for its effect.
type action func(m *Machine)

// A line is a compiled move line.
type line struct {
	first bool
	moves []action
}

// A compiler fills in a Program. The rule has been checked, so it cannot fail.
type compiler struct{ *Program }

// Compile makes the closures of a rule.
func Compile(rule *ir.Rule) *Program {
	c := compiler{Program: &Program{
		rule:      rule,
		numbers:   map[*ir.Node]Number{},
		sets:      map[*ir.Node]setFunc{},
		functions: make([]function, len(rule.Functions)),
	}}
	for _, f := range rule.Functions {
		c.function(f)
	}
	for _, written := range rule.Lines {
		compiled := line{first: written.First}
		for _, move := range written.Moves {
			compiled.moves = append(compiled.moves, c.move(move))
		}
		c.lines = append(c.lines, compiled)
		c.moves = append(c.moves, compiled.moves...)
	}
	c.stops = c.allNumbers(rule.Stops)
	c.requires = c.allNumbers(rule.Requires)
	c.stopSteps = stepsFor(rule.Stops...)
	c.requireSteps = stepsFor(rule.Requires...)
	c.rows = c.compileRows()
	for _, n := range slices.Concat(rule.States, rule.Ranges) {
		c.value(n)
	}
	if rule.Query != nil {
		c.value(rule.Query)
	}
	return c.Program
}

// value compiles a number or a set.
func (c compiler) value(n *ir.Node) {
	if n.Type.Set {
		c.set(n)
	} else {
		c.number(n)
	}
}

func (c compiler) newCache() int {
	c.caches++
	return c.caches - 1
}

// Evaluate works out an expression that has no names but the built-in ones.
// A set with no end has no Value, and is reported as that.
func Evaluate(src *syntax.Source, x syntax.Expr) (v ir.Value, endless bool, err error) {
	// A batch of positions may hold millions of literals, which need no compiling.
	if literal, ok := x.(*syntax.Number); ok && literal.Value.IsInt64() {
		return ir.Value{Number: literal.Value.Int64()}, false, nil
	}
	rule, err := ir.BuildValue(src, x)
	if err != nil {
		return v, false, err
	}
	if rule.Query.Type.Endless {
		return ir.Value{IsSet: true}, true, nil
	}
	m := Compile(rule).newGame(&effort.Account{}).mover
	m.Begin(nil)
	v = m.value(rule.Query)
	return v, false, m.End()
}
