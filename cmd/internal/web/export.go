package web

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

// largestExport is held in memory, here and in the browser.
const largestExport = 1 << 28

// An exportQuestion says what to take away.
type exportQuestion struct {
	gameQuestion
	// What is the name of an exporter, and Format one of its formats.
	What   string `json:"what"`
	Format string `json:"format"`
	// Kind, Wrap and Values are those of a chart, and Losing that of a table.
	Kind   reports.ChartKind `json:"kind"`
	Wrap   int64             `json:"wrap"`
	Values []exact           `json:"values"`
	Losing bool              `json:"losing"`
}

// An offer is what the page shows before the work is done.
type offer struct {
	// Formats and Kinds are those to choose from, and Format and Kind the ones that are taken.
	Formats []string            `json:"formats"`
	Format  string              `json:"format"`
	Kinds   []reports.ChartKind `json:"kinds"`
	Kind    reports.ChartKind   `json:"kind"`
	// Command makes the same file again. NeedsRule says that it reads the rule from a file that must be downloaded too.
	Command   string `json:"command"`
	NeedsRule bool   `json:"needsRule"`
	File      string `json:"file"`
}

// An export is one that is under way.
type export struct {
	exportQuestion
	offer   offer
	request request.Request
	game    *request.Game
	// rule is the command's argument for the rule, and stem starts the names of the files.
	rule, stem string
	// beside has the figures of a report, or the images of a TikZ picture.
	beside []besideFile
}

type besideFile struct {
	name string
	data []byte
}

func (s *Server) newExport(out *stream, q exportQuestion) (*export, exporter, error) {
	kind, ok := exporters()[q.What]
	if !ok {
		return nil, exporter{}, fmt.Errorf("%q cannot be taken away", q.What)
	}
	if !kind.takesRanges {
		q.Ranges = nil
	}
	e := &export{exportQuestion: q, offer: offer{Formats: kind.formats, Kinds: []reports.ChartKind{}}}
	e.rule, e.offer.NeedsRule = s.ruleArgument(q.Game)
	e.request = s.request(out, q.Game, e.rule)
	e.request.Ranges = q.Ranges
	var err error
	if e.game, err = e.request.Game(e.rule); err != nil {
		return nil, exporter{}, err
	}
	if !slices.Contains(kind.formats, e.Format) {
		e.Format = kind.formats[0]
	}
	e.offer.Format = e.Format
	e.stem = stemOf(e.game.Name)
	e.offer.File = e.stem + kind.suffix + "." + endingOf(e.Format)
	arguments, err := kind.arguments(e)
	if err != nil {
		return nil, exporter{}, err
	}
	arguments = slices.Insert(arguments, 1, e.settings()...)
	place := 1
	if strings.Contains(e.rule, "\n") { // which would hide the flags
		place = len(arguments)
	}
	e.offer.Command = request.CommandLine(slices.Insert(arguments, place, e.rule))
	return e, kind, nil
}

// ruleArgument is the shortest way to name a rule on the command line.
func (s *Server) ruleArgument(spec gameSpec) (argument string, needsFile bool) {
	text := strings.TrimSpace(spec.Rule)
	if s.file != nil {
		if stored, err := s.file.read(); err == nil && strings.TrimSpace(stored.Text) == text {
			return s.file.path, false
		}
	}
	for _, name := range rules.Catalog() {
		if rule, err := rules.Lookup(name); err == nil && strings.TrimSpace(rule.Text()) == text {
			return name, false
		}
	}
	if spec.Starlark {
		return starlarkName, true
	}
	return text, false
}

// settings are the flags that choose the game and its positions.
func (e *export) settings() []string {
	flags := e.Game.flags()
	for _, text := range e.Ranges {
		flags = append(flags, "--range", text)
	}
	if e.request.Steps > 0 { // which decides how far an open range goes
		flags = append(flags, "--steps", strconv.FormatInt(e.request.Steps, 10))
	}
	return flags
}

// stemOf names files after a game, in characters that every format can link to.
func stemOf(name string) string {
	const longest = 40
	name, _, _ = strings.Cut(strings.ToLower(name), " (") // where its parameters start
	name = strings.NewReplacer("'", "", "è", "e").Replace(name)
	words := strings.Join(regexp.MustCompile(`[a-z0-9]+`).FindAllString(name, -1), "-")
	if words == "the-game" {
		words = ""
	}
	return cmp.Or(words[:min(len(words), longest)], "game")
}

func endingOf(format string) string {
	endings := map[string]string{
		string(reports.Text): "txt", string(reports.BFile): "txt", string(reports.Markdown): "md",
		string(reports.LaTeX): "tex", string(reports.Walnut): "zip", "python": "py",
	}
	return cmp.Or(endings[format], format)
}

// save keeps a file that belongs beside the main one, under the name that the command gives it.
func (e *export) save(ending string, data []byte) (string, error) {
	name := request.FigureName(e.offer.File, ending)
	e.beside = append(e.beside, besideFile{name: name, data: data})
	return name, nil
}

// offerOfRule is for a file that the page writes itself, so the rule may have faults.
func offerOfRule(spec gameSpec) offer {
	file := "game.rule"
	if spec.Starlark {
		file = starlarkName
	}
	command := request.CommandLine(append([]string{"explore", file}, spec.flags()...))
	return offer{Formats: []string{}, Kinds: []reports.ChartKind{}, Command: command, File: file}
}

func (s *Server) answerOffer(_ context.Context, _ *stream, q exportQuestion) (offer, error) {
	if q.What == "rule" {
		return offerOfRule(q.Game), nil
	}
	e, _, err := s.newExport(nil, q)
	if err != nil {
		return offer{}, err
	}
	return e.offer, nil
}

// answerExport is followed by the file, or by a ZIP archive if there are several.
func (s *Server) answerExport(ctx context.Context, out *stream, q exportQuestion) (offer, error) {
	e, kind, err := s.newExport(out, q)
	if err != nil {
		return offer{}, err
	}
	var data bytes.Buffer
	if err := kind.write(ctx, &boundedWriter{ctx: ctx, to: &data}, e); err != nil {
		return offer{}, err
	}
	out.payload = data.Bytes()
	if len(e.beside) > 0 {
		out.payload, err = zipped(append([]besideFile{{name: e.offer.File, data: data.Bytes()}}, e.beside...))
		e.offer.File += ".zip"
	}
	return e.offer, err
}

func zipped(files []besideFile) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, file := range files {
		w, err := archive.Create(file.name)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(file.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}

// A boundedWriter fails once the page has hung up, or the file is too large for it.
type boundedWriter struct {
	ctx context.Context
	to  *bytes.Buffer
}

func (w *boundedWriter) Write(data []byte) (int, error) {
	if w.to.Len()+len(data) > largestExport {
		return 0, &grundy.LimitError{Reason: "a download has at most 256 MiB: zoom in, or run the command"}
	}
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.to.Write(data)
}
