package ir

import (
	"strconv"
	"strings"

	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Text writes an expression for a message. It leaves out what stands in braces.
func (n *Node) Text() string {
	switch {
	case n.Name != "" && n.Args == nil:
		return n.Name
	case n.Name != "", n.Form == Tuple:
		return n.Name + "(" + textOfAll(n.Args) + ")"
	}
	switch n.Form {
	case Const:
		return strconv.FormatInt(n.Value, 10)
	case Big:
		return n.Big.String()
	case Apply:
		return n.operatorText()
	case Chain:
		text := n.operandText(0)
		for i, link := range n.Links {
			text += " " + link.Op.Written() + " " + n.operandText(i+1)
		}
		return text
	case Choice:
		return n.operandText(0) + " ? " + n.operandText(1) + " : " + n.Args[2].Text()
	case Span:
		if len(n.Args) == 1 {
			return n.operandText(0) + ".."
		}
		return n.operandText(0) + ".." + n.operandText(1)
	}
	return "{…}"
}

func textOfAll(nodes []*Node) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = n.Text()
	}
	return strings.Join(texts, ", ")
}

func (n *Node) operatorText() string {
	switch {
	case n.Is(op.Not):
		return "not " + n.operandText(0)
	case len(n.Args) == 1:
		return n.Op.Written() + n.operandText(0)
	}
	return n.operandText(0) + " " + n.Op.Written() + " " + n.operandText(1)
}

// operandText writes argument i, in brackets if it would not hold together without.
func (n *Node) operandText(i int) string {
	operand := n.Args[i]
	inner, compound := operand.level()
	outer, _ := n.level()
	groupsToTheLeft := i == 0 && n.Form == Apply && !n.Is(op.Power)
	if !compound || inner > outer || inner == outer && groupsToTheLeft {
		return operand.Text()
	}
	return "(" + operand.Text() + ")"
}

// level is how tightly the node's operator binds, if it has one.
func (n *Node) level() (syntax.Level, bool) {
	switch n.Form {
	case Apply:
		return n.Op.Level, n.Name == ""
	case Chain:
		return syntax.ComparisonLevel, true
	case Span: // which binds just more tightly than this
		return syntax.UpToLevel, true
	}
	return syntax.NoLevel, n.Form == Choice
}

// Start is where the expression begins, while At may be its operator.
func (n *Node) Start() syntax.Pos {
	if len(n.Args) == 0 {
		return n.At
	}
	first := n.Args[0].Start()
	if first.Line < n.At.Line || first.Line == n.At.Line && first.Column < n.At.Column {
		return first
	}
	return n.At
}
