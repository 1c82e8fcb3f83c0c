package ir

import "github.com/sprague/sprague/rules/internal/op"

// maxTypeQueries ends the search for the type of functions that only ever call
// each other, which would otherwise double with each of them.
const maxTypeQueries = 2000

// An inference finds the types of nodes as they are asked for. A call inside its
// own recursion has the zero Type, so the other branch of a choice decides.
type inference struct {
	// Both are by the index of a function.
	entered []bool
	queries []int
}

func (in *inference) typeOf(n *Node) Type {
	if n.Type == (Type{}) {
		n.Type = in.infer(n)
	}
	return n.Type
}

func (in *inference) infer(n *Node) Type {
	switch n.Form {
	case Call:
		return in.ofCall(n.Func)
	case Choice:
		return in.typeOf(n.Args[1]).join(in.typeOf(n.Args[2]))
	case Tuple:
		var t Type
		for _, entry := range n.Args {
			t = t.join(in.typeOf(entry))
		}
		t.Width = len(n.Args)
		return t
	case List:
		t := Type{Set: true}
		for _, item := range n.List.Items {
			t = t.join(in.typeOf(item))
		}
		for _, clause := range n.List.Clauses {
			t.Endless = t.Endless || clause.IsFor() && in.typeOf(clause.Set).Endless
		}
		return t
	case Span:
		return Type{Width: 1, Set: true, Endless: len(n.Args) == 1}
	case Apply:
		return Type{Width: 1, Set: n.Op.Class == op.BuiltinSet || n.Is(op.UpTo), Endless: n.Op.Endless}
	}
	return Type{Width: 1}
}

func (in *inference) ofCall(f *Function) Type {
	if in.entered[f.Index] {
		return Type{}
	}
	in.queries[f.Index]++
	if in.queries[f.Index] > maxTypeQueries && f.Body.Type == (Type{}) {
		return Type{Width: 1}
	}
	in.entered[f.Index] = true
	t := in.typeOf(f.Body)
	in.entered[f.Index] = false
	return t
}

// join is the least type that covers both.
func (t Type) join(u Type) Type {
	return Type{Width: max(t.Width, u.Width), Set: t.Set || u.Set, Endless: t.Endless || u.Endless}
}
