package plan

import (
	"github.com/sprague/sprague/grundy/internal/exhaustive"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// bySearch answers from the moves alone. It fits every game, and proves nothing.
type bySearch struct {
	game      *game.Game
	meter     *meter.Meter
	reference bool
	later     *laterMoves // set if only the first move has no shape

	made *exhaustive.Search // nil until it is needed
}

func (b *bySearch) search() *exhaustive.Search {
	if b.made == nil {
		b.made = exhaustive.New(b.game, b.meter, b.reference)
	}
	return b.made
}

func (b *bySearch) answer(r Request) (*Source, error) {
	// A solution shows the value, and after a first move the values are lent.
	if r.Content == game.Outcomes && (r.Purpose == Solving || b.later != nil) {
		r.Content = game.Values
	}
	switch r.Purpose {
	case Proving:
		return nil, meter.ErrUnfit
	case Solving:
		return b.solve(r)
	}
	return b.fill(r)
}

func (b *bySearch) fill(r Request) (*Source, error) {
	if err := b.meter.Fits(r.Box.Volume() * kernel.EntryBytes(game.Values)); err != nil {
		return nil, err
	}
	var lender string
	if b.later != nil && r.Content == game.Values {
		var err error
		if lender, err = b.later.lendTable(b.search(), r.Box); err != nil {
			return nil, err
		}
	}
	table, method, err := b.search().Fill(r.Box, r.Content)
	if err != nil {
		return nil, err
	}
	if lender != "" && method == exhaustive.PlainMethod {
		method += ", after the first move " + lender
	}
	return &Source{Table: table, Content: r.Content, Basis: game.Computed, Method: method}, nil
}

func (b *bySearch) solve(r Request) (*Source, error) {
	source := &Source{Content: r.Content, Basis: game.Computed, Method: exhaustive.PlainMethod}
	err := b.meter.Within(r.SearchEffort, func() error {
		source.At = b.search().Prepare(r.Content, r.position(), 0)
		_, err := source.At(r.position())
		return err
	})
	if err != nil {
		return nil, err
	}
	return source, nil
}
