package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

// sweepShare is the part of --steps that each game of a sweep gets.
const sweepShare = 40

type sweeping struct {
	*app
	where, shardText, at string
	losing, check, merge bool
	summary

	family        *rules.Family
	shard, shards int64
	heapsAt       []int64
	out           reports.SweepFormat
}

func (a *app) sweepCommand() *cobra.Command {
	s := &sweeping{app: a}
	cmd := &cobra.Command{
		Use:   "sweep RULE",
		Short: "Find the period of every game of a family",
		Long: `Find the period of every game of a family. --set gives a number a range or a list,
and a set subsets(1..12) or {1,2},{3}; a ? in an octal code stands for every digit.
Each game gets a fortieth of --steps. A sweep to a CSV file resumes when run again.`,
		Example: `  sprague sweep bash --set m=1..12
  sprague sweep s-nim --set 'S=subsets(1..10)' --sort period --top 5
  sprague sweep 'octal 0.7?' -o codes.csv`,
		Args: func(cmd *cobra.Command, args []string) error {
			if s.merge {
				return cobra.MinimumNArgs(1)(cmd, args)
			}
			return oneRule(cmd, args)
		},
	}
	f := cmd.Flags()
	f.StringVar(&s.where, "where", "", "keep the games whose parameters satisfy `EXPR`")
	f.BoolVar(&s.losing, "losing", false, "the period of the outcomes")
	f.StringVar(&s.at, "at", "", "add the value of this `POSITION`")
	f.BoolVar(&s.check, "check", false, "test the rule's claim in every game")
	f.StringVar(&s.sort, "sort", "", "order by `COLUMN`, largest first: period, preperiod, saltus, largest, density or at")
	f.Var(&s.top, "top", "keep the first N rows of that order")
	f.StringVar(&s.plotFile, "plot", "", "draw the period, or the column of --sort or --at, to this `FILE`")
	f.StringVar(&s.shardText, "shard", "1/1", "take games I, I+N, …: `I/N`")
	f.BoolVar(&s.merge, "merge", false, "join the CSV files of all shards, which are the arguments")
	s.top.least, s.chart = 1, newChartFlags(cmd)
	return a.command(cmd, []reports.Format{reports.Text, reports.CSV, reports.JSON}, func(args []string) error {
		if s.merge {
			return a.mergeShards(args)
		} else if err := s.prepare(args[0]); err != nil {
			return err
		}
		return s.run()
	})
}

func (s *sweeping) prepare(arg string) error {
	rule, err := s.rule(arg)
	if err != nil {
		return err
	}
	settings, err := s.settings()
	if err != nil {
		return err
	}
	choices := s.choices()
	if s.family, err = rule.Family(choices, s.where, settings); err != nil {
		return err
	}
	shard := rules.Fold(s.shardText)
	if _, err := fmt.Sscanf(shard+"\n", "%d/%d\n", &s.shard, &s.shards); err != nil || s.shard < 1 || s.shard > s.shards {
		return fmt.Errorf("--shard %s: expected I/N, with I from 1 to N", s.shardText)
	}
	for _, word := range strings.FieldsFunc(rules.Fold(s.at), func(r rune) bool { return strings.ContainsRune(" ,()[]", r) }) {
		n, err := rules.ParseNumber("--at", word)
		if s.heapsAt = append(s.heapsAt, n); err != nil {
			return err
		}
	}
	id := sha256.Sum256(fmt.Appendf(nil, "%q", []string{
		strings.TrimSpace(rule.Text()), fmt.Sprint(choices, s.ranges, s.heapsAt), s.where, s.engine,
		fmt.Sprint(s.losing, s.check, s.misere, s.to.or(-1), s.heaps.value, s.effort(1)),
	}))
	s.out = reports.SweepFormat{Format: s.format, Names: s.family.Names(), At: s.at != "", Check: s.check, ID: fmt.Sprintf("s%x", id[:5])}
	if s.plotFile == "" {
		s.unused("without --plot", "title", "size", "dpi", "theme", "font")
	}
	// What is wrong with the flags is wrong for every game, so one shows it.
	if g, err := s.family.Game(0); err == nil {
		if _, err := s.task(g); err != nil {
			return err
		}
	}
	if err := cmp.Or(s.out.Validate(), s.summary.prepare(s.app, s.out.Names, s.at != "")); err != nil {
		return err
	}
	return s.countGames()
}

