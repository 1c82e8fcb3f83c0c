package star

import (
	"math"
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	starsyntax "go.starlark.net/syntax"
)

// maxFoldBits keeps products of products from filling the memory.
const maxFoldBits = 512

// fold is the value of an expression that does not depend on the position, or else nil.
func (s *constantSearch) fold(e starsyntax.Expr) starlark.Value {
	if value, ok := s.folded[e]; ok {
		return value
	}
	s.folded[e] = nil // which ends the chase through variables that define each other
	value := s.evaluate(e)
	s.folded[e] = value
	return value
}

func (s *constantSearch) evaluate(e starsyntax.Expr) starlark.Value {
	switch e := e.(type) {
	case *starsyntax.Literal:
		return literalNumber(e)
	case *starsyntax.ParenExpr:
		return s.fold(e.X)
	case *starsyntax.Ident:
		if bindingOf(e).Scope == resolve.Global {
			return s.globals[e.Name]
		}
		return s.fold(s.tree.definition(e))
	case *starsyntax.UnaryExpr:
		if e.Op == starsyntax.MINUS {
			return arithmetic(e.Op, starlark.MakeInt(0), s.fold(e.X))
		}
	case *starsyntax.BinaryExpr:
		return arithmetic(e.Op, s.fold(e.X), s.fold(e.Y))
	case *starsyntax.CallExpr:
		if builtinCalled(e) == "int" && len(e.Args) == 1 { // as in int(1e9)
			return integerOf(s.fold(e.Args[0]))
		}
		replacement := s.replacement(s.paramIndex(paramName(e)))
		if replacement != nil {
			value, _ := like(nil, *replacement) // the file's own run would have failed
			return value
		}
	}
	return nil
}

func integerOf(number starlark.Value) starlark.Value {
	if !isFoldable(number) {
		return nil
	}
	integer, err := starlark.NumberToInt(number)
	if err != nil {
		return nil
	}
	return integer
}

func literalNumber(literal *starsyntax.Literal) starlark.Value {
	switch value := literal.Value.(type) {
	case int64:
		return starlark.MakeInt64(value)
	case *big.Int:
		return starlark.MakeBigInt(value)
	case float64:
		return starlark.Float(value)
	}
	return nil
}

// arithmetic applies an operator to two numbers. It is nil for anything else.
func arithmetic(op starsyntax.Token, left, right starlark.Value) starlark.Value {
	if !isFoldable(left) || !isFoldable(right) {
		return nil
	}
	result, _ := starlark.Binary(op, left, right) // nil for a comparison, or a division by zero
	return result
}

func isFoldable(v starlark.Value) bool {
	if integer, ok := v.(starlark.Int); ok {
		return integer.BigInt().BitLen() <= maxFoldBits
	}
	_, isFloat := v.(starlark.Float)
	return isFloat
}

// sizeOf is the absolute value of a number, or the largest int64 if that is less.
func sizeOf(number starlark.Value) int64 {
	var size int64
	integer, err := starlark.NumberToInt(number)
	if err != nil || starlark.AsInt(integer, &size) != nil || size == math.MinInt64 {
		return math.MaxInt64
	}
	return max(size, -size)
}
