package notation

import (
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestALawIsSetInWholeFormulas(t *testing.T) {
	for law, want := range map[string]string{
		"losing ⇔ {a, b} = {⌊φ·k⌋, ⌊√2·k⌋ + 2k} for some k ≥ 0": `losing $\Leftrightarrow \lbrace a, b\rbrace = \lbrace ` +
			`\lfloor \varphi \cdot k\rfloor, \lfloor \sqrt{2}\cdot k\rfloor + 2k\rbrace$ for some $k \ge 0$`,
		"g(x1) = h2(x1) xor (i² mod 3)":         `$g(x_{1}) = h_{2}(x_{1}) \oplus (i^{2} \bmod 3)$`,
		"a is even, a density of 9.5e-07":       `$a$ is even, a density of $9.5\times10^{-7}$`,
		"the xor of the rows, if rows ≤ √(2a)":  `the xor of the rows, if $\textit{rows} \le \sqrt{2a}$`,
		"min(a, 2) for n = 0..5, b = -1":        `$\mathrm{min}(a, 2)$ for $n = 0, \ldots, 5$, $b = -1$`,
		"the 1st of [[0 1] [2 3]], in the i-th": `the 1st of $[[0\ 1]\ [2\ 3]]$, in the i-th`,
		"0 at (0, 1), 3 (25×)":                  `0 at (0, 1), 3 (25$\times$)`,
		"Bₙ − Aₙ":                               `$B_{n} - A_{n}$`,
	} {
		got := Read(law, "rows").LaTeX()
		if strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "") {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestWhatAUserTypes(t *testing.T) {
	for typed, want := range map[string][2]string{
		`slope $\varphi^2$`:           {`slope $\varphi^{2}$`, "slope φ^2"},
		`$\frac{1+\sqrt5}{2}$`:        {`$\frac{1 + \sqrt{5}}{2}$`, "(1 + √5)/2"},
		`$A_n \leq \log n$`:           {`$A_{n} \le \mathrm{log}\,n$`, "A_n ≤ log n"},
		`$n \bmod 3 \text{ only}$`:    {`$n \bmod 3\textrm{ only}$`, "n mod 3 only"},
		`$a$$b$`:                      {`$ab$`, "ab"},
		`from $5 to $6, or \$7 & 50%`: {`from \$5 to \$6, or \$7 \& 50\%`, "from $5 to $6, or $7 & 50%"},
	} {
		text, err := Typed(typed)
		if got := [2]string{text.LaTeX(), text.String()}; err != nil || got != want {
			t.Errorf("%s: got %q (%v), want %q", typed, got, err, want)
		}
	}
}

func TestAFormulaThatCannotBeReadStaysText(t *testing.T) {
	for _, typed := range []string{`$\input{x}$`, `$x^$`, `$^2$`, `$x^2^3$`, `${x$`, `$x}$`, `$\frac1$`, `$@$`, `${{{{{{{{{x}}}}}}}}}$`} {
		text, err := Typed(typed)
		if err == nil || text.LaTeX() != Plain(typed).LaTeX() {
			t.Errorf("%s: got %s (%v)", typed, text.LaTeX(), err)
		}
	}
}

func TestOtherFormats(t *testing.T) {
	text := Read("- if x1 < √2, *stop*")
	if got, want := text.Markdown(), `\- if $x_{1} < \sqrt{2}$, \*stop\*`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	const mathML = "<msub><mi>x</mi><mrow><mn>1</mn></mrow></msub><mo>&lt;</mo><msqrt><mrow><mn>2</mn></mrow></msqrt>"
	if got := string(text.HTML()); !strings.Contains(got, mathML) {
		t.Errorf("got %s", got)
	}
	want := []Run{{Text: "x", Italic: true}, {Text: "1", Level: -1}, {Text: " + 10"}, {Text: "−2", Level: 1}}
	if got := Read("x1 + 10").Power("-2").Runs(); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestALongListMayBreak(t *testing.T) {
	if got := Read("g = [" + strings.Repeat("12, ", 60) + "3]").LaTeX(); strings.Count(got, "$, $") < 5 {
		t.Errorf("got %s", got)
	}
}

// Whatever is read, the output has only our own commands and elements, and they are balanced.
func TestNothingGetsThroughAsMarkup(t *testing.T) {
	pieces := strings.Fields(`$ $ $ \ { } ^ _ x a 2 ² √ ( ) , % # & < > \input \text{\input} \mathrm{<b>} \frac \sqrt 石 ′ ..`)
	pieces = append(pieces, " ", "\x00", "<script>")
	commands := regexp.MustCompile(`\\.`)
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		var s string
		for range 1 + random.IntN(8) {
			s += pieces[random.IntN(len(pieces))]
		}
		typed, _ := Typed("$" + s + "$")
		for _, text := range []Text{typed, Read(s, "石")} {
			latex := commands.ReplaceAllString(text.LaTeX(), "")
			isBalanced := strings.Count(latex, "{") == strings.Count(latex, "}") && strings.Count(latex, "$")%2 == 0
			if !isBalanced || strings.ContainsAny(latex, "%#&\x00石") || strings.Contains(text.LaTeX(), `\input`) {
				t.Fatalf("%q gives %s", s, text.LaTeX())
			}
			checkElements(t, string(text.HTML()))
		}
	}
}

func checkElements(t *testing.T, markup string) {
	decoder := xml.NewDecoder(strings.NewReader(markup))
	decoder.Entity = xml.HTMLEntity
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		start, isStart := token.(xml.StartElement)
		if err != nil || isStart && start.Name.Local[0] != 'm' && start.Name.Local != "span" {
			t.Fatalf("%s: %v", markup, err)
		}
	}
}
