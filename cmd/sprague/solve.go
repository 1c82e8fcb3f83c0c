package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

// longestLine bounds a line of a batch.
const longestLine = 1 << 28

type solving struct {
	*app
	batch, noMoves, guess bool
	maxMoves              number
	question              grundy.Question
	reader                *partReader
	solver                *grundy.Solver
}

func (a *app) solveCommand() *cobra.Command {
	s := &solving{app: a, maxMoves: number{value: 1000}}
	cmd := &cobra.Command{
		Use:   "solve RULE POSITION… [+ RULE POSITION…]",
		Short: "Say who wins a position or a sum, and every winning move",
		Long: `Say who wins, the value, and every winning move. Numbers are read in groups of
the game's coordinates, each group one part of a sum. NAME=VALUE after a part
sets a parameter, a state, last or first for that part. + adds another game.`,
		Example: `  sprague solve nim 3 6 9
  sprague solve wythoff 1e18 1e17
  sprague solve bash 100 m=16 98 m=8
  sprague solve nim 5 + wythoff 3,4 + 'take 1, 3, 4' 11`,
		Args: func(cmd *cobra.Command, args []string) error { return oneRule(cmd, args[:min(len(args), 1)]) },
	}
	f := cmd.Flags()
	f.BoolVar(&s.batch, "batch", false, "read a position a line from standard input, and answer a line each")
	f.BoolVar(&s.noMoves, "no-moves", false, "do not list the winning moves")
	f.Var(&s.maxMoves, "max-moves", "the most winning moves to list for each part")
	f.BoolVar(&s.question.Remoteness, "remoteness", false, "add how many moves the game lasts")
	f.BoolVar(&s.guess, "guess", false, "beyond any table, rely on what analyze finds")
	return a.command(cmd, textOrJSON(), s.run)
}

func (s *solving) run(args []string) (err error) {
	if s.batch && (len(args) > 1 || args[0] == "-") {
		return errors.New("--batch reads positions from standard input: give a rule that is not -, and no position")
	}
	if s.reader, err = s.newPartReader(args[0]); err != nil {
		return err
	}
	g, err := s.reader.game(args[0], nil)
	if _, inText := errors.AsType[*rules.Error](err); inText && len(args) > 1 && slices.Contains([]string{"take", "move", "split", "octal"}, args[0]) {
		return fmt.Errorf("put rule text in quotes, as in: sprague solve '%s %s' POSITION", args[0], args[1])
	} else if err != nil {
		return err
	}
	if !s.guess {
		s.unused("without --guess: a position is given as its numbers", "to", "range")
	} else if g.Heaps() > 0 {
		if _, err := s.givenRanges(g); err != nil {
			return err
		}
	}
	if s.solver = grundy.NewSolver(s.options()); !s.noMoves {
		s.question.MaxMoves = s.maxMoves.int()
	}
	if s.guess {
		s.solver.Guess = s.guessLaw
	}
	if !s.batch {
		return s.write(func(w io.Writer) error { return s.answer(w, args[1:]) })
	}
	var worst int
	err = s.write(func(w io.Writer) (err error) {
		worst, err = s.answerLines(w)
		return err
	})
	if err == nil && worst != 0 {
		return status(worst)
	}
	return err
}

// A refusal is an error about one position, after which a batch goes on.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

func (s *solving) answer(w io.Writer, words []string) error {
	parts, err := s.reader.sum(words)
	if err != nil {
		return refusal{err}
	}
	solution, err := s.solver.Solve(s.ctx, parts, s.question)
	if illegal, ok := errors.AsType[*grundy.IllegalError](err); ok {
		about, _, _ := strings.Cut(parts[illegal.Part].Game.About, "\n")
		return refusal{errors.New(strings.TrimSpace(err.Error() + ": it breaks the rule's require line or legal function. " + about))}
	} else if limit, ok := errors.AsType[*grundy.LimitError](err); ok && limit.Limit != "" && !s.guess && !s.question.Remoteness && (len(parts) == 1 || !parts[0].Game.Misere) {
		return refusal{fmt.Errorf("%w. A claim in the rule would answer it, and --guess may", err)}
	} else if err != nil {
		return refusal{err}
	}
	for i := 0; s.verbose && i < min(len(parts), 50); i++ {
		s.say("part %d: %s by %s", i+1, solution.Parts[i].Basis, solution.Parts[i].Method)
	}
	return reports.WriteSolution(w, parts, solution, reports.SolutionOptions{Format: s.format, OneLine: s.batch})
}

// answerLines returns the exit status that the bad lines call for.
func (s *solving) answerLines(w io.Writer) (worst int, err error) {
	// Whatever has been answered is sent before waiting for more.
	flush := func() error { return nil }
	if buffered, ok := w.(*bufio.Writer); ok {
		flush = buffered.Flush
	}
	lines := bufio.NewScanner(transform.NewReader(flushingReader{s.stdin, flush}, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestLine)
	lines.Split(scanLines())
	for n := 1; lines.Scan(); n++ {
		text, _, _ := strings.Cut(lines.Text(), "#")
		words := strings.Fields(text)
		if len(words) == 0 {
			continue
		}
		err := s.answer(w, words)
		if _, bad := errors.AsType[refusal](err); bad && s.ctx.Err() == nil {
			message, code := explain(err)
			worst = min(cmp.Or(worst, code), code)
			err = s.refuse(w, n, message)
		}
		if err != nil {
			return 0, err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return 0, &grundy.LimitError{Reason: fmt.Sprintf("a line is longer than %d bytes", longestLine)}
	}
	return worst, lines.Err()
}

func (s *solving) refuse(w io.Writer, line int, message string) error {
	s.say("line %d: %s", line, message)
	if s.format == reports.JSON {
		return json.NewEncoder(w).Encode(struct {
			Line  int    `json:"line"`
			Error string `json:"error"`
		}{line, message})
	}
	_, err := fmt.Fprintf(w, "line %d: %s\n", line, harmless(strings.Join(strings.Fields(message), " ")))
	return err
}

type flushingReader struct {
	io.Reader
	flush func() error
}

func (r flushingReader) Read(data []byte) (int, error) {
	if err := r.flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(data)
}

// scanLines splits at LF, CR or CRLF, without waiting to see what follows a CR.
func scanLines() bufio.SplitFunc {
	afterCR, searched := false, 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		for i := max(start, searched); i < len(data); i++ {
			if data[i] == '\n' || data[i] == '\r' {
				afterCR, searched = data[i] == '\r', 0
				return i + 1, data[start:i], nil
			}
		}
		if searched = len(data); atEOF && len(data) > start {
			searched = 0
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	}
}
