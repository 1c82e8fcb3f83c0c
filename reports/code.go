package reports

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// ErrNoLaw says that an analysis has no law to write as code.
var ErrNoLaw = errors.New("no law was found, so there is no code to print")

// Languages lists what WriteCode writes.
func Languages() []string { return []string{"python", "cpp", "go", "rule"} }

// WriteCode writes the laws of an analysis as self-contained functions
// losing(…) and, where the values are known, grundy(…), of the free
// coordinates. They use integers only, and are exact up to 10^18.
func WriteCode(w io.Writer, a *study.Analysis, language string) error {
	d, ok := dialects()[language]
	if !ok {
		return fmt.Errorf("code is written in %s, not in %q", strings.Join(Languages(), ", "), language)
	} else if a.Losing == nil {
		return ErrNoLaw
	}
	c := &coder{dialect: d, language: language}
	g, box := a.Table.Game, a.Table.Box
	for i, free := range box.Free() {
		name := box[free].Name
		if !regexp.MustCompile(`^([a-z]|[a-z]\d|rows|cols|heap)$`).MatchString(name) { // any other may be a keyword
			name = fmt.Sprint("arg", i+1)
		}
		c.names = append(c.names, name)
	}
	// A claim needs an argument for every heap, and no other.
	c.claims = language == "rule" && len(c.names) == g.Heaps() && len(box) == g.Heaps()
	params := fmt.Sprintf(d.param, strings.Join(c.names, fmt.Sprintf(d.between, ", ")))
	args := strings.Join(c.names, ", ")
	body := ""
	law := func(name string, f *study.Finding) {
		c.self = name
		body += "\n" + c.comment(f.Text) + c.comment(f.Formula) + c.comment(evidence(f, box)) + c.function(name, params, f.Law)
	}
	zero := "grundy"
	if a.Grundy != nil {
		law("grundy", a.Grundy)
	} else {
		zero = "law_wins"
		law(zero, a.Losing)
	}
	body += "\n" + fmt.Sprintf(c.declare(d.losing, "losing"), params, zero+"("+args+")")
	_, err := io.WriteString(w, c.comment(phrase.GameName(g)+": the law as sprague found it.")+d.preamble+strings.Join(c.helpers, "")+body)
	return err
}

func evidence(f *study.Finding, box grundy.Box) string {
	text := fmt.Sprintf("Observed, not proved: checked up to %d.", f.CheckedTo)
	if f.Basis == grundy.Proved {
		text = fmt.Sprintf("Proved, having been checked up to %d.", f.CheckedTo)
	}
	if fixed := slices.DeleteFunc(slices.Clone(box), func(r grundy.Range) bool { return r.Min < r.Max }); len(fixed) > 0 {
		text += fmt.Sprintf(" It is for %v.", fixed)
	}
	return text
}

type coder struct {
	dialect
	language, self string
	names, helpers []string
	tables         [][]int64
	claims         bool
}

// comment keeps text inside a comment: a backslash or a trigraph at the end of
// a line of C++ would draw the next line in, and Python reads "coding:".
func (c *coder) comment(text string) string {
	text = strings.NewReplacer(`\`, "/", "??", "?", "coding", "coding ", "\u2028", " ", "\u2029", " ", "\ufeff", "").Replace(escape.Plain(text))
	return c.remark + " " + strings.ReplaceAll(strings.TrimSuffix(phrase.Wrap(text, 96, ""), "\n"), "\n", "\n"+c.remark+" ") + "\n"
}

// declare makes a function of a rule a claim, where it can be one.
func (c *coder) declare(pattern, name string) string {
	if c.claims && name != "law_wins" {
		return strings.Replace(pattern, "let ", "claim ", 1)
	}
	return pattern
}

func (c *coder) function(name, params string, f formula.Func) string {
	text := fmt.Sprintf(c.declare(c.open, name), name, params)
	for _, branch := range f {
		if branch.If != nil {
			text += fmt.Sprintf(c.guarded, c.bare(branch.If), c.bare(branch.Then))
		} else {
			text += fmt.Sprintf(c.otherwise, c.bare(branch.Then))
		}
	}
	return text
}

func (c *coder) need(helper string) {
	if slices.Contains(c.helpers, "\n"+helper) {
		return
	} else if strings.HasPrefix(helper, "import") {
		c.helpers = slices.Insert(c.helpers, 0, "\n"+helper)
	} else {
		c.helpers = append(c.helpers, "\n"+helper)
	}
}

// bare writes an expression without brackets around the whole.
func (c *coder) bare(e *formula.Expr) string {
	args := make([]string, len(e.Args))
	symbol, infix := c.operator(e.Op)
	for i, arg := range e.Args {
		if args[i] = c.bare(arg); infix && (arg.Value < 0 || len(arg.Args) > 0) {
			if _, nested := c.operator(arg.Op); arg.Value < 0 || nested && (e.Op != "and" || arg.Op == "and") {
				args[i] = "(" + args[i] + ")"
			}
		}
	}
	switch {
	case e.Op == "number":
		return fmt.Sprint(e.Value)
	case e.Op == "argument":
		return c.names[e.Value]
	case e.Op == "self":
		return c.self + "(" + strings.Join(args, ", ") + ")"
	case e.Op == "at" && c.language == "rule":
		return "pick(" + args[0] + ", " + numberList(e.Table) + ")"
	case e.Table != nil:
		return c.table(e, args[0])
	case infix:
		return strings.Join(args, " "+symbol+" ")
	case c.functions[e.Op] != "":
		c.need(c.functions[e.Op])
		return "law_" + e.Op + "(" + strings.Join(args, ", ") + ")"
	}
	return e.Op + "(" + strings.Join(args, ", ") + ")"
}

func (c *coder) operator(op string) (symbol string, infix bool) {
	if renamed, ok := c.operators[op]; ok {
		return renamed, true
	}
	return op, slices.Contains(strings.Fields("+ - * / % & | xor == != < and"), op)
}

func (c *coder) table(e *formula.Expr, index string) string {
	i := slices.IndexFunc(c.tables, func(t []int64) bool { return slices.Equal(t, e.Table) })
	if i < 0 {
		i, c.tables = len(c.tables), append(c.tables, e.Table)
	}
	name := fmt.Sprint("law_table", i+1)
	if c.need(fmt.Sprintf(c.list, name, numberList(e.Table))); e.Op == "at" {
		return name + "[" + index + "]"
	} else if c.functions["rank"] != "" {
		c.need(c.functions["rank"])
	}
	return fmt.Sprintf(c.rank, name, index)
}

func numberList(numbers []int64) string {
	words := make([]string, len(numbers))
	for i, x := range numbers {
		words[i] = fmt.Sprint(x)
	}
	return strings.TrimSuffix(phrase.Wrap(strings.Join(words, ", "), 96, "    "), "\n")
}
