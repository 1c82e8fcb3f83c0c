package star

import (
	"slices"

	starsyntax "go.starlark.net/syntax"
)

// mayTellType reports whether the file could play another game if a set parameter
// were a tuple in place of a list of the same numbers, as it could with S == [1, 2].
// It follows the value through the file, and says no only if every use just reads
// the members. A use that fails for one of the types gives no game, and so no other.
func (t *tree) mayTellType(param string) bool {
	flow := typeFlow{tree: t, followed: map[*starsyntax.Ident]bool{}}
	return slices.ContainsFunc(t.paramCalls, func(call *starsyntax.CallExpr) bool {
		name := paramName(call) // empty if it is computed, and so may be any
		return (name == param || name == "") && flow.shows(call)
	})
}

type typeFlow struct {
	*tree
	followed map[*starsyntax.Ident]bool
}

// shows reports whether the type of a sequence may show where this expression gives it.
func (f typeFlow) shows(e starsyntax.Expr) bool {
	switch user := f.parent[e].(type) {
	case *starsyntax.ForStmt, *starsyntax.ForClause, *starsyntax.IfStmt, *starsyntax.IfClause, *starsyntax.DefStmt:
		return false
	case *starsyntax.ParenExpr:
		return f.shows(user)
	case *starsyntax.SliceExpr:
		return f.shows(user)
	case *starsyntax.CondExpr:
		return user.Cond != e && f.shows(user)
	case *starsyntax.IndexExpr:
		return user.X != e
	case *starsyntax.UnaryExpr:
		return user.Op != starsyntax.NOT
	case *starsyntax.BinaryExpr:
		return f.showsInOperation(user, e)
	case *starsyntax.AssignStmt:
		return f.showsInAssignment(user, e)
	case *starsyntax.CallExpr:
		return f.showsInCall(user, e)
	}
	return true
}

func (f typeFlow) showsInOperation(operation *starsyntax.BinaryExpr, operand starsyntax.Expr) bool {
	switch operation.Op {
	case starsyntax.IN, starsyntax.NOT_IN:
		return operation.Y != operand
	case starsyntax.PLUS, starsyntax.STAR, starsyntax.AND, starsyntax.OR:
		return f.shows(operation)
	}
	return true
}

func (f typeFlow) showsInAssignment(assignment *starsyntax.AssignStmt, side starsyntax.Expr) bool {
	if assignment.Op != starsyntax.EQ { // += changes a list in place, but not a tuple
		return true
	}
	variable, ok := assignment.LHS.(*starsyntax.Ident)
	if ok {
		return assignment.RHS == side && f.showsThrough(variable)
	}
	_, isUnpacked := assignment.LHS.(*starsyntax.TupleExpr)
	return !isUnpacked
}

func (f typeFlow) showsInCall(call *starsyntax.CallExpr, argument starsyntax.Expr) bool {
	switch builtinCalled(call) {
	case "all", "any", "bool", "enumerate", "len", "list", "print", "reversed", "set", "sorted", "tuple", "zip":
		return false
	case "max", "min": // of several arguments, these return one
		return len(call.Args) > 1
	}
	def := f.soleDef(call.Fn)
	place := slices.Index(call.Args, argument)
	if def == nil || place < 0 || place >= len(def.Params) {
		return true
	}
	variable, ok := def.Params[place].(*starsyntax.Ident)
	return !ok || f.showsThrough(variable)
}

// soleDef is the def of a function whose name is otherwise only called, or else nil.
func (f typeFlow) soleDef(function starsyntax.Expr) *starsyntax.DefStmt {
	name, ok := function.(*starsyntax.Ident)
	if !ok {
		return nil
	}
	first := bindingOf(name).First
	def, ok := f.parent[first].(*starsyntax.DefStmt)
	if !ok || def.Name != first {
		return nil
	}
	for _, mention := range f.mentions[first] {
		_, inCall := f.parent[mention].(*starsyntax.CallExpr)
		if mention != first && !inCall {
			return nil
		}
	}
	return def
}

func (f typeFlow) showsThrough(variable *starsyntax.Ident) bool {
	first := bindingOf(variable).First
	if f.followed[first] {
		return false
	}
	f.followed[first] = true
	return slices.ContainsFunc(f.mentions[first], func(mention *starsyntax.Ident) bool { return f.shows(mention) })
}
