package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Limits on the size of a rule; docs/limits.md lists them.
const (
	maxCoordinates = 16
	maxUnordered   = 7
	maxDefinitions = 1000
	maxGoverned    = 100_000
)

// A Program is a compiled rule. It never changes, and may be shared.
type Program struct {
	src  *syntax.Source
	file *syntax.File

	heaps   int
	width   int // the heaps and the states
	hasLast bool
	slots   []int64
	caches  int
	columns int

	functions       []*function
	params          []*function // each after those that it depends on
	states, ranges  []*node
	lines           []*line
	codes           []shape.TakeAndBreak // by line
	stops, requires []*node
	grundy, losing  *function
	query           *node
	rows            *rows // nil if the moves cannot be listed by rows
	coordinates     []grundy.Coordinate
}

// Compile checks a rule. The query, which may be nil, is a further expression
// that sees the rule's names.
func Compile(src *syntax.Source, file *syntax.File, query syntax.Expr) (*Program, error) {
	c := newCompiler(src, file)
	c.declareCoordinates()
	if len(file.Params)+len(file.Lets) > maxDefinitions {
		return nil, &grundy.LimitError{Reason: fmt.Sprintf("%s has more than %d definitions", src.Name, maxDefinitions)}
	}
	c.declareFunctions()
	for _, f := range c.functions {
		c.resolveFunction(f)
	}
	lists := make([]*node, len(file.Lines))
	for i, l := range file.Lines {
		if c.lines = append(c.lines, &line{Line: l, index: i}); l.List != nil {
			lists[i] = c.resolve(l.List, nil)
		}
	}
	c.stops, c.requires = c.resolveAll(file.Stops, nil), c.resolveAll(file.Requires, nil)
	for _, d := range file.States {
		c.states = append(c.states, c.resolve(d.Value, nil))
	}
	for _, d := range file.Ranges {
		c.ranges = append(c.ranges, c.resolve(d.Value, nil))
	}
	if query != nil {
		c.query = c.resolve(query, nil)
	}
	c.link()
	if c.addHiddenCoordinates(); c.err != nil {
		return nil, c.err
	}
	c.compileAll(lists)
	return c.Program, c.err
}

func newCompiler(src *syntax.Source, file *syntax.File) *compiler {
	return &compiler{
		Program:  &Program{src: src, file: file},
		builtins: builtins(), globals: map[string]*node{}, claims: map[string]*function{}, constants: map[int64]int{},
	}
}

func (c *compiler) declareCoordinates() {
	add := func(name *syntax.Name, role grundy.Role) {
		if len(c.coordinates) == maxCoordinates {
			c.fail(name.Pos, "a position has at most %d coordinates; write longer ones in Starlark", maxCoordinates)
		}
		c.declare(name, &node{op: "coordinate", slot: len(c.coordinates)})
		c.coordinates = append(c.coordinates, grundy.Coordinate{Name: name.Text, Role: role})
	}
	for _, name := range c.file.Position {
		add(name, grundy.Heap)
	}
	if c.file.Position == nil {
		c.coordinates = []grundy.Coordinate{{Name: "n"}}
	}
	c.heaps = len(c.coordinates)
	for _, d := range c.file.States {
		add(d.Name, grundy.State)
	}
	c.width = len(c.coordinates)
	c.newSlots(c.width + 2) // with room for last and first
	if c.file.Unordered != nil && c.heaps > maxUnordered {
		c.fail(*c.file.Unordered, "an unordered position has at most %d coordinates; write longer ones in Starlark", maxUnordered)
	}
}

