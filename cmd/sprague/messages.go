package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/sprague/sprague/cmd/internal/request"
)

// messages is standard error, where lines of text take turns with the progress bar.
type messages struct {
	out *os.File
	bar bar
}

// say writes a message. Whatever it quotes cannot steer the terminal.
func (m *messages) say(format string, args ...any) {
	m.bar.clear()
	line := "sprague: " + harmless(fmt.Sprintf(format, args...)) + "\n"
	_, _ = io.WriteString(m.out, line) // there is nowhere left to complain
}

// complain explains the error that ended a command, if there is anything to explain.
func (m *messages) complain(err error) {
	m.bar.clear()
	_, isSaid := errors.AsType[status](err)
	if isSaid || statusOf(err) == exitDone {
		return
	}
	if saved, ok := errors.AsType[savedError](err); ok {
		m.say("interrupted; the same command goes on from %s", saved.checkpoint)
		return
	}
	if statusOf(err) == exitInterrupted {
		m.say("interrupted")
		return
	}
	m.say("%s", request.Explain(err))
}

// harmless replaces the control characters, other than the line end.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// orList writes "a, b or c", of two words or more.
func orList(words []string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
