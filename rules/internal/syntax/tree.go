package syntax

import "math/big"

// A File is the statements of a rule.
type File struct {
	Name     string
	About    []string
	Misere   bool
	Loopy    bool
	Position []*Name // nil if the rule has no such line
	// Unordered is where that word stands, or nil.
	Unordered                    *Pos
	Params, Lets, States, Ranges []*Definition
	Claims                       []*Definition
	Lines                        []*Line
	Stops, Requires              []Expr
}

// A Definition gives a name a value, or with Args, makes it a function.
type Definition struct {
	Name  *Name
	Args  []*Name
	Value Expr
}

// A Line lists moves.
type Line struct {
	Pos
	First bool
	Verb  Verb
	List  *List
	Code  string // of an octal line; it may hold "?"
}

// A Verb is the keyword of a move line.
type Verb string

// The verbs.
const (
	noVerb Verb = ""
	Take   Verb = "take"
	Move   Verb = "move"
	Split  Verb = "split"
	Octal  Verb = "octal"
)

func verbOf(keyword string) Verb {
	switch verb := Verb(keyword); verb {
	case Take, Move, Split, Octal:
		return verb
	}
	return noVerb
}

// An Expr is a number, a set or a tuple.
type Expr interface{ Start() Pos }

// Start is where an error about the expression points.
func (p Pos) Start() Pos { return p }

type (
	// Number is a literal.
	Number struct {
		Pos
		Value *big.Int
	}
	// Name is a variable, a parameter or a built-in set.
	Name struct {
		Pos
		Text string
	}
	// Unary is -X or not X.
	Unary struct {
		Pos
		Op string
		X  Expr
	}
	// Binary is an arithmetic or logical operator, or upto.
	Binary struct {
		Pos
		Op   string
		X, Y Expr
	}
	// Chain is one or more comparisons, such as 0 < k <= n or k not in S.
	Chain struct {
		Pos
		Ops   []string
		Terms []Expr
	}
	// Choice is If ? Then : Else.
	Choice struct {
		Pos
		If, Then, Else Expr
	}
	// Call applies a function.
	Call struct {
		Pos
		Name *Name
		Args []Expr
	}
	// Tuple is two or more entries in round brackets.
	Tuple struct {
		Pos
		Entries []Expr
	}
	// Span is Lo..Hi; Hi is nil if it has no end.
	Span struct {
		Pos
		Lo, Hi Expr
	}
	// List is the items of a move line or of a set in braces.
	List struct {
		Pos
		Items, Except []Expr
		Clauses       []Clause
	}
)

// A Clause is "for Var in Expr", or "if Expr" where Var is nil.
type Clause struct {
	Var  *Name
	Expr Expr
}
