package grundy

import (
	"errors"
	"fmt"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/plan"
)

// Content is what a table holds for each position.
type Content int

// The contents.
const (
	// Values are Grundy values; under misère play, misère values.
	Values = Content(game.Values)
	// Outcomes are 0 where the player to move loses and 1 elsewhere. They take
	// less time and memory than values.
	Outcomes = Content(game.Outcomes)
	// Remoteness is the number of moves that the game lasts when the winner
	// hurries and the loser stalls.
	Remoteness = Content(game.Remoteness)
)

func (c Content) validate() error {
	if c < Values || c > Remoteness {
		return fmt.Errorf("%d is no Content: give Values, Outcomes or Remoteness", c)
	}
	return nil
}

// A Table has an entry for each position of a box that is in the game. Its
// positions have one coordinate for each range of Box. One goroutine at a
// time may read it.
type Table struct {
	Game    *Game
	Box     Box
	Content Content
	Basis   Basis
	// Method names the kernel or theorem that gave the entries.
	Method string
	// Value, in a table from OfValue, is that of the positions which count as losing.
	Value int64
	// Condition, in a table from Where, is what its positions pass.
	Condition string
	// Mixed says that an entry may be below Outside, and stand for what is no number: a draw, an infinite value,
	// or something that is not known. Outcome and ValueAt read it. It takes a Loopy game, or Options.Partial.
	Mixed bool

	keep    func(Position) (bool, error) // nil keeps all
	entries game.Table
	whole   game.Box      // Box, in all the coordinates of the game
	asked   game.Position // the position that At was given, likewise
}

func newTable(g *Game, box Box, content Content, source *plan.Source) *Table {
	return &Table{
		Game:    g,
		Box:     box,
		Content: content,
		Basis:   Basis(source.Basis),
		Method:  source.Method,
		Mixed:   source.Mixed,
		entries: source.Table,
		whole:   g.whole(box),
	}
}

// Outside is the entry of a position that is not in the game.
const Outside = game.Outside

// At returns the entry of p, or Outside.
func (t *Table) At(p Position) (int64, error) {
	t.asked = append(t.asked[:0], t.whole.Least...)
	for i, r := range t.Box {
		if len(p) != len(t.Box) || p[i] < r.Min || p[i] > r.Max {
			return 0, fmt.Errorf("%v is not in the table of %v", p, t.Box)
		}
		t.asked[t.whole.Axes[i]] = p[i]
	}
	entry, err := t.entries.At(t.asked)
	if err != nil || entry == Outside {
		return entry, err
	}
	if kept, err := t.keeps(p); !kept {
		return Outside, err
	}
	return t.shown(entry), nil
}

// Loses reports whether an entry of this table is a loss for the player to move.
func (t *Table) Loses(entry int64) bool {
	if t.Content == Remoteness && entry < Outside {
		return entry == game.Lost
	}
	if t.Content == Remoteness {
		return entry%2 == int64(game.LosingParity(t.Game.Misere))
	}
	return entry == 0
}

// Each visits the positions in order, the last coordinate running fastest,
// until visit returns false. It must neither keep nor change p. An error comes
// only from a condition, or from entries that are worked out as they are read.
func (t *Table) Each(visit func(p Position, entry int64) bool) error {
	if t.Value == 0 && t.keep == nil {
		return t.each(t.Content, visit)
	}
	content := t.Content
	if t.Value > 0 {
		content = Values
	}
	var failure error
	err := t.each(content, func(p Position, entry int64) bool {
		var kept bool
		kept, failure = t.keeps(p)
		return failure == nil && (!kept || visit(p, t.shown(entry)))
	})
	return errors.Join(err, failure)
}

func (t *Table) each(content Content, visit func(p Position, entry int64) bool) error {
	box := t.visited()
	if len(box.Axes) == len(box.Least) {
		return t.entries.Each(box, game.Content(content), func(p game.Position, entry int64) bool {
			return visit(Position(p), entry)
		})
	}
	shown := make(Position, len(box.Axes))
	return t.entries.Each(box, game.Content(content), func(p game.Position, entry int64) bool {
		return visit(t.narrow(p, shown), entry)
	})
}

// EachLosing is like Each for the losing positions alone.
func (t *Table) EachLosing(visit func(p Position) bool) error {
	if t.entries.NextLosing == nil || t.Value > 0 {
		return t.Each(func(p Position, entry int64) bool { return !t.Loses(entry) || visit(p) })
	}
	shown := make(Position, len(t.Box))
	var failure error
	t.entries.EachLosing(t.visited(), func(p game.Position) bool {
		var kept bool
		kept, failure = t.keeps(t.narrow(p, shown))
		return failure == nil && (!kept || visit(shown))
	})
	return failure
}

// visited is Box in all the coordinates of the game. A caller may have narrowed Box.
func (t *Table) visited() game.Box {
	for i, r := range t.Box {
		c := t.whole.Axes[i]
		t.whole.Least[c] = r.Min
		t.whole.Most[c] = r.Max
	}
	return t.whole
}

// narrow writes over shown the coordinates of p that the table has.
func (t *Table) narrow(p game.Position, shown Position) Position {
	for i, c := range t.whole.Axes {
		shown[i] = p[c]
	}
	return shown
}
