package ir

import (
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A resolver turns names into slots, functions and built-ins.
type resolver struct {
	*draft
	globals map[string]*Node
	claims  map[string]*Function
	// definitions and calls are by the index of a function.
	definitions []*syntax.Definition
	calls       [][]*Function
	inside      *Function
	usesLast    *syntax.Pos
}

func newResolver(d *draft) *resolver {
	return &resolver{draft: d, globals: map[string]*Node{}, claims: map[string]*Function{}}
}

func (r *resolver) rule(query syntax.Expr) {
	r.declareCoordinates()
	r.declareFunctions()
	for _, f := range r.Functions {
		r.function(f)
	}
	for i, written := range r.File.Lines {
		line := &Line{Line: written, Index: i}
		if written.List != nil {
			line.Written = r.expr(written.List, nil)
		}
		r.Lines = append(r.Lines, line)
	}
	r.Stops = r.exprs(r.File.Stops, nil)
	r.Requires = r.exprs(r.File.Requires, nil)
	for _, d := range r.File.States {
		r.States = append(r.States, r.expr(d.Value, nil))
	}
	for _, d := range r.File.Ranges {
		r.Ranges = append(r.Ranges, r.expr(d.Value, nil))
	}
	if query != nil {
		r.Query = r.expr(query, nil)
	}
	r.link()
	r.addHiddenCoordinates()
}

func (r *resolver) declare(name *syntax.Name, meaning *Node) {
	if r.globals[name.Text] != nil {
		r.fail(name.Pos, "%s is defined twice", name.Text)
	}
	r.globals[name.Text] = meaning
}

func (r *resolver) declareCoordinates() {
	const tooMany = "%s has at most %d coordinates; write longer ones in Starlark"
	add := func(name *syntax.Name, role grundy.Role) {
		if len(r.Coordinates) == MaxCoordinates {
			r.fail(name.Pos, tooMany, "a position", MaxCoordinates)
		}
		r.declare(name, &Node{Form: Coordinate, Slot: len(r.Coordinates)})
		r.Coordinates = append(r.Coordinates, grundy.Coordinate{Name: name.Text, Role: role})
	}
	for _, name := range r.File.Position {
		add(name, grundy.Heap)
	}
	if r.File.Position == nil {
		r.Coordinates = []grundy.Coordinate{{Name: "n"}}
	}
	r.Heaps = len(r.Coordinates)
	for _, d := range r.File.States {
		add(d.Name, grundy.State)
	}
	r.Width = len(r.Coordinates)
	r.newSlots(r.Width + HiddenCoordinates)
	r.Unordered = r.File.Unordered != nil
	if r.Unordered && r.Heaps > maxUnordered {
		r.fail(*r.File.Unordered, tooMany, "an unordered position", maxUnordered)
	}
}

func (r *resolver) addFunction(d *syntax.Definition, role Role) *Function {
	f := &Function{Name: d.Name, Role: role, Index: len(r.Functions), Slot: r.newSlots(1)}
	r.Functions = append(r.Functions, f)
	r.definitions = append(r.definitions, d)
	r.calls = append(r.calls, nil)
	if role != Claim {
		r.declare(d.Name, &Node{Form: Call, Func: f})
	}
	return f
}

func (r *resolver) declareFunctions() {
	for _, d := range r.File.Params {
		r.BindOrder = append(r.BindOrder, r.addFunction(d, Parameter))
	}
	for _, d := range r.File.Lets {
		r.addFunction(d, Let)
	}
	for _, d := range slices.Concat(r.File.Params, r.File.States, r.File.Ranges) {
		if d.Args != nil {
			r.fail(d.Name.Pos, "%s cannot have arguments; define a function with let", d.Name.Text)
		}
	}
	for _, d := range r.File.Claims {
		name := strings.ToLower(d.Name.Text)
		switch {
		case name != "grundy" && name != "losing":
			r.fail(d.Name.Pos, "a claim is claim grundy(…) = … or claim losing(…) = …")
		case r.claims[name] != nil:
			r.fail(d.Name.Pos, "a rule has one claim of %s only: remove the other", name)
		case len(d.Args) != r.Heaps && len(d.Args) != r.Width && !r.namesLast(d):
			r.fail(d.Name.Pos, "the claim has %d argument(s), and a position has %d", len(d.Args), r.Heaps)
		default:
			r.claims[name] = r.addFunction(d, Claim)
		}
	}
	r.Grundy = r.claims["grundy"]
	r.Losing = r.claims["losing"]
}

// namesLast reports whether a claim has the last take as an argument, after the coordinates.
func (r *resolver) namesLast(claim *syntax.Definition) bool {
	return len(claim.Args) == r.Width+1 && strings.EqualFold(claim.Args[r.Width].Text, "last")
}

func (r *resolver) function(f *Function) {
	d := r.definitions[f.Index]
	r.inside = f
	from := len(r.Slots)
	var s *scope
	for i, arg := range d.Args {
		if slices.ContainsFunc(d.Args[:i], func(other *syntax.Name) bool { return other.Text == arg.Text }) {
			r.fail(arg.Pos, "two arguments are called %s", arg.Text)
		}
		meaning := &Node{Form: Coordinate, Slot: i}
		if f.Role != Claim {
			meaning = &Node{Form: Variable, Slot: r.newSlots(1)}
		}
		if f.Role == Claim && i == r.Width && r.usesLast == nil {
			r.usesLast = &arg.Pos
		}
		f.Args = append(f.Args, meaning.Slot)
		s = &scope{name: arg.Text, meaning: meaning, outer: s}
	}
	f.Body = r.expr(d.Value, s)
	f.Height = f.Body.height()
	f.Locals[0] = SlotRange{From: from, To: len(r.Slots)}
	r.inside = nil
}

// link finds what each function reaches through its calls.
func (r *resolver) link() {
	reach := make([]int, len(r.Functions))
	for _, f := range r.Functions {
		reached := make([]bool, len(r.Functions))
		for queue := slices.Clone(r.calls[f.Index]); len(queue) > 0; queue = queue[1:] {
			g := queue[0]
			if reached[g.Index] {
				continue
			}
			reached[g.Index] = true
			reach[f.Index]++
			f.ReadsPosition = f.ReadsPosition || g.ReadsPosition
			f.readsLast = f.readsLast || g.readsLast && g.Role != Claim
			queue = append(queue, r.calls[g.Index]...)
		}
		f.Recursive = reached[f.Index]
		if f.Recursive && f.Args == nil {
			r.fail(f.Name.Pos, "%s is defined by itself; only a function may call itself", f.Name.Text)
		}
		if f.Role == Parameter && f.ReadsPosition {
			r.fail(f.Name.Pos, "the parameter %s depends on the position: define it with let", f.Name.Text)
		}
	}
	// A parameter reaches more functions than any parameter that it uses.
	slices.SortStableFunc(r.BindOrder, func(f, g *Function) int { return reach[f.Index] - reach[g.Index] })
}

func (r *resolver) addHiddenCoordinates() {
	r.HasLast = r.usesLast != nil
	if r.HasLast {
		r.Coordinates = append(r.Coordinates, grundy.Coordinate{Name: "last", Role: grundy.Last})
		if r.Heaps > 1 || slices.ContainsFunc(r.Lines, func(l *Line) bool { return l.Verb != syntax.Take }) {
			r.fail(*r.usesLast, "last is known only in a game of one heap whose moves are all take lines; "+
				"in this game declare state prev = 0, and set it in each move, as in move (n-k, k)")
		}
	}
	r.HasFirst = slices.ContainsFunc(r.Lines, func(l *Line) bool { return l.First })
	if r.HasFirst {
		r.Coordinates = append(r.Coordinates, grundy.Coordinate{Name: "first", Role: grundy.First, Start: 1})
	}
	r.Length = len(r.Coordinates)
	for i, coordinate := range r.Coordinates {
		name := coordinate.Name
		if r.Coordinate(name) < i {
			r.fail(r.declarationOf(name), "this rule already has a coordinate called %s: choose another name", name)
		}
	}
}

// declarationOf is the last place that declares a coordinate of this name.
func (r *resolver) declarationOf(coordinate string) syntax.Pos {
	names := slices.Clone(r.File.Position)
	for _, d := range r.File.States {
		names = append(names, d.Name)
	}
	var at syntax.Pos
	for _, name := range names {
		if name.Text == coordinate {
			at = name.Pos
		}
	}
	return at
}
