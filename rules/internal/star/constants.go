package star

import (
	"slices"

	"go.starlark.net/starlark"
	starsyntax "go.starlark.net/syntax"
)

// An origin says where a number comes from.
type origin struct {
	at       starsyntax.Position
	param    string // empty for a constant
	isMember bool   // of a list or the like
}

// A constant is a number that stays the same throughout a game.
type constant struct {
	origin
	value starlark.Value
	size  int64 // its absolute value, or the largest int64
}

// constantsAbove lists those that a function can reach, if there is the function.
func (r *runner) constantsAbove(floor int64, fn starlark.Callable) []constant {
	search := &constantSearch{
		runner: r,
		floor:  floor,
		seen:   map[any]bool{},
		folded: map[starsyntax.Expr]starlark.Value{},
	}
	search.value(fn, origin{})
	return search.found
}

// A constantSearch goes from a function to its code, from code to the values of the
// globals that it names, and from those to their members, which may be functions.
type constantSearch struct {
	*runner
	floor  int64
	seen   map[any]bool // collections, functions and code
	folded map[starsyntax.Expr]starlark.Value
	found  []constant
}

// isNew reports whether the search meets this for the first time.
func (s *constantSearch) isNew(key any) bool {
	seen := s.seen[key]
	s.seen[key] = true
	return !seen
}

func (s *constantSearch) value(v starlark.Value, from origin) {
	switch v := v.(type) {
	case starlark.Int, starlark.Float:
		size := sizeOf(v)
		if size > s.floor {
			s.found = append(s.found, constant{origin: from, value: v, size: size})
		}
	case *starlark.Function:
		s.function(v)
	case *starlark.Builtin:
		s.value(v.Receiver(), from)
	case *sum:
		s.value(v.Tuple, from)
	case starlark.Iterable:
		from.isMember = true
		for _, member := range s.newMembers(v) {
			s.value(member, from)
		}
	}
}

// A tupleKey tells one tuple from another, though they may share their memory.
type tupleKey struct {
	first  *starlark.Value
	length int
}

// newMembers lists the members of a collection, unless they have been listed.
func (s *constantSearch) newMembers(collection starlark.Iterable) []starlark.Value {
	switch c := collection.(type) {
	case starlark.Tuple:
		if len(c) > 0 && s.isNew(tupleKey{first: &c[0], length: len(c)}) {
			return c
		}
	case *starlark.List, *starlark.Set:
		if s.isNew(c) {
			return slices.Collect(starlark.Elements(collection))
		}
	case *starlark.Dict:
		if s.isNew(c) {
			return slices.Concat(c.Items()...)
		}
	case starlark.Indexable: // a range, which may be vast
		if c.Len() > 0 {
			return []starlark.Value{c.Index(0), c.Index(c.Len() - 1)}
		}
	}
	return nil
}

func (s *constantSearch) function(fn *starlark.Function) {
	if !s.isNew(fn) {
		return
	}
	for i := range fn.NumParams() {
		_, at := fn.Param(i)
		s.value(fn.ParamDefault(i), origin{at: at})
	}
	for i := range fn.NumFreeVars() {
		variable, value := fn.FreeVar(i)
		s.value(value, origin{at: variable.Pos})
	}
	code := s.tree.functions[fn.Position()]
	if code == nil || !s.isNew(code) {
		return
	}
	for _, statement := range code.Body {
		starsyntax.Walk(statement, s.visit)
	}
}

// visit takes the constants of a piece of code, and reports whether its parts may hold more.
func (s *constantSearch) visit(node starsyntax.Node) bool {
	e, ok := node.(starsyntax.Expr)
	if !ok {
		return true
	}
	if s.isPlainSubscript(e) {
		return false
	}
	value := s.fold(e)
	if value == nil {
		return true
	}
	// A parameter within k + 1 comes first, as the better name.
	starsyntax.Walk(e, func(part starsyntax.Node) bool {
		name, ok := part.(*starsyntax.Ident)
		if ok && s.paramOf(name) != "" {
			s.value(s.fold(name), origin{param: s.paramOf(name)})
		}
		return true
	})
	s.value(value, origin{at: starsyntax.Start(e), param: s.paramOf(e)})
	return false
}

// isPlainSubscript reports whether e is the 3 of p[3], which is no size of a heap.
func (s *constantSearch) isPlainSubscript(e starsyntax.Expr) bool {
	_, isLiteral := e.(*starsyntax.Literal)
	_, isIndex := s.tree.parent[e].(*starsyntax.IndexExpr)
	return isLiteral && isIndex
}

// paramOf names the parameter that e asks for, or that the variable e holds.
func (s *constantSearch) paramOf(e starsyntax.Expr) string {
	if name, ok := e.(*starsyntax.Ident); ok {
		e = s.tree.definition(name)
	}
	name := paramName(e)
	if s.paramIndex(name) < 0 {
		return ""
	}
	return name
}
