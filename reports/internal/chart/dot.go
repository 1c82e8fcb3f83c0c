package chart

import (
	"fmt"
	"io"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
)

// A GraphWriter writes the graph of moves for another program to lay out.
type GraphWriter func(w io.Writer, title string, nodes []grundy.Node) error

// DOT is the GraphWriter for Graphviz. It uses the colours of WriteGraph.
func DOT(w io.Writer, title string, nodes []grundy.Node) error {
	var b strings.Builder
	b.WriteString("digraph moves {\n")
	fmt.Fprintf(&b, "  label=%s;\n", escape.DOT(title))
	b.WriteString("  labelloc=t;\n  node [shape=box];\n  edge [color=gray60];\n")
	for from, node := range nodes {
		fmt.Fprintf(&b, "  n%d [label=%s", from, escape.DOT(grundy.SumText(node.Sum)))
		if node.Losing {
			b.WriteString(`, style=filled, fillcolor="#ffc9a8"`)
		}
		if node.Grundy != grundy.Unknown || node.Infinite != nil || node.Drawn {
			fmt.Fprintf(&b, `, xlabel="%s"`, node.Symbol())
		}
		b.WriteString("];\n")
		for _, to := range node.Next {
			fmt.Fprintf(&b, "  n%d -> n%d", from, to)
			if nodes[to].Losing {
				b.WriteString(` [color="#0072b2", penwidth=2]`)
			}
			b.WriteString(";\n")
		}
	}
	b.WriteString("}\n")
	_, err := io.WriteString(w, b.String())
	return err
}
