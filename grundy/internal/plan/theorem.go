package plan

import (
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/theorem"
)

// shownHeaps is how far the table goes that comes with a theorem's period.
const shownHeaps = 255

// byTheorem answers by the theorem that solves the game.
type byTheorem struct {
	theorem theorem.Theorem // may be nil
	meter   *meter.Meter
}

// valuesByTheorem fits if the theorem gives values.
func (b *byTheorem) valuesByTheorem(r Request) (*Source, error) {
	if b.theorem == nil || b.theorem.Content() != game.Values || r.Content == game.Remoteness {
		return nil, meter.ErrUnfit
	}
	return b.answer(r)
}

// outcomesByTheorem fits if the theorem says who wins, and that is enough.
func (b *byTheorem) outcomesByTheorem(r Request) (*Source, error) {
	if b.theorem == nil || r.Content != game.Outcomes {
		return nil, meter.ErrUnfit
	}
	return b.answer(r)
}

func (b *byTheorem) answer(r Request) (*Source, error) {
	source := &Source{
		Table:   game.Table{At: b.theorem.At},
		Content: b.theorem.Content(),
		Basis:   game.Proved,
		Method:  b.theorem.Name(),
		MovesTo: b.theorem.MovesTo,
	}
	switch r.Purpose {
	case Listing:
		return source, affordListing(b.meter, r)
	case Counting:
		return b.count(source, r)
	case Proving:
		return b.prove(source, r)
	}
	return source, nil
}

func (b *byTheorem) count(source *Source, r Request) (*Source, error) {
	counter, ok := b.theorem.(theorem.Counter)
	if !ok {
		return source, affordListing(b.meter, r)
	}
	source.Counter = counter
	return source, nil
}

func (b *byTheorem) prove(source *Source, r Request) (*Source, error) {
	if lawful, ok := b.theorem.(theorem.Lawful); ok {
		source.Law = lawful.Law(r.Content)
	}
	periodic, ok := b.theorem.(theorem.Periodic)
	if !ok && source.Law == nil {
		return nil, meter.ErrUnfit
	}
	if !ok {
		return source, nil
	}
	period, err := periodic.Period(r.Content)
	if err != nil {
		return nil, err
	}
	source.Period = &period
	source.CheckedTo = min(r.Box.Most[0], shownHeaps)
	return source, nil
}

// affordListing holds a table that is worked out as it is read to the limits of a
// stored one, so that its size is refused in the same way.
func affordListing(m *meter.Meter, r Request) error {
	if err := m.Fits(r.Box.Volume() * kernel.EntryBytes(r.Content)); err != nil {
		return err
	}
	return m.Afford(r.Box.Volume())
}
