package code

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// A printer writes one function, and collects what must stand before it.
type printer struct {
	dialect    Dialect
	self       string // the function's name
	parameters []string
	hasList    bool // before those
	// innerNames has names for the further parameters of a function that this one calls, if they are known.
	innerNames []string

	imports, definitions []string
	tables               [][]int64
	functions            []formula.Func // that have been defined for calls
}

func (p *printer) signature() string {
	var declared, parts []string
	for _, name := range p.parameters {
		declared = append(declared, fmt.Sprintf(p.dialect.parameter, name))
	}
	if p.hasList {
		p.defineHelper("list")
		parts = append(parts, fmt.Sprintf(p.dialect.list, listName))
	}
	if len(declared) > 0 {
		parts = append(parts, fmt.Sprintf(p.dialect.parameters, strings.Join(declared, ", ")))
	}
	return strings.Join(parts, ", ")
}

// arguments passes the parameters on.
func (p *printer) arguments() []string {
	if p.hasList {
		return append([]string{listName}, p.parameters...)
	}
	return p.parameters
}

func (p *printer) function(keyword string, f formula.Func) (string, error) {
	if _, err := f.Compile(); err != nil {
		return "", err
	}
	open := keyword + fmt.Sprintf(p.dialect.open, p.self, p.signature())
	last := slices.IndexFunc(f, func(each formula.Case) bool { return each.If == nil })
	var cases string
	for _, each := range f[:last] {
		parts, err := p.exprs([]*formula.Expr{each.If, each.Then})
		if err != nil {
			return "", err
		}
		cases += fmt.Sprintf(p.dialect.guarded, parts[0], parts[1])
	}
	if p.loopsOnFirst(f[last].Then) {
		next, err := p.expr(f[last].Then.Args[0])
		var indented string
		for line := range strings.Lines(cases) {
			indented += p.dialect.indent + line
		}
		return open + fmt.Sprintf(p.dialect.loop, indented, p.parameters[0], next), err
	}
	result, err := p.expr(f[last].Then)
	return open + cases + fmt.Sprintf(p.dialect.otherwise, result), err
}

// loopsOnFirst reports whether a result goes round again with only its first argument changed, in a language with loops.
func (p *printer) loopsOnFirst(e *formula.Expr) bool {
	if e.Op != "again" || p.dialect.loop == "" || len(e.Args) != len(p.parameters) {
		return false
	}
	for i, arg := range e.Args {
		if i > 0 && (arg.Op != "argument" || arg.Value != int64(i)) {
			return false
		}
	}
	return len(e.Args) > 0
}

func (p *printer) exprs(all []*formula.Expr) ([]string, error) {
	texts := make([]string, len(all))
	for i, e := range all {
		text, err := p.expr(e)
		if err != nil {
			return nil, err
		}
		texts[i] = text
	}
	return texts, nil
}

// expr writes an expression without brackets around the whole.
func (p *printer) expr(e *formula.Expr) (string, error) {
	args, err := p.exprs(e.Args)
	if err != nil {
		return "", err
	}
	switch e.Op {
	case "number":
		return strconv.FormatInt(e.Value, 10), nil
	case "argument":
		if e.Value >= int64(len(p.parameters)) {
			return "", fmt.Errorf("it reads argument %d, and the table has %d free coordinates",
				e.Value, len(p.parameters))
		}
		return p.parameters[e.Value], nil
	case "list":
		if !p.hasList {
			return "", errors.New("it reads a list, and the game has a fixed number of heaps")
		}
		return listName, nil
	case "member", "place":
		return e.Op, nil
	case "each":
		p.defineHelper(e.Op)
		return fmt.Sprintf(p.dialect.each, args[0], args[1]), nil
	case "alternate", "item":
		args = append(args, strconv.FormatInt(e.Value, 10))
	case "self", "again":
		if len(args) != len(p.parameters) {
			return "", fmt.Errorf("it passes %d arguments to itself, and the table has %d free coordinates",
				len(args), len(p.parameters))
		}
		if p.hasList {
			args = slices.Insert(args, 0, listName)
		}
		return call(p.self, args), nil
	case "call":
		return p.callFunction(e, args)
	case "at":
		if p.dialect.pick != "" {
			return fmt.Sprintf(p.dialect.pick, args[0], numberList(e.Table)), nil
		}
		return p.defineTable(e.Table) + "[" + args[0] + "]", nil
	case "rank":
		table := p.defineTable(e.Table)
		p.defineHelper(e.Op)
		return fmt.Sprintf(p.dialect.rank, table, args[0]), nil
	}
	return p.operation(e, args)
}

