package subset

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// compileBoth gives the function f of a file to the interpreter and to this package.
func compileBoth(t *testing.T, text string) (*starlark.Function, *Function) {
	t.Helper()
	options := &syntax.FileOptions{Set: true, While: true, Recursion: true}
	file, program, err := starlark.SourceProgramOptions(options, "test.star", text, starlark.StringDict{}.Has)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	globals, err := program.Init(&starlark.Thread{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	globals.Freeze()
	definitions := map[syntax.Position]*resolve.Function{}
	for _, s := range file.Stmts {
		if def, ok := s.(*syntax.DefStmt); ok {
			definitions[def.Def], _ = def.Function.(*resolve.Function)
		}
	}
	fn, _ := globals["f"].(*starlark.Function)
	return fn, Compile(fn, definitions)
}

// export is v as the interpreter has it, with a range as a list.
func (m *machine) export(v value, depth int) starlark.Value {
	switch {
	case v.kind == none || depth == 0:
		return starlark.None
	case v.kind == boolean:
		return starlark.Bool(v.at != 0)
	case v.kind == integer:
		return starlark.MakeInt64(v.at)
	}
	items := starlark.Tuple{}
	for i := range m.length(v) {
		items = append(items, m.export(m.at(v, i), depth-1))
	}
	if v.isTuple() {
		return items
	}
	return starlark.NewList(items)
}

// plain is v in the form that export gives.
func plain(v starlark.Value, depth int) starlark.Value {
	sequence, ok := v.(starlark.Indexable)
	switch {
	case depth == 0:
		return starlark.None
	case !ok:
		return v
	}
	items := starlark.Tuple{}
	for i := range sequence.Len() {
		items = append(items, plain(sequence.Index(i), depth-1))
	}
	if v.Type() == "tuple" {
		return items
	}
	return starlark.NewList(items)
}

// answers reports whether f answers for p, and fails unless that is as the interpreter does.
func answers(t *testing.T, text string, fn *starlark.Function, f *Function, p []int64) bool {
	t.Helper()
	const depth = 5
	result := f.call(p)
	if f.machine.declined {
		return false
	}
	position := starlark.Tuple{}
	for _, x := range p {
		position = append(position, starlark.MakeInt64(x))
	}
	got := f.machine.export(result, depth)
	want, err := starlark.Call(&starlark.Thread{}, fn, starlark.Tuple{position}, nil)
	if err != nil || got.String() != plain(want, depth).String() {
		t.Fatalf("at %v got %v, want %v (%v):\n%s", p, got, want, err, text)
	}
	return true
}

// forms has the ways to write each sort of thing: I an integer, B a condition, T a
// tuple, L a list, S any sequence, V any value, X a statement. The first few of each
// are short, and end the expansion.
func forms() map[string][]string {
	return map[string][]string{
		"I": {
			"n", "k", "2", "-1", "0", "1", "3", "K", "(<I> + <I>)", "(<I> - <I>)", "(<I> * <I>)", "(<I> // <I>)",
			"(<I> % <I>)", "(<I> & <I>)", "(<I> | <I>)", "(<I> ^ <I>)", "(<I> << <I>)", "(<I> >> <I>)", "(-<I>)",
			"(~<I>)", "len(<S>)", "<S>[<I>]", "min(<I>, <I>)", "max(<S>)", "abs(<I>)", "int(<B>)", "g(<I>)",
			"g(<I>, <I>)", "(<I> if <B> else <I>)", "(<I> or <I>)", "4611686018427387904", "grow(l)",
			"(-9223372036854775807 - 1)",
		},
		"B": {
			"True", "False", "n > 2", "k < n", "<V> == <V>", "<V> != <V>", "<I> <= <I>", "<I> >= <I>", "<T> < <T>",
			"<L> > <L>", "<V> in <S>", "<I> not in <S>", "(not <V>)", "((<B>) and (<B>))", "((<B>) or (<B>))",
			"any(<S>)", "all(<S>)", "bool(<V>)",
		},
		"T": {
			"p", "t", "()", "PAIRS", "(<I>,)", "(<I>, <I>, <I>)", "(<V>, <V>)", "(<T> + <T>)", "(<T> * <I>)",
			"tuple(<S>)", "<T>[<I>:]", "<T>[:<I>]", "<T>[<I>:<I>]", "<T>[::<I>]", "<T>[<I>:<I>:<I>]", "min(<T>, <T>)",
		},
		"L": {
			"l", "m", "[]", "FROZEN", "[<I>, <I>]", "[<V>]", "(<L> + <L>)", "(<I> * <L>)", "list(<S>)", "sorted(<S>)",
			"reversed(<S>)", "enumerate(<S>)", "zip(<S>, <S>)", "<L>[<I>:<I>]", "<L>[<I>::<I>]", "<L>[:<I>:<I>]",
			"[<V> for k in <S>]", "[<I> for k in <S> if (<B>) for n in <S>]", "[k - n for k, n in zip(<S>, <S>)]",
		},
		"S": {"p", "l", "t", "m", "<T>", "<L>", "range(<I>)", "range(<I>, <I>)", "range(<I>, <I>, <I>)"},
		"V": {"n", "t", "l", "None", "<I>", "(<B>)", "<T>", "<L>", "<S>"},
		"X": {
			"pass", "n += 1", "l.append(k)", "m = l", "n = <I>", "k -= <I>", "k *= <I>", "n //= <I>", "n %= <I>",
			"k ^= <I>", "k |= <I>", "k &= <I>", "k <<= <I>", "n >>= <I>", "t = <T>", "t += <T>", "l = <L>", "l += <S>",
			"m *= <I>", "m.append(<V>)", "l.extend(<S>)", "l[<I>] = <V>", "m[<I>] += <I>", "n, k = <S>",
			"l[1], l[0] = l", "[n, (k, t)] = <I>, (<I>, <T>)", "late = <I>", "n = late", "return <V>",
			"if <B>: <X>\n  else: <X>", "for k in <S>: <X>; <X>", "while n < <I>: n += 1; <X>",
			"for k in <S>:\n    if <B>: break\n    if <B>: continue\n    n += k",
		},
	}
}

const (
	shortForms = 4
	preamble   = `K = 5
PAIRS = ((1, 2), (0, 7))
FROZEN = [4, 1, 3]
def g(x, y = 2): return y if x < 1 else g(x // 2, y + 1)
def grow(l):
  l.append(1)
  return len(l)
def f(p):
  n, k, t, l, m = len(p), 1, p[::-1], [3, 0, 2], list(p)
  if n == 9: late = 0
`
)

type generator struct {
	random *rand.Rand
	forms  map[string][]string
	hole   *regexp.Regexp
}

func (g generator) write(sort string, depth int) string {
	choices := g.forms[sort]
	if depth == 0 {
		choices = choices[:shortForms]
	}
	return g.hole.ReplaceAllStringFunc(choices[g.random.IntN(len(choices))], func(hole string) string {
		inner := hole[1:2]
		switch {
		case inner == "X": // a statement within another must fit on its line
			return g.write(inner, 0)
		case g.random.IntN(30) == 0: // a mistake
			return "(" + g.write("V", depth-1) + ")"
		}
		return g.write(inner, depth-1)
	})
}

func TestRandomFunctionsAgreeWithTheInterpreter(t *testing.T) {
	const trials = 10_000
	g := generator{random: rand.New(rand.NewPCG(1, 1)), forms: forms(), hole: regexp.MustCompile(`<[A-Z]>`)}
	answered := 0
	for range trials {
		text := preamble
		for range g.random.IntN(4) {
			text += "  " + g.write("X", 1+g.random.IntN(3)) + "\n"
		}
		text += fmt.Sprintf("  return %s, n, k, t, l, m\n", g.write("V", 4))
		fn, f := compileBoth(t, text)
		for _, p := range [][]int64{{}, {2, 5}, {4, 0, 1, 6, 1}} {
			if answers(t, text, fn, f, p) {
				answered++
			}
		}
	}
	if answered < trials {
		t.Errorf("only %d calls were answered", answered)
	}
}

func TestDeclines(t *testing.T) {
	for _, body := range []string{
		"return 'text'", "return 1.5", "return p[0] / 1", "return len(set(p))", "return {1: 2}[1]", "print(p)",
		"return 1 << 63", "return 9223372036854775807 + p[0]", "return p[0] // 0", "return p[1]", "return True + 1",
		"while True: pass", "return f(p)", "return [0] * 2000000000", "return list(range(2000000000))",
		"FROZEN.append(1)", "for x in l: l.append(x)", "l.append(l); return l == l", "l.append(l); return l < l",
		"return sorted(p, reverse = True)", "return max(*l)", "return g(x = 1)", "return g()", "return g(1, 2, 3)",
		"return (lambda: n)()", "return late",
	} {
		text := preamble + "  " + body + "\n"
		if fn, f := compileBoth(t, text); answers(t, text, fn, f, []int64{3}) {
			t.Errorf("%s was answered", body)
		}
	}
}

func TestWhatIsNotReachedNeedNotFit(t *testing.T) {
	text := strings.Join([]string{
		"NAMES = ['a', 'b']",
		"def f(p):",
		"  'A doc string.'",
		"  if p[0] < 0: fail(NAMES)",
		"  for k in range(1, 2000000000):",
		"    if k * k > p[0]: return k",
	}, "\n")
	if fn, f := compileBoth(t, text); !answers(t, text, fn, f, []int64{99}) {
		t.Error("it was declined")
	}
}
