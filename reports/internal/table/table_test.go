package table

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/fixture"
)

func write(t *testing.T, writer Writer, computed *grundy.Table, opt Options) string {
	t.Helper()
	var text strings.Builder
	out := bufio.NewWriter(&text)
	if err := errors.Join(writer(out, computed, opt), out.Flush()); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestFormats(t *testing.T) {
	values := fixture.Table(t, fixture.Subtraction, 4, grundy.Values)
	outcomes := fixture.Table(t, fixture.Subtraction, 1, grundy.Outcomes)
	remoteness := fixture.Table(t, fixture.Subtraction, 4, grundy.Remoteness)
	pairs := fixture.Table(t, fixture.Wythoff, 2, grundy.Values)
	tests := []struct {
		name   string
		writer Writer
		table  *grundy.Table
		opt    Options
		want   string
	}{
		{"csv", CSV, values, Options{Limit: 2}, "n,grundy,outcome\n0,0,P\n1,1,N\n"},
		{"csv of outcomes", CSV, outcomes, Options{}, "n,grundy,outcome\n0,0,P\n1,,N\n"},
		{"csv of sorted losses", CSV, pairs, Options{Losing: true, Sorted: true}, "a,b\n0,0\n1,2\n"},
		{"csv with remoteness", CSV, values, Options{Losing: true, Remoteness: remoteness}, "n,remoteness\n0,0\n2,2\n"},
		{"json", JSON, outcomes, Options{},
			"[\n" + `{"n":0,"grundy":0,"outcome":"P"},` + "\n" + `{"n":1,"grundy":null,"outcome":"N"}` + "\n]\n"},
		{"markdown", Markdown, values, Options{Limit: 1}, "| n | grundy | outcome |\n|--:|--:|--:|\n| 0 | 0 | P |\n"},
		{"markdown pages", Markdown, values, Options{Wrap: 3},
			"| n | \\+0 | \\+1 | \\+2 |\n|--:|--:|--:|--:|\n| *0* | **0** | 1 | **0** |\n| *3* | 1 | 2 |  |\n\n"},
		{"latex", LaTeX, outcomes, Options{}, `% needs \usepackage{booktabs}
{\setlength{\aboverulesep}{0pt}\setlength{\belowrulesep}{0pt}\renewcommand{\arraystretch}{1.15}%
\begin{tabular}{r|rr}
\toprule
$n$ & +0 & +1 \\
\midrule
0 & \textbf{P} & N \\
\bottomrule
\end{tabular}}

`},
		{"b-file", BFile, values, Options{}, "0 0\n1 1\n2 0\n3 1\n4 2\n"},
		{"b-file of losses", BFile, values, Options{Losing: true}, "1 0\n2 2\n"},
		{"b-file of remoteness", BFile, values, Options{Remoteness: remoteness}, "0 0\n1 1\n2 2\n3 1\n4 1\n"},
		{"text", Text, pairs, Options{}, `Grundy values for a = 0..2, b = 0..2; [ ] marks a loss for the player to move

 a\b │ 0  1  2
───────────────
   0 │[0] 1  2
   1 │ 1  2 [0]
   2 │ 2 [0] 1
`},
		{"text of losses", Text, pairs, Options{Losing: true, Wrap: 2},
			"Losing positions for a = 0..2, b = 0..2\n\n  (0, 0)  (1, 2)\n  (2, 1)\n"},
	}
	for _, test := range tests {
		if got := write(t, test.writer, test.table, test.opt); got != test.want {
			t.Errorf("%s: got\n%s\nwant\n%s", test.name, got, test.want)
		}
	}
}

// The tables are long enough to end runs, fill the buffer and pass the entries that are cached.
func TestStreamedRowsAreThoseOfPlainPrinting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tables := []*grundy.Table{
		fixture.Table(t, "take 1..", cachedEntries+longestRun, grundy.Values),
		fixture.Table(t, "take 1, 2; require n % 7 != 3", 1200, grundy.Values),
		fixture.Table(t, fixture.Wythoff, 105, grundy.Values),
		fixture.Table(t, fixture.Nim3, 11, grundy.Values),
	}
	options := []Options{{}, {Losing: true}, {Sorted: true}, {Limit: 1 + random.Int64N(1000)}}
	for _, computed := range tables {
		for _, opt := range options {
			var want strings.Builder
			want.WriteString(strings.Join(opt.columns(computed), ",") + "\n")
			err := opt.each(computed, func(p grundy.Position, entry int64) error {
				var cells []string
				for _, x := range p {
					cells = append(cells, number(x))
				}
				if !opt.Losing {
					cells = append(cells, number(entry), map[bool]string{true: "P", false: "N"}[entry == 0])
				}
				_, err := want.WriteString(strings.Join(cells, ",") + "\n")
				return err
			})
			if err != nil || write(t, CSV, computed, opt) != want.String() {
				t.Errorf("%v with %+v: the rows differ (error %v)", computed.Box, opt, err)
			}
			if !json.Valid([]byte(write(t, JSON, computed, opt))) {
				t.Errorf("%v with %+v: the JSON is not valid", computed.Box, opt)
			}
		}
	}
}

