package request

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/cmd/internal/summary"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

// gamesPerProgress is how many games are put to the filter between two reports of
// progress, since a report costs more than the filter does.
const gamesPerProgress = 1 << 12

// WholeSweep is the shard that has every game.
const WholeSweep = "1/1"

// A SweepQuestion says which games of a family to study, and what to ask of each.
type SweepQuestion struct {
	// Where, if not empty, is a condition on the parameters.
	Where string
	// Shard is I/N, to take only the games I, I+N, …, or WholeSweep. An empty one is
	// refused: it may be an unset variable of a job that was meant to run a part.
	Shard string
	// Losing asks for the period of the outcomes, not of the values.
	Losing bool
	// At, if not empty, is a position whose value is wanted.
	At string
	// Check tests the rule's claim.
	Check bool
	// Sort, if not empty, is the column to rank the rows by, largest first.
	Sort string
	// Top, if positive, ranks the rows and keeps so many.
	Top int64
}

// A Sweep is the plan for studying a family. Call CountGames, then Run, each once.
type Sweep struct {
	// Format writes the rows, once the caller has set its field Format.
	Format reports.SweepFormat
	Shard  Shard
	// Summary is complete after Run.
	Summary *summary.Summary

	request  Request
	question SweepQuestion
	family   *rules.Family
	at       []int64
}

// A Shard is the games Index, Index+Count, … of a sweep, counted from 1.
type Shard struct{ Index, Count int64 }

func parseShard(text string) (Shard, error) {
	var s Shard
	_, err := fmt.Sscanf(rules.Fold(text)+"\n", "%d/%d\n", &s.Index, &s.Count) // the line end refuses anything after N
	if err != nil || s.Index < 1 || s.Index > s.Count {
		return Shard{}, fmt.Errorf("--shard %s: expected I/N, with I from 1 to N", text)
	}
	return s, nil
}

func (s Shard) has(game int64) bool { return (game-1)%s.Count == s.Index-1 }

// size is the number of the shard's games in a sweep of so many.
func (s Shard) size(games int64) int64 { return (games + s.Count - s.Index) / s.Count }

