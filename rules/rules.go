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
	"github.com/sprague/sprague/rules/internal/compile"
	"github.com/sprague/sprague/rules/internal/star"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// maxSize is the most bytes that a rule may have.
const maxSize = 1 << 20

// A Rule is a parsed rule. It may be shared between goroutines.
type Rule struct {
	src     *syntax.Source
	file    *syntax.File
	program *compile.Program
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
	r := &Rule{src: syntax.NewSource(name, text)}
	var err error
	if strings.HasSuffix(strings.ToLower(name), ".star") {
		r.script, err = star.Parse(r.src)
	} else {
		err = r.compile()
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Rule) compile() (err error) {
	if r.file, err = syntax.Parse(r.src); err != nil {
		return limited(err)
	}
	if len(r.file.Lines) == 0 {
		hint := ""
		if strings.Contains(r.file.Name+strings.Join(r.file.About, ""), ";") {
			hint = "; name and about run to the end of the line, past any ;"
		}
		return r.src.Errorf(syntax.Pos{}, "the rule has no move: add a take, move, split or octal line%s", hint)
	}
	r.program, err = compile.Compile(r.src, r.file, nil)
	return err
}

// limited marks the parser's limit as one.
func limited(err error) error {
	if deep, ok := errors.AsType[syntax.TooDeep](err); ok {
		return &grundy.LimitError{Reason: deep.Error()}
	}
	return err
}

// Text is the rule as it was written, in UTF-8 with plain line ends.
func (r *Rule) Text() string { return strings.Join(r.src.Lines, "\n") }

// Settings choose one game of a rule. The zero value is the rule as written.
type Settings struct {
	// Params replaces parameters, each by text such as "5", "2,5" or "primes".
	Params map[string]string
	// Misere sets misère play. Claims about normal play are then dropped.
	Misere bool
	// Heaps is the length of a table's positions in a game of any length.
	Heaps int
	// Reference makes the game list its options one by one and offer no shape.
	// With the option of that name in package grundy, it checks all that is fast.
	Reference bool
}

// A Game is a game that was made from a rule.
type Game struct {
	*grundy.Game
	// ClaimDropped says that the rule has a claim, which misère play made void.
	ClaimDropped bool

	bound *compile.Game // nil for Starlark
}

// Game makes the game that the settings choose.
func (r *Rule) Game(s Settings) (*Game, error) {
	r, values, err := r.assign(s.Params)
	if err != nil {
		return nil, err
	}
	return r.bind(values, "", s)
}

func (r *Rule) bind(values []*compile.Value, digits string, s Settings) (g *Game, err error) {
	g = &Game{}
	if r.script != nil {
		g.Game, err = r.script.Bind(values, s.Heaps)
	} else if g.bound, err = r.program.Bind(compile.Binding{Params: values, Digits: digits, Reference: s.Reference}); err == nil {
		g.Game = &g.bound.Game
	}
	if err != nil {
		return nil, err
	}
	if s.Heaps != 0 && s.Heaps != g.Heaps() {
		return nil, fmt.Errorf("positions of %s always have %d heap(s), not %d", r.src.Name, g.Heaps(), s.Heaps)
	}
	if s.Misere && !g.Misere {
		g.ClaimDropped = g.Claim.Grundy != nil || g.Claim.Losing != nil
		g.Misere, g.Claim = true, grundy.Claim{}
	}
	return g, nil
}

// Warnings names the move lines that give no move anywhere in a box. Call it
// after the box has been computed.
func (g *Game) Warnings(box grundy.Box) []error {
	if g.bound == nil || len(box) < g.Heaps() {
		return nil
	}
	return g.bound.Idle(box)
}
