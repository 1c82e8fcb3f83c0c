package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/reports"
)

// A batch answers a line for each line of its input, and goes on after a bad one.
type batch struct {
	solver   *request.Solver
	format   reports.Format
	messages *messages
	status   status // what the lines so far call for
}

func (b *batch) run(ctx context.Context, input io.Reader, out output) error {
	err := out.writeUnbuffered(ctx, func(w io.Writer) error {
		answers := bufio.NewWriter(w)
		err := position.EachLine(flushingReader{from: input, answers: answers}, func(line int, words []string) error {
			return b.answer(ctx, answers, line, words)
		})
		if err != nil {
			return err
		}
		return answers.Flush()
	})
	if err != nil {
		return err
	}
	if b.status != exitDone {
		return b.status
	}
	return nil
}

func (b *batch) answer(ctx context.Context, w io.Writer, line int, words []string) error {
	solution, err := b.solver.Solve(ctx, words)
	if err != nil && ctx.Err() != nil {
		return err
	}
	if err != nil {
		return b.refuse(w, line, err)
	}
	opt := reports.SolutionOptions{Format: b.format, OneLine: true}
	return reports.WriteSolution(w, solution.Sum, solution.Answer, opt)
}

// A refusal is the JSON for a line that has no answer.
type refusal struct {
	Line  int    `json:"line"`
	Error string `json:"error"`
}

// refuse puts the reason where the answer would be, and on standard error too.
func (b *batch) refuse(w io.Writer, line int, reason error) error {
	if b.status != exitBad { // one bad line outweighs any that only met a limit
		b.status = statusOf(reason)
	}
	message := request.Explain(reason)
	b.messages.say("line %d: %s", line, message)
	if b.format == reports.JSON {
		return json.NewEncoder(w).Encode(refusal{Line: line, Error: message})
	}
	oneLine := strings.Join(strings.Fields(message), " ")
	_, err := fmt.Fprintf(w, "line %d: %s\n", line, harmless(oneLine))
	return err
}

// A flushingReader sends the answers so far before it waits for more input, so
// that a program on the other end can ask one line at a time.
type flushingReader struct {
	from    io.Reader
	answers *bufio.Writer
}

func (r flushingReader) Read(data []byte) (int, error) {
	if err := r.answers.Flush(); err != nil {
		return 0, err
	}
	return r.from.Read(data)
}