func (c *compiler) declareFunctions() {
	add := func(d *syntax.Definition, role string) *function {
		f := &function{def: d, role: role, index: len(c.functions), slot: c.newSlots(1)}
		if c.functions = append(c.functions, f); role != "claim" {
			c.declare(d.Name, &node{op: "call", fn: f})
		}
		return f
	}
	for _, d := range c.file.Params {
		c.params = append(c.params, add(d, "param"))
	}
	for _, d := range c.file.Lets {
		add(d, "let")
	}
	for _, d := range slices.Concat(c.file.Params, c.file.States, c.file.Ranges) {
		if d.Args != nil {
			c.fail(d.Name.Pos, "%s cannot have arguments; define a function with let", d.Name.Text)
		}
	}
	for _, d := range c.file.Claims {
		switch name := strings.ToLower(d.Name.Text); {
		case name != "grundy" && name != "losing":
			c.fail(d.Name.Pos, "a claim is claim grundy(…) = … or claim losing(…) = …")
		case c.claims[name] != nil:
			c.fail(d.Name.Pos, "a rule has one claim of %s only: remove the other", name)
		case len(d.Args) != c.heaps && len(d.Args) != c.width:
			c.fail(d.Name.Pos, "the claim has %d argument(s), and a position has %d", len(d.Args), c.heaps)
		default:
			c.claims[name] = add(d, "claim")
		}
	}
	c.grundy, c.losing = c.claims["grundy"], c.claims["losing"]
}

func (c *compiler) addHiddenCoordinates() {
	if c.usesLast != nil {
		c.hasLast = true
		c.coordinates = append(c.coordinates, grundy.Coordinate{Name: "last", Role: grundy.Last})
		if c.heaps > 1 || slices.ContainsFunc(c.lines, func(l *line) bool { return l.Verb != "take" }) {
			c.fail(*c.usesLast, "last is for one heap whose moves are all take lines; elsewhere keep it yourself, with state")
		}
	}
	if slices.ContainsFunc(c.lines, func(l *line) bool { return l.First }) {
		c.coordinates = append(c.coordinates, grundy.Coordinate{Name: "first", Role: grundy.First, Start: 1})
	}
	for i, coordinate := range c.coordinates {
		if slices.ContainsFunc(c.coordinates[:i], func(o grundy.Coordinate) bool { return o.Name == coordinate.Name }) {
			c.fail(c.globalPos(coordinate.Name), "this rule already has a coordinate called %s: choose another name", coordinate.Name)
		}
	}
}

func (c *compiler) globalPos(name string) (at syntax.Pos) {
	names := slices.Clone(c.file.Position)
	for _, d := range c.file.States {
		names = append(names, d.Name)
	}
	for _, n := range names {
		if n.Text == name {
			at = n.Pos
		}
	}
	return at
}

func (c *compiler) compileAll(lists []*node) {
	for _, f := range c.functions {
		c.compileFunction(f)
	}
	slices.SortStableFunc(c.params, func(a, b *function) int { return a.reach - b.reach })
	c.codes = make([]shape.TakeAndBreak, len(c.lines))
	for i, l := range c.lines {
		if c.line(l, lists[i]); l.Verb == "octal" {
			var err error
			if c.codes[i], err = parseCode(strings.ReplaceAll(l.Code, "?", "0")); err != nil {
				c.fail(l.Pos, "%v", err)
			}
		}
	}
	for _, n := range slices.Concat(c.stops, c.requires) {
		c.condition(n)
	}
	c.rows = c.compileRows()
	c.numbers(c.states)
	for i, n := range c.ranges {
		name := c.file.Ranges[i].Name
		if c.coordinate(name.Text) < 0 {
			c.fail(name.Pos, "%s is no coordinate%s", name.Text, syntax.Suggest(name.Text, c.coordinateNames()))
		} else if n.plain().op == ".." {
			c.finiteSet(n)
		} else {
			c.number(n)
		}
	}
	for _, n := range slices.Concat(c.states, c.ranges) {
		if !n.constant() {
			c.fail(n.at, "this value cannot depend on the position")
		}
	}
	if c.query != nil {
		c.condition(c.query)
	}
}

func (p *Program) coordinate(name string) int { return slices.Index(p.coordinateNames(), name) }

func (p *Program) coordinateNames() (names []string) {
	for _, c := range p.coordinates {
		names = append(names, c.Name)
	}
	return names
}

// QueryUsesPosition reports whether the query depends on the coordinates.
func (p *Program) QueryUsesPosition() bool { return p.query.depends().coordinates }
