package reports_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

func ExampleWriteChart() {
	rule, err := rules.Load("position a, b; take (k, 0), (0, k), (k, k) for k in 1..")
	if err != nil {
		log.Fatal(err)
	}
	game, err := rule.Game(rules.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	table, err := grundy.Tabulate(context.Background(), game.Game, game.Box(300), grundy.Outcomes, grundy.Options{})
	if err != nil {
		log.Fatal(err)
	}
	lines, err := study.FindLines(table)
	if err != nil {
		log.Fatal(err)
	}
	var svg strings.Builder
	series := []reports.Series{{Table: table, Lines: lines}}
	err = reports.WriteChart(&svg, series, reports.ChartOptions{Format: reports.SVG})
	fmt.Println(lines[0].Exact, lines[1].Exact, strings.Contains(svg.String(), "<svg"), err)
	// Output: φ 1/φ true <nil>
}
