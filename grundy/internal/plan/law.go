package plan

import (
	"errors"

	"github.com/sprague/sprague/grundy/internal/discover"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/moves"
	"github.com/sprague/sprague/grundy/internal/prove"
)

const (
	// briefProof is the effort for a proof where something else may answer: about a fifth of a second.
	briefProof = 40_000_000
	// Where nothing else can, it gets this part of the limit, which leaves a refusal quick.
	lastProofShare = 2
	// A failed attempt is made again only with so many times the effort.
	retryFactor = 4
	// valuesShare is the part of an effort that goes to the values, if the losing positions would do.
	valuesShare = 4
)

// byLaw answers by an automaton that has been proved to be the game's law.
type byLaw struct {
	// finder is nil until the rules have been read, and if they cannot be.
	finder   *discover.Finder
	unread   error
	attempts map[discover.Goal]attempt
}

// An attempt is the latest search for one law.
type attempt struct {
	law     *prove.Law
	failure error
	effort  int64
}

// Finder reads the rules for the prover. Its error says why they cannot be.
func (p *Planner) Finder() (*discover.Finder, error) {
	b := &p.byLaw
	if b.finder != nil || b.unread != nil {
		return b.finder, b.unread
	}
	if p.settings.Reference {
		return nil, errors.New("the reference engine proves nothing")
	}
	if p.game.Loopy {
		return nil, errors.New("a proof needs play to end, and this game is loopy")
	}
	rules, err := prove.Read(p.game)
	if err != nil {
		b.unread = err
		return nil, err
	}
	// The tables are another planner's, so that they rest on no law, and are not saved.
	plain := *p.game
	plain.Whole = nil
	tables := New(&plain, p.meter, Settings{})
	b.attempts = map[discover.Goal]attempt{}
	b.finder = &discover.Finder{Rules: rules, Game: p.game, Meter: p.meter}
	b.finder.Tabulate = func(box game.Box, content game.Content) (game.Table, error) {
		source, err := tables.Answer(Request{Purpose: Listing, Box: box, Content: content})
		if err != nil {
			return game.Table{}, err
		}
		return source.Table, nil
	}
	return b.finder, nil
}

// Discover looks for one law. The error says why there is none.
func (p *Planner) Discover(goal discover.Goal, effort int64) (*prove.Law, error) {
	finder, err := p.Finder()
	if err != nil {
		return nil, err
	}
	latest, tried := p.byLaw.attempts[goal]
	if latest.law == nil && (!tried || effort/retryFactor >= latest.effort) {
		latest.effort = effort
		latest.law, latest.failure = finder.Find(goal, effort)
		if err := p.meter.Cancelled(); err != nil {
			return nil, err
		}
		p.byLaw.attempts[goal] = latest
	}
	return latest.law, latest.failure
}

// BestLaw is that of the values, or else that of the losing positions if the content is Outcomes.
func (p *Planner) BestLaw(content game.Content, effort int64) (*prove.Law, error) {
	finder, err := p.Finder()
	if err != nil {
		return nil, err
	}
	if content == game.Values || finder.Splits() {
		return p.Discover(discover.Goal{All: true}, effort)
	}
	if law, _ := p.Discover(discover.Goal{All: true}, effort/valuesShare); law != nil {
		return law, nil
	}
	return p.Discover(discover.Goal{}, effort)
}

// lawFor is nil unless a law gives some content up to a corner.
func (p *Planner) lawFor(corner game.Position, content game.Content, effort int64) *prove.Law {
	finder, err := p.Finder()
	if err != nil || content == game.Remoteness || !finder.Covers(corner) {
		return nil
	}
	law, _ := p.BestLaw(content, effort)
	return law
}

// sourceOf is nil for no law.
func (p *Planner) sourceOf(law *prove.Law) *Source {
	if law == nil {
		return nil
	}
	source := &Source{Content: law.Content(), Basis: game.Proved, Method: discover.Method(law)}
	source.At = law.At
	source.Pick = func(position game.Position, entry int64, picker *moves.Picker) error {
		// The same move may come in each order of its parts, or of its heaps.
		const orders = 6
		most := picker.Most() + 1
		if law.Splits() || p.game.Unordered {
			most *= orders
		}
		all, err := law.MovesTo(position, entry, most, func(parts []game.Position) { picker.Add(parts...) })
		picker.Partial = !all
		return err
	}
	return source
}

// listFar falls back on a law for a few positions that no table reaches.
func (p *Planner) listFar(r Request, err error) (*Source, error) {
	isFar := r.Purpose == Listing && tableVolume(p.game, r.Box) > sparseShare*max(r.Box.Volume(), farHeap)
	if !isFar || !meter.IsLimit(err) {
		return nil, err
	}
	source := p.sourceOf(p.lawFor(r.Box.Most, r.Content, FullEffort(p.meter)/lastProofShare))
	if source == nil {
		return nil, err
	}
	return source, affordListing(p.meter, r)
}
