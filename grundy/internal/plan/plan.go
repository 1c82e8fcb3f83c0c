// Package plan decides how a question about a game is answered. Every entry
// point of package grundy asks it, and nothing else picks a method.
//
// It goes down one ladder, and takes the first method that fits: a theorem that
// gives values, a proved period, a theorem that gives outcomes, a kernel, and last
// the search, which fits every game. A position to be solved may also be answered
// by a checked claim or by a guess (solve.go), where none of those is quick. In a loopy
// game, retrograde analysis takes the place of the search (loopy.go). Where
// that would go through misère sums, a quotient is tried before it (quotient.go).
package plan

import (
	"errors"
	"fmt"

	"github.com/sprague/sprague/grundy/internal/exhaustive"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel/kernels"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/moves"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/theorem"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Purpose is what the entries are wanted for, which decides what is worth doing.
type Purpose int

// The purposes. They are bits, so that a method can serve several.
const (
	// Listing reads every entry of the box.
	Listing Purpose = 1 << iota
	// Counting needs only how often each entry occurs in the box.
	Counting
	// Solving reads the box's one position, and its options.
	Solving
	// Proving wants a law for all positions, and may compute the box to get one.
	Proving
)

// A Request is a question to the planner.
type Request struct {
	Purpose Purpose
	Box     game.Box
	Content game.Content
	// Effort is the most steps for a kernel when solving or proving; 0 is no bound.
	Effort int64
	// SearchEffort is the most steps for the search when solving. For a table of a loopy game it is the
	// most beyond the box, and 0 is the full effort.
	SearchEffort int64
	// Partial lets a list of misère values have gaps.
	Partial bool
}

// position is the one to be solved.
func (r Request) position() game.Position { return r.Box.Most }

// A Source is the planner's answer: the entries, and why they are true.
type Source struct {
	game.Table
	// Content may be Values where Outcomes were asked for.
	Content game.Content
	Basis   game.Basis
	// Method names it for users.
	Method string
	// CheckedTo is how far a formula was checked, or the values computed for a proof.
	CheckedTo int64
	// Untested names a threshold below the position that a claim's check did not reach.
	Untested string
	// Mixed says that entries may be below game.Outside.
	Mixed bool

	// The rest may be nil.

	// MovesTo finds options without listing them all, as a theorem.Theorem does.
	MovesTo func(p game.Position, entry int64, yield func(game.Position) bool) error
	// Pick is like MovesTo, for options that may have several parts, or not be all.
	Pick func(p game.Position, entry int64, picker *moves.Picker) error
	// Screen is At without the test that p is in the game. It rules options out.
	Screen func(p game.Position) (int64, error)
	// Period is proved for the entries, of a game with one coordinate.
	Period *theorem.Period
	// Counter counts the entries of one heap without reading each.
	Counter theorem.Counter
	// CountedAxis is the coordinate of that heap. All others have one value in the box.
	CountedAxis int
	// Law is proved for the entries, if they were wanted for proving.
	Law law.Law

	formula *formula // if the entries are those of one
}

// Withdrawn reports whether the entries are those of a formula that has since failed a test.
func (s *Source) Withdrawn() bool { return s.formula != nil && s.formula.refuted != nil }

// OptionEntry is the entry of an option, given its arranged parts, or game.Outside.
// It fails with moves.ErrUnlisted where the entries of the parts do not add up.
func (s *Source) OptionEntry(parts []game.Position, misere bool) (int64, error) {
	var xor int64
	winning := 0
	for _, p := range parts {
		entry, err := s.At(p)
		if err != nil || entry == game.Outside {
			return game.Outside, err
		}
		xor ^= entry
		if entry != 0 {
			winning++
		}
	}
	switch {
	case misere && len(parts) > 1, s.Content == game.Outcomes && winning > 1:
		return 0, moves.ErrUnlisted
	case misere && len(parts) == 0: // whoever is left without a move wins
		return 1, nil
	}
	return xor, nil
}

// A ladder is the methods that read a game's shape, with what each has computed.
type ladder struct {
	byTheorem
	byPeriod
	byKernel
	bySlices
}

// A rung is a method, which answers a request or returns meter.ErrUnfit.
type rung struct {
	serves Purpose
	answer func(*ladder, Request) (*Source, error)
}

// rungs lists the methods in the order of preference.
func rungs() []rung {
	return []rung{
		{serves: Listing | Counting | Solving | Proving, answer: (*ladder).entriesBySlices},
		{serves: Listing | Counting | Solving | Proving, answer: (*ladder).valuesByTheorem},
		{serves: Listing | Counting | Solving | Proving, answer: (*ladder).valuesByPeriod},
		{serves: Solving, answer: (*ladder).valuesIfCheap},
		{serves: Solving | Proving, answer: (*ladder).outcomesByTheorem},
		{serves: Listing | Counting | Solving, answer: (*ladder).entriesByKernel},
	}
}

func newLadder(shaped *game.Game, m *meter.Meter, set *kernels.Set) *ladder {
	return &ladder{
		byTheorem: byTheorem{theorem: theorem.For(shaped, m), meter: m},
		byPeriod:  newByPeriod(shaped, m, set),
		byKernel:  byKernel{game: shaped, meter: m, kernels: set},
	}
}

// obstacle says what kept the latest request from a kernel, if that is known.
func (l *ladder) obstacle() *relation.Obstacle {
	if slice := l.bySlices.latest; slice != nil && slice.obstacle() != nil {
		return slice.obstacle()
	}
	return l.byKernel.kernels.Obstacle
}

// answer is that of the first method that fits. A method that meets a limit fits.
func (l *ladder) answer(r Request) (*Source, error) {
	for _, method := range rungs() {
		if method.serves&r.Purpose == 0 {
			continue
		}
		source, err := method.answer(l, r)
		if !errors.Is(err, meter.ErrUnfit) {
			return source, err
		}
	}
	return nil, meter.ErrUnfit
}

// Settings are what a planner needs beside the game.
type Settings struct {
	// Reference turns off all kernels and theorems.
	Reference bool
	// Checkpointed says that Saved will be called.
	Checkpointed bool
	// Claim is the game's own, and TryClaim checks it on small positions.
	Claim    game.Claim
	TryClaim func() (Trial, error)
	// Thresholds lists those beyond a table up to some heap. It is needed with a formula.
	Thresholds func(tested int64) []game.Threshold
}

// A Planner answers questions about one game, and keeps what it has computed.
type Planner struct {
	game     *game.Game
	shaped   *game.Game // what the shape describes
	meter    *meter.Meter
	settings Settings

	kernels  *kernels.Set
	ladder   *ladder // nil if there is no shape
	bySearch bySearch
	quick    quickTries
	rivalry  rivalry
	byLaw    byLaw
	claim    *formula // once it has been checked
	guess    *formula // once it has been asked for

	byRetrograde byRetrograde
	byQuotient   byQuotient
}

// New returns the planner for a game.
func New(g *game.Game, m *meter.Meter, settings Settings) *Planner {
	p := &Planner{game: g, shaped: g.Shaped(), meter: m, settings: settings}
	if settings.Reference {
		p.shaped.Shape = nil
	}
	p.kernels = kernels.New(p.shaped, m, settings.Checkpointed)
	p.bySearch = bySearch{game: g, meter: m, reference: settings.Reference}
	p.quick = quickTries{patience: firstPatience}
	if p.shaped.Shape == nil {
		return p
	}
	p.ladder = newLadder(p.shaped, m, p.kernels)
	if g.HasFirst && !p.shaped.HasFirst {
		p.bySearch.later = &laterMoves{game: g, meter: m, ladder: p.ladder}
	} else if !settings.Checkpointed { // which holds the tables of one game
		p.ladder.bySlices = newBySlices(p.shaped, m)
	}
	return p
}

// HasShape reports whether any kernel or theorem may apply.
func (p *Planner) HasShape() bool { return p.shaped.Shape != nil }

// HasRelation reports whether the shape is a relation, which may turn out to suit no kernel.
func (p *Planner) HasRelation() bool {
	_, ok := p.shaped.Shape.(relation.Relation)
	return ok
}

// Answer answers from the rules alone. Only a request for proving may get
// meter.ErrUnfit.
func (p *Planner) Answer(r Request) (*Source, error) {
	if p.game.Loopy {
		return p.answerLoopy(r)
	}
	if p.tabulatesByQuotient(r) {
		return p.answerByQuotient(r)
	}
	if r.Purpose == Proving {
		if source, err := p.earlyPeriod(r); source != nil || err != nil {
			return source, err
		}
	}
	source, err := p.byLadder(r)
	if err != nil {
		return p.listFar(r, err)
	}
	return source, nil
}

func (p *Planner) byLadder(r Request) (*Source, error) {
	if p.HasRelation() {
		return p.byRelation(r)
	}
	source, err := p.byShape(r)
	if errors.Is(err, meter.ErrUnfit) {
		return p.explainedSearch(r)
	}
	if r.Purpose != Solving || !meter.IsLimit(err) {
		return source, err
	}
	// Where a kernel is too slow, only a search that meets few positions is quicker.
	r.SearchEffort = min(r.SearchEffort, p.quick.patience)
	source, searchErr := p.bySearch.answer(r)
	if meter.IsLimit(searchErr) {
		return nil, err
	}
	return source, searchErr
}

func (p *Planner) byShape(r Request) (*Source, error) {
	later := p.bySearch.later
	switch {
	case p.ladder == nil, later != nil && r.Purpose != Solving:
		return nil, meter.ErrUnfit
	case later != nil:
		return later.answer(r)
	}
	return p.ladder.answer(r)
}

// Search is the game's search, for sums that must be searched whole.
func (p *Planner) Search() *exhaustive.Search { return p.bySearch.search() }

// Saved lists all that has been computed, for a checkpoint.
func (p *Planner) Saved() []*partial.Table {
	var tables []*partial.Table
	for _, t := range append(p.Search().Saved(), p.kernels.Saved()...) {
		if t.Done > 0 || len(t.List) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

// Restore takes over a table that Saved gave.
func (p *Planner) Restore(t *partial.Table) error {
	if own, err := p.kernels.Restore(t); own {
		return err
	}
	if own, err := p.Search().Restore(t); own {
		p.rivalry.searchRestored = true
		return err
	}
	return fmt.Errorf("it has a table of %q, which needs a later release", t.Kind)
}
