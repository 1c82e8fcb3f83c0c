package document

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/notation"
	"github.com/sprague/sprague/reports/internal/phrase"
	"github.com/sprague/sprague/reports/internal/table"
)

const (
	// mostListed is how many relations or losing classes a reader may want.
	mostListed = 60
	// pretendedAcross fits a page.
	pretendedAcross = 12
)

// A Quotient is the section on the misère quotient.
type Quotient struct {
	Paragraphs []notation.Text
	// Pretending has the class of each heap.
	Pretending table.Page
}

// NewQuotient sets a quotient as mathematics.
func NewQuotient(q *grundy.Quotient) *Quotient {
	var generators, relations, losing []notation.Text
	for i := range q.Generators {
		generators = append(generators, notation.Read(grundy.GeneratorName(i), grundy.GeneratorName(i)))
	}
	for _, relation := range q.Relations {
		relations = append(relations, slices.Concat(wordText(relation[0]), notation.Read("="), wordText(relation[1])))
	}
	for _, word := range q.Losing {
		losing = append(losing, wordText(word))
	}
	const meaning = "Two sums of heaps are in one class if they have the same misère outcome beside every third. "
	return &Quotient{
		Paragraphs: []notation.Text{
			notation.Plain(meaning + "The quotient has " + phrase.QuotientSize(q) + ". " + phrase.QuotientReach(q)),
			list("Generators", generators),
			list("Relations", relations),
			list("Losing classes", losing),
			notation.Plain(phrase.BeforePretending),
		},
		Pretending: pretending(q),
	}
}

func wordText(word grundy.Word) notation.Text {
	var text notation.Text
	for generator, exponent := range word {
		name := grundy.GeneratorName(generator)
		switch {
		case exponent == 1:
			text = append(text, notation.Read(name, name)...)
		case exponent > 1:
			text = append(text, notation.Read(name, name).Power(fmt.Sprint(exponent))...)
		}
	}
	if text == nil {
		return notation.Number("1")
	}
	return text
}

func list(label string, items []notation.Text) notation.Text {
	text := notation.Plain(label + ": ")
	for i, item := range items[:min(len(items), mostListed)] {
		if i > 0 {
			text = append(text, notation.Plain(", ")...)
		}
		text = append(text, item...)
	}
	switch {
	case len(items) == 0:
		text = append(text, notation.Plain("none")...)
	case len(items) > mostListed:
		text = append(text, notation.Plain(fmt.Sprintf(", and %d more", len(items)-mostListed))...)
	}
	return append(text, notation.Plain(".")...)
}

func pretending(q *grundy.Quotient) table.Page {
	rows, across := phrase.Pretending(q, pretendedAcross)
	page := table.Page{Header: []string{q.Game.Coordinates[0].Name}}
	for column := range across {
		page.Header = append(page.Header, fmt.Sprint("+", column+1))
	}
	for i, row := range rows {
		cells := make([]table.Cell, 1+across)
		cells[0].Text = fmt.Sprint(i * across)
		for column, word := range row {
			if word != nil {
				cells[1+column] = table.Cell{Text: word.String(), Math: wordText(word)}
			}
		}
		page.Rows = append(page.Rows, cells)
	}
	return page
}
