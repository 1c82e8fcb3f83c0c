package request

import (
	"context"
	"fmt"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/grundy"
)

// mostPartsNamed keeps a verbose request for a sum of a million heaps from giving a million notices.
const mostPartsNamed = 50

// A SolveQuestion says what to find out about each sum.
type SolveQuestion struct {
	grundy.Question
	// Guess lets a law that was only observed answer a position beyond any table.
	// The box of the request is then where that law is sought.
	Guess bool
}

// A Solver answers sums that start with one rule, and keeps its tables from one
// to the next. One goroutine at a time may use it.
type Solver struct {
	request  Request
	question SolveQuestion
	reader   *position.Reader
	solver   *grundy.Solver
	warnedOf string // the latest threshold, so that a batch hears of it once
	// warnedOfEffort is the same for a sum that was not decided.
	warnedOfEffort bool
}

// A Solution holds the arguments of reports.WriteSolution.
type Solution struct {
	Sum    []grundy.Part
	Answer *grundy.Solution
}

// NewSolver fails if no sum could be answered, as when the rule has a fault.
func (r Request) NewSolver(rule string, q SolveQuestion) (*Solver, error) {
	s, err := r.settings()
	if err != nil {
		return nil, err
	}
	reader := position.NewReader(rule, s.Settings, r.load)
	g, err := reader.Game()
	if err != nil {
		return nil, err
	}
	if q.Guess && g.Heaps() > 0 {
		if _, err := r.givenRanges(g); err != nil {
			return nil, err
		}
	}
	solver := grundy.NewSolver(r.options())
	if q.Guess {
		solver.Guess = r.newGuesser(reader).guess
	}
	return &Solver{request: r, question: q, reader: reader, solver: solver}, nil
}

// Solve reads a sum as [position.Reader.Sum] does, and solves it. After an error
// the solver is still good for other sums.
func (s *Solver) Solve(ctx context.Context, words []string) (Solution, error) {
	parts, err := s.reader.Sum(words)
	if err != nil {
		return Solution{}, err
	}
	answer, err := s.solver.Solve(ctx, parts, s.question.Question)
	if err != nil {
		return Solution{}, adviseOnSum(err, parts, s.question)
	}
	if answer.Untested != "" && answer.Untested != s.warnedOf {
		s.warnedOf = answer.Untested
		s.request.warn("the claim was checked only to %d, which is short of %s", answer.CheckedTo, answer.Untested)
	}
	if answer.Undecided && !s.warnedOfEffort {
		s.warnedOfEffort = true
		const advice = "--steps raises the effort, though play that only climbs is never decided"
		s.request.notify(Notice{Kind: Remark, Text: advice})
	}
	if s.request.Verbose {
		for i, part := range answer.Parts[:min(len(parts), mostPartsNamed)] {
			s.request.nameMethod(fmt.Sprint("part ", i+1), part.Basis, part.Method)
		}
	}
	return Solution{Sum: parts, Answer: answer}, nil
}