// NewSweep plans a sweep, and refuses a question that would fail for every game.
func (r Request) NewSweep(rule string, q SweepQuestion) (*Sweep, error) {
	parsed, settings, err := r.ruleAndSettings(rule)
	if err != nil {
		return nil, err
	}
	s := &Sweep{request: r, question: q}
	s.family, err = parsed.Family(settings.choices, q.Where, settings.Settings)
	if err != nil {
		return nil, err
	}
	s.Shard, err = parseShard(q.Shard)
	if err != nil {
		return nil, err
	}
	s.at, err = position.Heaps("--at", q.At)
	if err != nil {
		return nil, err
	}
	if err := s.tryFirstGame(); err != nil {
		return nil, err
	}
	s.Format = reports.SweepFormat{
		Names: s.family.Names(),
		At:    q.At != "",
		Check: q.Check,
		ID:    s.fingerprint(parsed, settings.choices),
	}
	if err := s.Format.Validate(); err != nil {
		return nil, err
	}
	s.Summary, err = summary.New(summary.Options{
		Names:  s.Format.Names,
		HasAt:  s.Format.At,
		Sort:   q.Sort,
		Top:    q.Top,
		Memory: cmp.Or(r.Memory, grundy.DefaultMemory()),
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// tryFirstGame finds what is wrong with the question: that is wrong for every game, so one shows it.
func (s *Sweep) tryFirstGame() error {
	g, err := s.family.Game(0)
	if err != nil {
		return nil // this is the fault of one game, and its row will say so
	}
	_, err = s.task(g)
	return err
}

// CountGames sets Format.Games, which every row of CSV states. With a filter, it
// has to go through the whole family.
func (s *Sweep) CountGames(ctx context.Context) error {
	all := s.family.Len()
	if s.question.Where == "" {
		s.Format.Games = all
		return nil
	}
	progress := s.request.begin()
	var kept int64
	for i := range all {
		keep, err := s.family.Keeps(i)
		if err != nil {
			return fmt.Errorf("for %s: %w", s.GameName(s.family.Labels(i)), err)
		}
		if keep {
			kept++
		}
		if progress != nil && i%gamesPerProgress == 0 {
			progress(i, all)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	s.Format.Games = kept
	return nil
}

// GameName names the game of a row by its labels, as "a = 2, b = 5".
func (s *Sweep) GameName(labels []string) string { return memberName(s.Format.Names, labels) }

// CanResume reports whether a run may skip rows that an earlier one finished.
// A ranking, and the search for a game in which the claim fails, need them all.
func (s *Sweep) CanResume() bool { return !s.Summary.Ranks() && !s.question.Check }

// Finished is the games of a shard that an earlier run has studied. The zero value has none.
type Finished struct {
	Rows int64
	Has  func(game int64) bool
}

// Run studies the games of the shard, but for those to skip. It emits
// each row as it comes, or if they are ranked, all of them at the end.
func (s *Sweep) Run(ctx context.Context, skip Finished, emit func(study.Row) error) error {
	opt := s.request.options()
	if s.request.To == nil {
		opt.Effort = s.request.effort(sweepShare)
		opt.Steps = opt.Effort
	}
	done := skip.Rows
	total := s.Shard.size(s.Format.Games)
	err := study.Sweep(ctx, s.members(skip), opt, func(row study.Row) error {
		done++
		if opt.Progress != nil {
			opt.Progress(done, total)
		}
		if err := s.Summary.Add(row); err != nil {
			return err
		}
		if s.Summary.Ranks() {
			return nil
		}
		return emit(row)
	})
	if err != nil {
		return err
	}
	for _, row := range s.Summary.Ranking() {
		if err := emit(row); err != nil {
			return err
		}
	}
	return nil
}

// members gives the games of the shard, but for those to skip.
func (s *Sweep) members(skip Finished) iter.Seq[study.Member] {
	return func(yield func(study.Member) bool) {
		var number int64 // among the games that pass the filter, from 1
		for i := range s.family.Len() {
			keep, _ := s.family.Keeps(i) // CountGames has met any error
			if !keep {
				continue
			}
			number++
			if !s.Shard.has(number) || skip.Rows > 0 && skip.Has(number) {
				continue
			}
			member := study.Member{Number: number, Make: func() (study.Task, error) { return s.labelledTask(i) }}
			if !yield(member) {
				return
			}
		}
	}
}

// labelledTask gives the labels even with an error, for the row that reports it.
func (s *Sweep) labelledTask(i int64) (study.Task, error) {
	labels := s.family.Labels(i)
	g, err := s.family.Game(i)
	if err != nil {
		return study.Task{Labels: labels}, err
	}
	task, err := s.task(g)
	task.Labels = labels
	return task, err
}

func (s *Sweep) task(g *rules.Game) (study.Task, error) {
	box, _, err := s.request.box(g.Game, sweepReach)
	if err != nil {
		return study.Task{}, err
	}
	task := study.Task{Game: g.Game, Box: box, Content: contentFor(s.question.Losing)}
	if s.question.At != "" {
		if len(s.at) != g.Heaps() && !g.AnyLength {
			return study.Task{}, fmt.Errorf("--at %s: expected one number for each heap, and the game has %d",
				s.question.At, g.Heaps())
		}
		task.At = g.Position(s.at...)
	}
	if !s.question.Check {
		return task, nil
	}
	if g.ClaimDropped {
		return study.Task{}, errors.New("--check needs a claim, and --misere drops one about normal play")
	}
	if !hasClaim(g.Game) {
		return study.Task{}, errors.New("--check needs a claim in the rule")
	}
	task.Check, _, err = s.request.box(g.Game, sweepClaimReach)
	return task, err
}
