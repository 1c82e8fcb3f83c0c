package reports

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/canvas"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// A Series is one game's part of a chart.
type Series struct {
	// Label tells it from the others; the default is the game's name.
	Label string
	Table *grundy.Table
	// Period, if its Length is not 0, is marked on the values.
	Period grundy.Period
	// Lines are drawn through the losing positions.
	Lines []study.Line
}

// ChartOptions say how to draw. The zero value gives a PNG fit for a page.
type ChartOptions struct {
	// Format is PNG, SVG or PDF.
	Format Format
	// Kind defaults to values for one free coordinate, losing for two, and
	// slices for three.
	Kind  ChartKind
	Title string
	// Width and Height are in inches, up to 40.
	Width, Height float64
	// DPI is the resolution of a PNG, and of the images in other formats; the
	// default is 200.
	DPI  int
	Mono bool
	// Wrap is the width of a fold; the default is the period.
	Wrap int64
	// Font names a file for the characters that the built-in fonts lack.
	Font string
	// Warn, if set, is told what could not be drawn as it should.
	Warn func(message string)
}

// Validate reports whether a chart of this size can be drawn.
func (o ChartOptions) Validate() error {
	width, height, dpi := cmp.Or(o.Width, o.Height, 6), cmp.Or(o.Height, o.Width, 6), float64(cmp.Or(o.DPI, 200))
	if !(min(width, height) >= 2 && max(width, height) <= 40 && dpi >= 20) {
		return errors.New("a chart is from 2 to 40 inches wide and high, at 20 DPI or more")
	} else if width*height*dpi*dpi > 64e6 {
		return &grundy.LimitError{Reason: "a chart has at most 64 million pixels: lower its size or its DPI"}
	}
	return nil
}

// WriteChart draws the tables of one or more games. The same input gives the
// same bytes.
func WriteChart(w io.Writer, series []Series, opt ChartOptions) error {
	if len(series) == 0 || len(series) > 8 {
		return errors.New("a chart shows from 1 to 8 games")
	}
	if slices.ContainsFunc(series, func(s Series) bool { return s.Table == nil }) {
		return errors.New("each series of a chart needs a Table")
	}
	series = slices.Clone(series)
	opt.Kind = cmp.Or(opt.Kind, DefaultKind(series[0].Table.Box))
	for i, s := range series {
		series[i].Label = escape.Plain(cmp.Or(s.Label, phrase.GameName(s.Table.Game)))
		if err := opt.Kind.Suits(s.Table.Box); err != nil {
			return err
		} else if opt.Kind != HistogramChart && len(s.Table.Box.Free()) != len(series[0].Table.Box.Free()) {
			return errors.New("the games of one chart must have the same number of free coordinates")
		}
	}
	f, err := newFigure(opt)
	if err != nil {
		return err
	}
	spec, _ := opt.Kind.spec()
	subject, err := spec.draw(f, series)
	if err != nil {
		return err
	}
	subject += conditions(series, subject)
	name := series[0].Table.Game.Name
	if len(series) == 1 && series[0].Label != phrase.GameName(&grundy.Game{}) {
		name = series[0].Label
	}
	named := name != "" && !slices.ContainsFunc(series[1:], func(s Series) bool { return s.Table.Game.Name != name })
	if named {
		return f.write(w, name+": "+subject)
	}
	return f.write(w, phrase.Capitalize(subject))
}

// conditions says what all the series share and no axis shows: coordinates that
// are fixed, and misère play.
func conditions(series []Series, subject string) (text string) {
	first := series[0].Table
	fixed := slices.DeleteFunc(slices.Clone(first.Box), func(r grundy.Range) bool {
		return r.Min < r.Max || slices.ContainsFunc(series, func(s Series) bool { return !slices.Contains(s.Table.Box, r) })
	})
	if len(fixed) > 0 {
		text = " for " + fixed.String()
	}
	if !strings.Contains(subject, "misère") && !slices.ContainsFunc(series, func(s Series) bool { return !s.Table.Game.Misere }) {
		text += phrase.UnderPlay(first.Game)
	}
	return text
}

// A figure is a title over panels, with a legend or a colour bar outside them.
type figure struct {
	ChartOptions
	fonts  *canvas.Fonts
	panels []*panel
	legend []key
	scale  *colorScale
}

func newFigure(opt ChartOptions) (*figure, error) {
	opt.DPI = cmp.Or(opt.DPI, 200)
	fonts, err := canvas.NewFonts(opt.Font)
	return &figure{ChartOptions: opt, fonts: fonts}, cmp.Or(opt.Validate(), err)
}

func (f *figure) style(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	s := text.Style{Color: gray(0x20), XAlign: x, YAlign: y, Handler: f.fonts}
	s.Font.Size = size
	return s
}

// fitted shrinks a style until a text is at most so wide.
func fitted(s text.Style, words string, width vg.Length) text.Style {
	s.Font.Size *= min(1, width/max(s.Width(words), 1))
	return s
}

const margin, barRoom = 10, 52

func (f *figure) write(w io.Writer, title string) error {
	columns := int(math.Ceil(math.Sqrt(float64(len(f.panels)))))
	rows, aspect := (len(f.panels)+columns-1)/columns, cmp.Or(f.panels[0].aspect, 0.55)
	width := vg.Length(cmp.Or(f.Width, 6.5-0.9*min(f.panels[0].aspect, 1)/float64(columns*columns))) * vg.Inch
	inner, legend := width-2*margin, f.legendRows(width-2*margin)
	if f.scale != nil {
		inner -= barRoom
	}
	above := vg.Length(2*margin + 18 + 14*len(legend))
	height := above + vg.Length(rows)*((inner/vg.Length(columns)-45)*vg.Length(aspect)+40)
	if f.Height > 0 {
		height = vg.Length(f.Height) * vg.Inch
	}
	var c canvas.Canvas
	switch f.Format {
	case PNG, "":
		c = canvas.NewPNG(width, height, f.DPI, f.fonts)
	case SVG:
		c = canvas.NewSVG(width, height, f.fonts)
	case PDF:
		c = canvas.NewPDF(width, height, f.fonts)
	default:
		return unsupported(f.Format)
	}
	page := draw.New(c)
	page.SetColor(gray(0xff))
	page.Fill(page.Path())
	if title = escape.Plain(cmp.Or(f.Title, title)); len([]rune(title)) > 200 {
		title = string([]rune(title)[:200]) + "…"
	}
	page.FillText(fitted(f.style(12, text.XCenter, text.YTop), title, width-2*margin), vg.Point{X: width / 2, Y: height - margin}, title)
	f.drawLegend(page, legend)
	area := draw.Crop(page, margin, inner+margin-width, margin+vg.Length(14*len(legend)), -margin-20)
	tiles := draw.Tiles{Rows: rows, Cols: columns, PadX: 10, PadY: 6}
	var drawn vg.Rectangle
	for i, p := range f.panels {
		r, err := f.drawPanel(tiles.At(area, i%columns, i/columns), p)
		if err != nil {
			return err
		} else if i == 0 {
			drawn = r
		}
		drawn.Min.Y, drawn.Max.X = min(drawn.Min.Y, r.Min.Y), max(drawn.Max.X, r.Max.X)
	}
	if f.scale != nil {
		f.drawScale(page, drawn)
	}
	if len(f.fonts.Missing) > 0 && f.Warn != nil {
		f.Warn(fmt.Sprintf("no font has the characters %q, so they are drawn as boxes: name a font file that has them, or write SVG", string(f.fonts.Missing)))
	}
	return c.Write(w)
}