// callFunction defines the function of a call. A parameter that is passed on as it is keeps its name.
func (p *printer) callFunction(e *formula.Expr, args []string) (string, error) {
	name := func(index int) string { return fmt.Sprintf("%sfunction%d", helperPrefix, index+1) }
	if i := slices.IndexFunc(p.functions, func(f formula.Func) bool { return reflect.DeepEqual(f, e.Func) }); i >= 0 {
		return call(name(i), args), nil
	}
	p.functions = append(p.functions, e.Func)
	inner := *p
	inner.self = name(len(p.functions) - 1)
	inner.parameters = nil
	inner.hasList = false
	for i, arg := range args {
		switch {
		case slices.Contains(p.parameters, arg) && !slices.Contains(inner.parameters, arg):
		case len(inner.innerNames) > 0:
			arg = inner.innerNames[0]
			inner.innerNames = inner.innerNames[1:]
		default:
			arg = fmt.Sprintf("f%dx%d", len(p.functions), i+1)
		}
		inner.parameters = append(inner.parameters, arg)
	}
	function, err := inner.function(p.dialect.plainKeyword, e.Func)
	p.imports = inner.imports
	p.definitions = append(inner.definitions, function)
	p.tables = inner.tables
	p.functions = inner.functions
	return call(inner.self, args), err
}

// operation writes an operator in the way that the dialect has for it.
func (p *printer) operation(e *formula.Expr, args []string) (string, error) {
	if symbol, ok := p.dialect.infix[e.Op]; ok {
		for i, operand := range e.Args {
			if p.needsBrackets(operand, e.Op) {
				args[i] = "(" + args[i] + ")"
			}
		}
		return strings.Join(args, " "+symbol+" "), nil
	}
	if slices.Contains(p.dialect.builtin, e.Op) {
		return call(e.Op, args), nil
	}
	if _, ok := p.dialect.helpers[e.Op]; ok {
		p.defineHelper(e.Op)
		return call(helperPrefix+e.Op, args), nil
	}
	return "", fmt.Errorf("the language has no spelling for %q", e.Op)
}

// needsBrackets trusts the languages to agree on one rule of precedence only:
// that "and" binds less tightly than a comparison.
func (p *printer) needsBrackets(operand *formula.Expr, within string) bool {
	if operand.Op == "number" {
		return operand.Value < 0
	}
	if within == "and" {
		return operand.Op == "and"
	}
	_, infix := p.dialect.infix[operand.Op]
	return infix
}

// defineHelper defines the dialect's helper for an operator, if it has one.
func (p *printer) defineHelper(op string) {
	h := p.dialect.helpers[op]
	for _, needed := range h.needs {
		p.defineHelper(needed)
	}
	p.imports = addOnce(p.imports, h.imports)
	p.definitions = addOnce(p.definitions, h.source)
}

// defineTable returns the name of a table. Equal tables share one.
func (p *printer) defineTable(table []int64) string {
	i := slices.IndexFunc(p.tables, func(other []int64) bool { return slices.Equal(other, table) })
	if i < 0 {
		i = len(p.tables)
		p.tables = append(p.tables, table)
	}
	name := fmt.Sprintf("%stable%d", helperPrefix, i+1)
	p.definitions = addOnce(p.definitions, fmt.Sprintf(p.dialect.table, name, numberList(table)))
	return name
}

func addOnce(sections []string, section string) []string {
	if section == "" || slices.Contains(sections, section) {
		return sections
	}
	return append(sections, section)
}

func call(function string, args []string) string {
	return function + "(" + strings.Join(args, ", ") + ")"
}

func numberList(numbers []int64) string {
	words := make([]string, len(numbers))
	for i, x := range numbers {
		words[i] = strconv.FormatInt(x, 10)
	}
	return strings.TrimSuffix(phrase.Wrap(strings.Join(words, ", "), lineWidth, "    "), "\n")
}
