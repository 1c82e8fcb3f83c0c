package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/ruletest"
	"github.com/sprague/sprague/rules/internal/syntax"
)

func parse(text string) (*syntax.File, error) {
	return syntax.Parse(syntax.NewSource("g.rule", []byte(text)), op.All().Grammar())
}

// bracketed writes an expression with all its brackets.
func bracketed(x syntax.Expr) string {
	switch x := x.(type) {
	case nil:
		return ""
	case *syntax.Number:
		return x.Value.String()
	case *syntax.Name:
		return x.Text
	case *syntax.Unary:
		return "(" + x.Op + " " + bracketed(x.X) + ")"
	case *syntax.Binary:
		return "(" + bracketed(x.X) + " " + x.Op + " " + bracketed(x.Y) + ")"
	case *syntax.Span:
		return "(" + bracketed(x.Lo) + ".." + bracketed(x.Hi) + ")"
	case *syntax.Choice:
		return "(" + bracketed(x.If) + " ? " + bracketed(x.Then) + " : " + bracketed(x.Else) + ")"
	case *syntax.Chain:
		text := bracketed(x.Terms[0])
		for i, spelling := range x.Ops {
			text += " " + spelling + " " + bracketed(x.Terms[i+1])
		}
		return "(" + text + ")"
	}
	return fmt.Sprintf("%T", x)
}

func groupings() map[string]string {
	return map[string]string{
		"a - b - c":                    "((a - b) - c)",
		"-a ** b ** -c":                "(- (a ** (b ** (- c))))",
		"a | b xor c & d << e + f * g": "(a | (b xor (c & (d << (e + (f * g))))))",
		"a or b and not c < d":         "(a or (b and (not (c < d))))",
		"a || b && !c":                 "(a or (b and (not c)))",
		"a // b MOD +c":                "((a / b) % c)",
		"a < b not in 1.. upto c + 1":  "(a < b not in ((1..) upto (c + 1)))",
		"a ? b : c ? d : e":            "(a ? b : (c ? d : e))",
		"ａ × ２ ≤ 1_000 − 2.5e2":        "((a * 2) <= (1000 - 250))",
		"(a +\n b) # comment":          "(a + b)",
	}
}

func TestOperatorsGroupByTheirLevels(t *testing.T) {
	for text, want := range groupings() {
		file, err := parse("require " + text)
		if err != nil {
			t.Fatal(err)
		}
		got := bracketed(file.Requires[0])
		if got != want {
			t.Errorf("%q is read as %s", text, got)
		}
	}
}

func TestTheGrammarAloneAddsAnOperator(t *testing.T) {
	grammar := append(op.All().Grammar(), syntax.Operator{
		Spelling: "times", Aliases: []string{"@@"}, Level: syntax.ProductLevel,
	})
	_, list, err := syntax.ParseList(&syntax.Source{}, grammar, "flag", "a + b @@ c TIMES d")
	if err != nil {
		t.Fatal(err)
	}
	got := bracketed(list.Items[0])
	if got != "(a + ((b times c) times d))" {
		t.Errorf("got %s", got)
	}
}

func TestStatements(t *testing.T) {
	file, err := parse("NAME: A; b # c\nposition (a, b) unordered; Misère; first octal = 0.7?; let f(x, y) = 1, g = 2,")
	if err != nil {
		t.Fatal(err)
	}
	line := file.Lines[0]
	got := fmt.Sprintln(file.Name, len(file.Position), *file.Unordered, file.Misere,
		line.First, line.Verb, line.Code, len(file.Lets), len(file.Lets[0].Args))
	if got != "A; b # c 2 {2 17} true true octal 0.7? 2 2\n" {
		t.Errorf("got %s", got)
	}
}

func TestDecode(t *testing.T) {
	for _, data := range []string{
		"a\r\nb", "\ufeffa\rb", "\xff\xfea\x00\n\x00b\x00", "\x00a\x00\n\x00b",
		"\xff\xfe\x00\x00a\x00\x00\x00\n\x00\x00\x00b\x00\x00\x00",
	} {
		got := syntax.Decode([]byte(data))
		if got != "a\nb" {
			t.Errorf("%q is decoded as %q", data, got)
		}
	}
}

func refusals() map[string]string {
	return map[string]string{
		"name x\ntkae 1":                    "2:1: unknown statement \"tkae\"; did you mean take?\n    tkae 1\n    ^",
		"remove 1, 2":                       "did you mean take",
		"take k^2 for k in 1..":             "1:7: ^ could mean a power or exclusive or",
		"take 1 if !n % 2":                  "1:11: C reads",
		"stop if n == 1 | n == 2":           "write or",
		"stop if 1 < k & k < (5)":           "write and",
		"take [2, 5]":                       "interval",
		"take 1,000":                        "thousand",
		"take 1–5":                          "minus or a range",
		"take 1...5":                        "write a range as a..b",
		"take 1 . 5":                        "lone full stop",
		"take 2n":                           "1:7: a name follows a number: for a product write 2*n",
		"take 1.5":                          "not an integer",
		"take 1e99999":                      "more than 10000 digits",
		"take (1":                           "1:6: this ( is never closed",
		"take 1 2 + 3":                      "put commas between",
		"take i for i in 1..3, j in 1..2":   "write for j in",
		"take i for i in 1..3 except 2":     "except comes straight after",
		"misere; play normal":               "one play line only",
		"take " + strings.Repeat("(", 9999): "nests more than 500 deep",
	}
}

func TestRefusalsNameThePlaceAndTheMend(t *testing.T) {
	for text, want := range refusals() {
		_, err := parse(text)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range groupings() {
		f.Add("require " + text)
	}
	for text := range refusals() {
		f.Add(text)
	}
	for _, pattern := range ruletest.MovePatterns() {
		f.Add(pattern)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := parse(text)
		if err != nil && (!strings.HasPrefix(err.Error(), "g.rule:") || strings.Contains(err.Error(), "\x1b")) {
			t.Errorf("the error %q has no place, or has an escape", err)
		}
	})
}
