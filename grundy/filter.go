package grundy

import (
	"errors"
	"fmt"

	"github.com/sprague/sprague/grundy/internal/game"
)

// OfValue makes a table of Outcomes in which the positions of a value count as losing, and all others as
// winning. Except for the value 0, t must hold Values. The two share their entries.
func (t *Table) OfValue(value int64) (*Table, error) {
	switch {
	case value < 0:
		return nil, fmt.Errorf("no position has the value %d", value)
	case t.Content == Remoteness || t.Content == Outcomes && value != t.Value:
		return nil, errors.New("the positions of a value need a table of the values")
	}
	marked := *t
	marked.Content = Outcomes
	marked.Value = value
	return &marked, nil
}

// Where makes a table that lacks the positions which fail a condition, as if they were not in the game.
// The text is for headings. The two share their entries.
func (t *Table) Where(text string, passes func(p Position) (bool, error)) *Table {
	part := *t
	part.Condition = text
	if t.Condition != "" {
		part.Condition = fmt.Sprintf("(%s) and (%s)", t.Condition, text)
	}
	part.keep = func(p Position) (bool, error) {
		if kept, err := t.keeps(p); !kept {
			return false, err
		}
		return passes(p)
	}
	return &part
}

func (t *Table) keeps(p Position) (bool, error) {
	if t.keep == nil {
		return true, nil
	}
	kept, err := t.keep(p)
	return kept && err == nil, err
}

// shown is the entry of a position in the game, from the one that is stored.
func (t *Table) shown(entry int64) int64 {
	if t.Content != Outcomes {
		return entry
	}
	return game.Toward(t.Value, entry)
}
