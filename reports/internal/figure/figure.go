// Package figure lays out a chart: a title over a grid of subplots, with a
// legend below them and a colour bar beside them, where neither covers data.
//
// A figure is described first and drawn later. A chart adds subplots, each a
// pair of axes with a list of layers. Write then measures the labels, divides the
// page (layout.go), and calls each layer with the area inside its axes. Only then
// does a layer know its size, so it is the layer that decides how large its
// markers are, and whether they become an image.
//
// Lengths are in points, unless a name or a comment says otherwise.
package figure

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/canvas"
	"github.com/sprague/sprague/reports/internal/notation"
)

// The limits on a chart's size keep its text legible and its image in memory.
const (
	leastInches = 2
	mostInches  = 40
	leastDPI    = 20
	mostPixels  = 64e6
	// assumedInches stands for both sides in those limits, if neither is given.
	assumedInches = 6
	defaultDPI    = 200
)

// longestLabel is in characters. A longer one would shrink until it is unreadable.
const longestLabel = 200

// Options are those of reports.ChartOptions, which describes them.
type Options struct {
	// NewCanvas stands for the format.
	NewCanvas             canvas.Maker
	Title, XLabel, YLabel string
	NoTitle, NoLegend     bool
	LogX, LogY, LogColor  bool
	Width, Height         float64
	DPI                   int
	Mono                  bool
	Font                  string
	Save                  func(ending string, data []byte) (name string, err error)
	Warn                  func(message string)
}

// Validate reports whether a figure of this size can be drawn.
func (o Options) Validate() error {
	width := cmp.Or(o.Width, o.Height, assumedInches)
	height := cmp.Or(o.Height, o.Width, assumedInches)
	dpi := float64(cmp.Or(o.DPI, defaultDPI))
	inRange := min(width, height) >= leastInches && max(width, height) <= mostInches // false for NaN
	if !inRange || dpi < leastDPI {
		return fmt.Errorf("a chart is from %d to %d inches wide and high, at %d DPI or more",
			leastInches, mostInches, leastDPI)
	}
	if width*height*dpi*dpi > mostPixels {
		reason := fmt.Sprintf("a chart has at most %g million pixels: lower its size or its DPI", mostPixels/1e6)
		return &grundy.LimitError{Reason: reason}
	}
	return nil
}

// A Figure collects the parts of a chart until it is written.
type Figure struct {
	Palette

	opt      Options
	fonts    *canvas.Fonts
	sizes    textSizes
	file     canvas.Canvas // once it is being written
	subplots []*Subplot
	legend   []legendEntry
	colorBar *ColorScale
}

// New returns an empty figure.
func New(opt Options) (*Figure, error) {
	if err := opt.Validate(); err != nil {
		return nil, err
	}
	fonts, err := canvas.NewFonts(opt.Font)
	if err != nil {
		return nil, err
	}
	opt.DPI = cmp.Or(opt.DPI, defaultDPI)
	return &Figure{Palette: Palette{Mono: opt.Mono}, opt: opt, fonts: fonts, sizes: sizesFor(opt.Width)}, nil
}

// Add appends a subplot, which may be changed until the figure is written.
func (f *Figure) Add(s *Subplot) { f.subplots = append(f.subplots, s) }

// Write draws the figure, which has at least one subplot. A Title in its
// options takes the place of this one.
func (f *Figure) Write(w io.Writer, title string) error {
	if err := f.finishAxes(); err != nil {
		return err
	}
	heading := notation.Plain(shortened(title))
	switch {
	case f.opt.NoTitle:
		heading = nil
	case f.opt.Title != "":
		heading = f.typed(f.opt.Title)
	}
	l := f.layOut(heading)
	f.file = f.opt.NewCanvas(canvas.Page{Width: l.width, Height: l.height, DPI: f.opt.DPI, Save: f.opt.Save}, f.fonts)
	page := draw.New(f.file)
	page.SetColor(White())
	page.Fill(page.Path())
	for i, line := range l.title {
		top := l.height - margin - vg.Length(i)*lineHeight*f.sizes.title
		style := f.TextStyle(f.sizes.title, text.XCenter, text.YTop)
		f.label(line, style, vg.Point{X: l.width / 2, Y: top}, l.width-2*margin)
	}
	f.drawLegend(page, l.legend)
	for i, s := range f.subplots {
		if err := f.drawSubplot(page, s, l.frames[i]); err != nil {
			return err
		}
	}
	if f.colorBar != nil {
		f.drawColorBar(page, l.data)
	}
	if missing := f.fonts.Missing(); missing != "" {
		f.warn(fmt.Sprintf("no font has the characters %q, so they are drawn as boxes: "+
			"name a font file that has them (see --font), or write SVG", missing))
	}
	return f.file.Write(w)
}

// finishAxes gives the axes what the options say of them.
func (f *Figure) finishAxes() error {
	xLabel, yLabel := f.typed(f.opt.XLabel), f.typed(f.opt.YLabel)
	for _, s := range f.subplots {
		switch {
		case f.opt.LogX && !s.X.MayBeLog:
			return errors.New("the x axis of this kind of chart cannot be logarithmic")
		case f.opt.LogY && !s.Y.MayBeLog:
			return errors.New("the y axis of this kind of chart cannot be logarithmic")
		}
		s.X = s.X.finished(f.opt.LogX)
		s.Y = s.Y.finished(f.opt.LogY)
		if xLabel != nil {
			s.X.Label = xLabel
		}
		if yLabel != nil {
			s.Y.Label = yLabel
		}
	}
	if f.opt.LogColor && f.colorBar == nil {
		return errors.New("this chart has no scale of colours that could be logarithmic")
	}
	return nil
}

// typed reads the mathematics in a user's text.
func (f *Figure) typed(s string) notation.Text {
	t, err := notation.Typed(shortened(s))
	if err != nil {
		f.warn(err.Error())
	}
	return t
}

func shortened(s string) string {
	if runes := []rune(s); len(runes) > longestLabel {
		return string(runes[:longestLabel]) + "…"
	}
	return s
}

func (f *Figure) warn(message string) {
	if f.opt.Warn != nil {
		f.opt.Warn(message)
	}
}
