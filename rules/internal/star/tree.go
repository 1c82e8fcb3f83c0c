package star

import (
	"go.starlark.net/resolve"
	starsyntax "go.starlark.net/syntax"
)

// A tree is the file's syntax, indexed for the questions that running the file cannot answer.
type tree struct {
	parent map[starsyntax.Node]starsyntax.Node
	// mentions lists every appearance of a variable, by the one that first binds it.
	mentions   map[*starsyntax.Ident][]*starsyntax.Ident
	functions  map[starsyntax.Position]*resolve.Function
	paramCalls []*starsyntax.CallExpr
}

// newTree indexes a file whose names have been resolved.
func newTree(file *starsyntax.File) *tree {
	t := &tree{
		parent:    map[starsyntax.Node]starsyntax.Node{},
		mentions:  map[*starsyntax.Ident][]*starsyntax.Ident{},
		functions: map[starsyntax.Position]*resolve.Function{},
	}
	var current starsyntax.Node
	starsyntax.Walk(file, func(node starsyntax.Node) bool {
		if node == nil { // the walk leaves the current node
			current = t.parent[current]
			return true
		}
		if _, seen := t.parent[node]; seen { // a load statement lists a name twice
			return false
		}
		t.parent[node] = current
		current = node
		t.index(node)
		return true
	})
	return t
}

func (t *tree) index(node starsyntax.Node) {
	switch node := node.(type) {
	case *starsyntax.Ident:
		first := bindingOf(node).First
		if first != nil {
			t.mentions[first] = append(t.mentions[first], node)
		}
	case *starsyntax.DefStmt:
		t.functions[node.Def], _ = node.Function.(*resolve.Function)
	case *starsyntax.LambdaExpr:
		t.functions[node.Lambda], _ = node.Function.(*resolve.Function)
	case *starsyntax.CallExpr:
		if builtinCalled(node) == "param" {
			t.paramCalls = append(t.paramCalls, node)
		}
	}
}

// bindingOf is zero for a name that is no variable, such as that of a method.
func bindingOf(name *starsyntax.Ident) resolve.Binding {
	if binding, ok := name.Binding.(*resolve.Binding); ok {
		return *binding
	}
	return resolve.Binding{}
}

// builtinCalled names the built-in function that is called, if it is one.
func builtinCalled(call *starsyntax.CallExpr) string {
	name, ok := call.Fn.(*starsyntax.Ident)
	if !ok {
		return ""
	}
	scope := bindingOf(name).Scope
	if scope != resolve.Universal && scope != resolve.Predeclared {
		return ""
	}
	return name.Name
}

// paramName is k for the expression param("k", …), and empty for any other.
func paramName(e starsyntax.Expr) string {
	call, ok := e.(*starsyntax.CallExpr)
	if !ok || builtinCalled(call) != "param" || len(call.Args) == 0 {
		return ""
	}
	literal, ok := call.Args[0].(*starsyntax.Literal)
	if !ok {
		return ""
	}
	name, _ := literal.Value.(string)
	return name
}

// definition is x if the variable is first bound by "name = x" and is not assigned again, or else nil.
func (t *tree) definition(name *starsyntax.Ident) starsyntax.Expr {
	first := bindingOf(name).First
	var found starsyntax.Expr
	for _, mention := range t.mentions[first] {
		assignment, ok := t.parent[mention].(*starsyntax.AssignStmt)
		if !ok || assignment.LHS != mention {
			continue
		}
		if mention != first || assignment.Op != starsyntax.EQ {
			return nil
		}
		found = assignment.RHS
	}
	return found
}