func (s *sweeping) countGames() error {
	if s.where == "" {
		s.out.Games = s.family.Len()
		return nil
	}
	progress := s.bar.start(s.stderr)
	for i := range s.family.Len() {
		keep, err := s.family.Keeps(i)
		if err != nil {
			return fmt.Errorf("for %s: %w", labelled(s.out.Names, s.family.Labels(i)), err)
		} else if keep {
			s.out.Games++
		}
		if i&0xfff == 0 && progress != nil {
			progress(i, s.family.Len())
		}
		if s.ctx.Err() != nil {
			return s.ctx.Err()
		}
	}
	return nil
}

func labelled(names, labels []string) string {
	words := slices.Clone(labels)
	for i := range words {
		words[i] = names[i] + " = " + words[i]
	}
	return cmp.Or(strings.Join(words, ", "), "the rule as written")
}

func (s *sweeping) task(g *rules.Game) (t study.Task, err error) {
	t = study.Task{Game: g.Game, Content: contentFor(s.losing)}
	if t.Box, _, err = s.box(g.Game, sizes(longestOpenRange, 100, 20, 8)); err != nil {
		return t, err
	}
	if s.at != "" {
		if t.At = g.Position(s.heapsAt...); len(s.heapsAt) != g.Heaps() && !g.AnyLength {
			return t, fmt.Errorf("--at %s: a position has %d number(s)", s.at, g.Heaps())
		}
	}
	if s.check && g.ClaimDropped {
		return t, errors.New("--check needs a claim, and --misere drops one about normal play")
	} else if s.check && g.Claim.Grundy == nil && g.Claim.Losing == nil {
		return t, errors.New("--check needs a claim in the rule")
	} else if s.check {
		t.Check, _, err = s.box(g.Game, sizes(2000, 100, 20, 8))
	}
	return t, err
}

// members gives this shard's games, but for the first skip of them.
func (s *sweeping) members(skip int64) iter.Seq[study.Member] {
	return func(yield func(study.Member) bool) {
		var number int64
		for i := range s.family.Len() {
			if keep, _ := s.family.Keeps(i); !keep { // countGames met any error
				continue
			}
			if number++; (number-1)%s.shards != s.shard-1 || (number-1)/s.shards < skip {
				continue
			}
			build := func() (t study.Task, err error) {
				g, err := s.family.Game(i)
				if err == nil {
					t, err = s.task(g)
				}
				t.Labels = s.family.Labels(i)
				return t, err
			}
			if !yield(study.Member{Number: number, Make: build}) {
				return
			}
		}
	}
}

func (s *sweeping) run() error {
	debug.SetGCPercent(1600) // the live heap is tiny, and the memory limit still holds
	opt := s.options()
	if opt.Steps, opt.Effort = s.effort(sweepShare), s.effort(sweepShare); s.to.given {
		opt.Steps, opt.Effort = s.effort(1), 0
	}
	total := (s.out.Games + s.shards - s.shard) / s.shards
	sweep := func(w io.Writer, done int64) error {
		lines := &steadyWriter{to: w}
		err := study.Sweep(s.ctx, s.members(done), opt, func(row study.Row) error {
			if done++; opt.Progress != nil {
				opt.Progress(done, total)
			}
			if held, err := s.note(row, opt.Memory); held || err != nil {
				return err
			}
			return lines.write(s.out.Row(row))
		})
		for _, row := range s.ranking() {
			if err == nil {
				err = lines.write(s.out.Row(row))
			}
		}
		return cmp.Or(err, lines.flush())
	}
	var err error
	if s.format == reports.CSV && s.sort == "" && s.plotFile == "" && !s.check && canResume(s.output) {
		err = s.resume(sweep)
	} else {
		err = s.write(func(w io.Writer) error {
			_, err := io.WriteString(w, s.out.Header())
			return cmp.Or(err, sweep(w, 0))
		})
	}
	if err != nil {
		return err
	}
	return s.conclude(s.app, s.out.Names)
}
