package exhaustive

import (
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/search"
)

// formsKind is the table of forms. It comes before the tables that use them.
const formsKind = "forms"

// A savedEngine has the kind of its table in a checkpoint.
type savedEngine struct {
	kind   string
	engine *search.Engine
}

func (s *Search) savedEngines() []savedEngine {
	engines := []savedEngine{
		{kind: "search values", engine: s.values},
		{kind: "search remoteness", engine: s.remoteness},
		{kind: "search genus", engine: s.genera},
	}
	if s.outcomes != nil {
		engines = append(engines, savedEngine{kind: "search outcomes", engine: s.outcomes})
	}
	if s.forms == nil {
		return engines
	}
	sumValues, sumRemoteness := s.forms.SumEngines(s.game.Misere)
	return append(engines,
		savedEngine{kind: "search forms", engine: s.formOf},
		savedEngine{kind: "sum values", engine: sumValues},
		savedEngine{kind: "sum remoteness", engine: sumRemoteness},
	)
}

// Saved lists all that the search has found.
func (s *Search) Saved() []*partial.Table {
	var tables []*partial.Table
	if s.forms != nil {
		tables = append(tables, &partial.Table{Kind: formsKind, List: s.forms.Saved()})
	}
	for _, saved := range s.savedEngines() {
		tables = append(tables, saved.engine.Saved(saved.kind))
	}
	return tables
}

// Restore takes over a saved table, if its kind is one of the search's own.
func (s *Search) Restore(t *partial.Table) (own bool, err error) {
	if t.Kind == formsKind && s.forms == nil {
		return true, s.Forms().Restore(t.List)
	}
	for _, saved := range s.savedEngines() {
		if saved.kind == t.Kind {
			s.restored = s.restored || saved.engine == s.values
			return true, saved.engine.Restore(t)
		}
	}
	return false, nil
}