func TestPagesHoldEachEntryOnce(t *testing.T) {
	tests := []struct {
		rule         string
		size         int64
		opt          Options
		pages, cells int
		lastCaption  string
	}{
		{fixture.Subtraction, 2000, Options{}, 2, 2001, ""},
		{fixture.Wythoff, 100, Options{}, 6 * 2, 101 * 101, ""},
		{fixture.Nim3, 3, Options{Wrap: 3}, 2 * 4, 4 * 4 * 4, "a = 3"},
	}
	for _, test := range tests {
		computed := fixture.Table(t, test.rule, test.size, grundy.Values)
		var pages []Page
		err := Paginate(computed, test.opt, func(page Page) error {
			pages = append(pages, page)
			return nil
		})
		if err != nil || len(pages) != test.pages || pages[len(pages)-1].Caption != test.lastCaption {
			t.Fatalf("%s: %d pages, %v; want %d, up to %q", test.rule, len(pages), err, test.pages, test.lastCaption)
		}
		seen := map[string]bool{}
		for _, page := range pages {
			for _, cell := range slices.Concat(page.Rows...) {
				if cell.Position == nil {
					continue
				}
				entry, _ := computed.At(cell.Position)
				if cell.Text != number(entry) || cell.Losing != (entry == 0) || seen[cell.Position.String()] {
					t.Fatalf("%s: %+v is wrong or repeated", test.rule, cell)
				}
				seen[cell.Position.String()] = true
			}
		}
		if len(seen) != test.cells {
			t.Errorf("%s: %d entries, want %d", test.rule, len(seen), test.cells)
		}
	}
}

func TestTextKeepsToItsWidth(t *testing.T) {
	text := write(t, Text, fixture.Table(t, fixture.Wythoff, 30, grundy.Values), Options{Width: 40})
	for line := range strings.SplitSeq(text, "\n") {
		if len([]rune(line)) > 40 {
			t.Errorf("too long: %q", line)
		}
	}
}

func TestTextHasNameAndColor(t *testing.T) {
	computed := fixture.Table(t, fixture.Subtraction, 3, grundy.Values)
	computed.Game.Name = "取石子"
	fixture.Contains(t, write(t, Text, computed, Options{Color: true}), "取石子: Grundy", "\x1b[1;31m[0]\x1b[0m")
}

func TestHostileNamesStayText(t *testing.T) {
	computed := fixture.Table(t, fixture.Nim3, 1, grundy.Values)
	computed.Game.Name = fixture.Hostile
	computed.Box[0].Name = fixture.Hostile // in a caption
	computed.Box[1].Name = "=" + fixture.Hostile

	records, err := csv.NewReader(strings.NewReader(write(t, CSV, computed, Options{}))).ReadAll()
	if err != nil || records[0][1] != "'="+escape.Plain(fixture.Hostile) {
		t.Errorf("CSV reads back as %q, %v", records, err)
	}
	var objects []map[string]json.RawMessage
	err = json.Unmarshal([]byte(write(t, JSON, computed, Options{})), &objects)
	if err != nil || objects[0][fixture.Hostile] == nil {
		t.Errorf("JSON reads back as %s, %v", objects, err)
	}
	for _, test := range []struct{ markup, text string }{
		{"\x1b", write(t, Text, computed, Options{})},
		{"<script", write(t, Markdown, computed, Options{})},
		{",|", write(t, Markdown, computed, Options{Wrap: 2})},
		{`\input`, write(t, LaTeX, computed, Options{})},
	} {
		if strings.Contains(test.text, test.markup) {
			t.Errorf("%q got through:\n%s", test.markup, test.text)
		}
	}
}

func TestRefusals(t *testing.T) {
	pairs := fixture.Table(t, fixture.Wythoff, 2, grundy.Values)
	out := bufio.NewWriter(io.Discard)
	fixture.Contains(t, fmt.Sprint(BFile(out, pairs, Options{})), "one sequence")
	pairs.Box[0].Name = "outcome"
	fixture.Contains(t, fmt.Sprint(CSV(out, pairs, Options{})), "column outcome")
}

func TestErrorsOfWritingAreReturned(t *testing.T) {
	computed := fixture.Table(t, fixture.Subtraction, 20_000, grundy.Values)
	reader, closed := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	for i, writer := range []Writer{Text, CSV, JSON, Markdown, LaTeX, BFile} {
		if err := writer(bufio.NewWriter(closed), computed, Options{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("writer %d: got %v", i, err)
		}
	}
}

func BenchmarkCSV(b *testing.B) {
	computed := fixture.Table(b, fixture.Subtraction, 1<<20, grundy.Values)
	out := bufio.NewWriter(io.Discard)
	for b.Loop() {
		if err := CSV(out, computed, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
