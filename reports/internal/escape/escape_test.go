package escape

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestEscapes(t *testing.T) {
	tests := []struct {
		format     string
		escape     func(string) string
		text, want string
	}{
		{"plain", Plain, "Wythoff's φ 取石子", "Wythoff's φ 取石子"},
		{"plain", Plain, "a\nb\tc", "a b c"},
		{"plain", Plain, "\x1b[2J\r\u009b", "\ufffd[2J\ufffd\ufffd"},
		{"plain", Plain, "a\u202eb\uffff\xff", "a\ufffdb\ufffd\ufffd"},

		{"csv", CSV, "a-b", "a-b"},
		{"csv", CSV, "=1+1", "'=1+1"},
		{"csv", CSV, "\t@SUM(A1)", "' @SUM(A1)"},
		{"csv", CSV, `-2,"x"`, `"'-2,""x"""`},

		{"dot", DOT, `a"]; b [x="\N &lt;`, `"a\"]; b [x=\"\\N &amp;lt;"`},
		{"dot", DOT, "a\nb", `"a b"`},

		{"markdown", Markdown, "<script>&lt;", `&lt;script\>&amp;lt;`},
		{"markdown", Markdown, "![x](y) | *a* _b_ `c` $d$ ~e~ \\",
			"!\\[x\\](y) \\| \\*a\\* \\_b\\_ \\`c\\` \\$d\\$ \\~e\\~ \\\\"},
		{"markdown", Markdown, "    # title\n", `\# title`},
		{"markdown", Markdown, "- a - b", `\- a - b`},
		{"markdown", Markdown, "===", `\===`},
		{"markdown", Markdown, "12. Take 3.", `12\. Take 3.`},
		{"markdown", Markdown, "1) a", `1\) a`},

		{"latex", LaTeX, `\input{x}`, `\textbackslash{}input\{x\}`},
		{"latex", LaTeX, "50% of #1 & a_b $", `50\% of \#1 \& a\_b \$`},
		{"latex", LaTeX, "^^5c~", `\textasciicircum{}\textasciicircum{}5c\textasciitilde{}`},
		{"latex", LaTeX, "[1]*", "{[}1{]}{*}"},
		{"latex", LaTeX, "--to ,, ''", "-{}-to ,{}, '{}'"},
		{"latex", LaTeX, "⌊kφ⌋ ≤ n", `$\lfloor$k$\varphi{}\rfloor$ $\le$ n`},
		{"latex", LaTeX, "misère ħ 石", "misère {[}U+0127{]} {[}U+77F3{]}"},
	}
	for _, test := range tests {
		if got := test.escape(test.text); got != test.want {
			t.Errorf("%s of %q = %q, want %q", test.format, test.text, got, test.want)
		}
	}
}

func TestParsersReadOneValueBack(t *testing.T) {
	for _, text := range []string{`a,b`, `"`, `x","y`, "two\nlines", `back\slash`, "\x00</script>\u2028"} {
		records, err := csv.NewReader(strings.NewReader(CSV(text) + ",end")).ReadAll()
		if err != nil || len(records) != 1 || !slices.Equal(records[0], []string{Plain(text), "end"}) {
			t.Errorf("CSV of %q reads back as %q, %v", text, records, err)
		}
		var back string
		if err := json.Unmarshal([]byte(JSON(text)), &back); err != nil || back != text {
			t.Errorf("JSON of %q reads back as %q, %v", text, back, err)
		}
	}
}

func TestLines(t *testing.T) {
	got := Lines("take 1\n\n\tif \x1b\n\n")
	want := []string{"take 1", "", "    if \ufffd"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
