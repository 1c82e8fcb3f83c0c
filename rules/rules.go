// Package rules turns the text of a game's rules into a [grundy.Game].
//
// A rule is written in the rule language (docs/language.md) or, if its name
// ends in .star, in Starlark. It is parsed once; making a game of it with
// particular parameters then takes microseconds.
package rules

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/star"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// maxSize is the most bytes that a rule may have.
const maxSize = 1 << 20

// A Rule is a parsed rule. It may be shared between goroutines.
type Rule struct {
	src     *syntax.Source
	file    *syntax.File
	program *program
	script  *star.Script // in place of file and program, for Starlark
}

// Error is a fault in a rule. Its fields are File, Line and Column (from 1, or
// 0 if the fault has no one place), Message, and the Text of the line.
type Error = syntax.Error

// Parse reads a rule. The name stands in its error messages.
func Parse(name string, text []byte) (*Rule, error) {
	if len(text) > maxSize {
		return nil, &grundy.LimitError{Reason: fmt.Sprintf("%s is longer than %d bytes", name, maxSize)}
	}
	src := syntax.NewSource(name, text)
	if !strings.HasSuffix(strings.ToLower(name), ".star") {
		return parseLanguage(src)
	}
	script, err := star.Parse(src)
	if err != nil {
		return nil, err
	}
	return &Rule{src: src, script: script}, nil
}

// parseLanguage reads a rule in the rule language.
func parseLanguage(src *syntax.Source) (*Rule, error) {
	file, err := ir.Parse(src)
	if err != nil {
		return nil, limited(err)
	}
	if len(file.Lines) == 0 {
		hint := ""
		if strings.Contains(file.Name+strings.Join(file.About, ""), ";") {
			hint = "; the text of name or about runs to the end of its line, past any ;, so give it a line of its own"
		}
		return nil, src.Errorf(syntax.Pos{}, "the rule has no move: add a take, move, split or octal line%s", hint)
	}
	program, err := compile(src, file, nil)
	if err != nil {
		return nil, err
	}
	return &Rule{src: src, file: file, program: program}, nil
}

// limited marks the parser's limit as one.
func limited(err error) error {
	if deep, ok := errors.AsType[syntax.TooDeep](err); ok {
		return &grundy.LimitError{Reason: deep.Error()}
	}
	return err
}

// Decode gives the bytes of a rule file as [Rule.Text] would, whether or not they are a sound rule.
func Decode(text []byte) string { return syntax.Decode(text) }

// IsStarlark reports whether the rule is a Starlark program.
func (r *Rule) IsStarlark() bool { return r.script != nil }

// Text is the rule as it was written, in UTF-8 with plain line ends.
func (r *Rule) Text() string { return strings.Join(r.src.Lines, "\n") }

// Settings choose one game of a rule. The zero value is the rule as written.
type Settings struct {
	// Params replaces parameters, each by text such as "5", "2,5" or "primes".
	Params map[string]string
	// Misere sets misère play. Claims about normal play are then dropped.
	Misere bool
	// Loopy lets play go on for ever, which is a draw.
	Loopy bool
	// Heaps is the length of a table's positions in a game of any length.
	Heaps int
	// Reference makes the game list its options one by one and offer no shape.
	// With the option of that name in package grundy, it checks all that is fast.
	Reference bool
	// Print, if set, gets what a Starlark rule prints, as "r.star:3: text"; if not,
	// that is dropped. The games of a family may call it at the same time.
	Print func(line string)
}

// A Game is a game that was made from a rule.
type Game struct {
	*grundy.Game
	// ClaimDropped says that the rule has a claim, which misère play made void.
	ClaimDropped bool

	bound  *boundProgram // nil for Starlark
	params *gameParams
}

// Game makes the game that the settings choose.
func (r *Rule) Game(s Settings) (*Game, error) {
	r, values, err := r.assign(s.Params)
	if err != nil {
		return nil, err
	}
	return r.bind(values, "", s)
}

// newGame makes the game as the rule has it, for some values of its parameters and digits.
func (r *Rule) newGame(values []*ir.Value, digits string, s Settings) (*Game, error) {
	if r.script != nil {
		game, err := r.script.Bind(values, s.Heaps, s.Print)
		if err != nil {
			return nil, err
		}
		return &Game{Game: game.Game, params: &gameParams{rule: r, scriptDefaults: game.Defaults}}, nil
	}
	bound, err := r.program.bind(ir.Binding{Params: values, Digits: digits}, s.Reference)
	if err != nil {
		return nil, err
	}
	return &Game{Game: &bound.fast.Game, bound: bound, params: &gameParams{rule: r, replaced: values}}, nil
}

// bind is newGame with the rest of the settings applied.
func (r *Rule) bind(values []*ir.Value, digits string, s Settings) (*Game, error) {
	g, err := r.newGame(values, digits, s)
	if err != nil {
		return nil, err
	}
	if s.Heaps != 0 && s.Heaps != g.Heaps() {
		return nil, fmt.Errorf("positions of %s always have %d heap(s), not %d", r.src.Name, g.Heaps(), s.Heaps)
	}
	g.Loopy = g.Loopy || s.Loopy
	if s.Misere && !g.Misere {
		g.ClaimDropped = g.Claim.Grundy != nil || g.Claim.Losing != nil
		g.Misere = true
		g.Claim = grundy.Claim{}
	}
	return g, nil
}

// Warnings names the move lines that give no move anywhere in a box. Call it
// after the box has been computed.
func (g *Game) Warnings(box grundy.Box) []error {
	if g.bound == nil || len(box) < g.Heaps() {
		return nil
	}
	return g.bound.idleLines(box)
}
