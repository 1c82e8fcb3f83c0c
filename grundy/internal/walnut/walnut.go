// Package walnut writes a proof so that the theorem prover Walnut can decide it again.
//
// A predicate that an automaton gives becomes a file of Walnut's library, and one that a
// formula defines becomes a def, printed from that very formula. Each condition is an eval.
// A numeration that Walnut lacks gets its automata too, with evals that prove its adder right.
//
// The commands have no comments, which Walnut 3 cannot read. A readme explains them instead.
package walnut

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"time"
	"unicode"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/numeration"
	"github.com/sprague/sprague/grundy/internal/prove"
)

const (
	// prefix keeps our names apart from those that a user has in Walnut's library.
	prefix = "sg_"

	readmeFile  = "sprague-readme.txt"
	commandFile = "Command Files/sprague.txt"
	libraryDir  = "Automata Library/"
	basesDir    = "Custom Bases/"

	instructions = `Unpack this archive in Walnut's folder, start Walnut, and enter

    load sprague.txt;

Each eval must give TRUE. Walnut takes the moves from the defs, which sprague wrote from the rule:
read them to see that they are the game that you mean. A def takes its variables in alphabetical
order, and an automaton of the archive in the order of the theorem.
`
)

// A Proof is a law that holds, with what is said of it.
type Proof struct {
	Law *prove.Law
	// Main is the predicate that the theorem speaks of, and Tracks names its parameters.
	Main   *logic.Predicate
	Tracks []string
	// About has paragraphs for the readme.
	About []string
}

type file struct{ path, text string }

// An export gathers the files of one proof.
type export struct {
	Proof
	system string // Walnut's name for the numeration
	// variables has the names of those that are the same in all formulas.
	variables map[int]string
	// predicates has the names of those that have been written.
	predicates map[*logic.Predicate]string

	files            []file
	commands, legend strings.Builder
	err              error
}

// Write writes a ZIP archive that is laid out like Walnut's folder. The same proof gives the same bytes.
func (p Proof) Write(w io.Writer) error {
	e := &export{Proof: p, system: systemName(p.Law.System), predicates: map[*logic.Predicate]string{}}
	e.nameVariables()
	if !p.Law.IsBase() && e.system != fibonacci {
		e.addNumeration()
	}
	for i, condition := range p.Law.Conditions {
		e.addCondition(fmt.Sprint("condition", i+1), condition)
	}
	if p.Main.Body != nil { // so far Walnut has only seen its formula
		shown := logic.Given("automaton", p.Main.Automaton(p.Law.Algebra)).Of(p.Main.Parameters...)
		defined := p.Main.Of(p.Main.Parameters...)
		differs := logic.Or(logic.And(shown, logic.Not(defined)), logic.And(defined, logic.Not(shown)))
		e.addCondition("same", prove.Condition{
			Says:            "The automaton of the theorem accepts just what " + e.define(p.Main) + " does.",
			Counterexamples: logic.Define("differs", p.Main.Parameters, differs),
		})
	}
	if e.err != nil {
		return e.err
	}
	return writeArchive(w, append(e.files, file{commandFile, e.commands.String()}, file{readmeFile, e.readme()}))
}

const fibonacci = "msd_fib"

// systemName tells a numeration by its recurrence, so that the files of several proofs agree.
func systemName(s numeration.System) string {
	switch {
	case s.IsBase():
		return fmt.Sprint("msd_", s.P)
	case s.P == 1:
		return fibonacci
	case s.Q < 0:
		return fmt.Sprintf("msd_sg%dminus%d", s.P, -s.Q)
	}
	return fmt.Sprintf("msd_sg%dplus%d", s.P, s.Q)
}

func (e *export) command(verb, name, formula string) {
	fmt.Fprintf(&e.commands, "%s %s \"?%s %s\";\n", verb, name, e.system, formula)
}

func (e *export) eval(name, says, formula string) {
	e.command("eval", prefix+name, formula)
	fmt.Fprintf(&e.legend, "%s%s: %s\n", prefix, name, says)
}

func (e *export) addCondition(name string, c prove.Condition) {
	parameters := c.Counterexamples.Parameters
	s := e.newScope(parameters)
	e.eval(name, c.Says, "~("+s.quantify(parameters, s.call(c.Counterexamples, parameters))+")")
}

// addNumeration gives Walnut the valid words and the adder. Walnut orders those words without
// the adder, so it can prove by induction that the adder is right.
func (e *export) addNumeration() {
	unlimited := meter.New(context.Background(), math.MaxInt64, math.MaxInt64)
	a := &automaton.Algebra{System: e.Law.System, Meter: unlimited, MostCells: e.Law.MostCells}
	valid := a.All([]int{0})
	adder := a.Linear([]int{0, 1, 2}, []int64{1, 1, -1}, 0, true)
	e.err = a.Err
	digits := make([]string, a.Radix())
	for digit := range digits {
		digits[digit] = fmt.Sprint(digit)
	}
	alphabet := "{" + strings.Join(digits, ", ") + "}"
	e.addAutomaton(basesDir+e.system, alphabet, valid)
	e.addAutomaton(basesDir+e.system+"_addition", alphabet, adder)

	const next = prefix + "next"
	e.command("def", next, "x<y & ~(E z x<z & z<y)")
	e.eval("addzero", "The adder is right when it adds 0.", "A x,y,z y=0 => (x+y=z <=> x=z)")
	e.eval("addnext", "Adding the next number gives the next sum.",
		"A x,y,z,u $"+next+"(y,u) => (x+u=z <=> (E v x+y=v & $"+next+"(v,z)))")
}

// addAutomaton writes a line of alphabets, and then each state with 1 if it accepts, and its transitions.
func (e *export) addAutomaton(path, alphabet string, d *automaton.DFA) {
	var text strings.Builder
	text.WriteString(strings.TrimSpace(strings.Repeat(alphabet+" ", len(d.Tracks))) + "\n")
	for state, accepts := range d.Accept {
		output := 0
		if accepts {
			output = 1
		}
		fmt.Fprintf(&text, "\n%d %d\n", state, output)
		for digits, target := range e.Law.Transitions(d, state) {
			for _, digit := range digits {
				fmt.Fprint(&text, digit, " ")
			}
			fmt.Fprintln(&text, "->", target)
		}
	}
	e.files = append(e.files, file{path + ".txt", text.String()})
}

func (e *export) readme() string {
	var text strings.Builder
	for _, paragraph := range e.About {
		text.WriteString(printable(paragraph) + "\n\n")
	}
	text.WriteString(instructions + "\n" + e.legend.String())
	for i, variable := range e.Main.Parameters {
		if e.variables[variable] != e.Tracks[i] {
			fmt.Fprintf(&text, "\nThe formulas have %s for %s.\n", e.variables[variable], printable(e.Tracks[i]))
		}
	}
	return text.String()
}

// printable keeps a name from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

func writeArchive(w io.Writer, files []file) error {
	earliest := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC) // that the format has
	archive := zip.NewWriter(w)
	for _, f := range files {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: f.path, Method: zip.Deflate, Modified: earliest})
		if err != nil {
			return err
		}
		if _, err := io.WriteString(member, f.text); err != nil {
			return err
		}
	}
	return archive.Close()
}
