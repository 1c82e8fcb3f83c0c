// Package figure lays out a chart: a title over a grid of subplots, with a
// legend below them and a colour bar beside them, where neither covers data.
//
// A figure is described first and drawn later. A chart adds subplots, each a
// pair of axes with a list of layers. Write then works out the size of the page,
// has gonum/plot draw the axes, and calls each layer with the area inside them.
// Only then does a layer know its size, so it is the layer that decides how
// large its markers are, and whether they become an image.
//
// Lengths are in points, unless a name or a comment says otherwise.
package figure

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/canvas"
	"github.com/sprague/sprague/reports/internal/escape"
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

// The layout of the page.
const (
	// textWidthInches is the width of the text on letter paper, and the default.
	textWidthInches = 6.5
	// squareSavingInches is taken off that for a square chart, which would be too high.
	squareSavingInches = 0.9
	// defaultAspect is the height of a subplot over its width, unless it has its own.
	defaultAspect = 0.55

	margin = 10
	// titleHeight is added to the page for the title, and titleClearance is kept
	// free of subplots.
	titleHeight    = 18
	titleClearance = 20
	// yAxisWidth and xAxisHeight estimate the room for an axis with its labels.
	yAxisWidth  = 45
	xAxisHeight = 40
	// subplotGapX and subplotGapY lie between subplots.
	subplotGapX = 10
	subplotGapY = 6

	// longestTitle is in characters. A longer one would shrink until it is unreadable.
	longestTitle = 200
)

// Options are those of reports.ChartOptions, which describes them.
type Options struct {
	// NewCanvas stands for the format.
	NewCanvas     canvas.Maker
	Title         string
	Width, Height float64
	DPI           int
	Mono          bool
	Font          string
	Warn          func(message string)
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
	return &Figure{Palette: Palette{Mono: opt.Mono}, opt: opt, fonts: fonts}, nil
}

// Add appends a subplot, which may be changed until the figure is written.
func (f *Figure) Add(s *Subplot) { f.subplots = append(f.subplots, s) }

// Write draws the figure, which has at least one subplot. A Title in its
// options takes the place of this one.
func (f *Figure) Write(w io.Writer, title string) error {
	l := f.layOut()
	file := f.opt.NewCanvas(canvas.Page{Width: l.width, Height: l.height, DPI: f.opt.DPI}, f.fonts)
	page := draw.New(file)
	page.SetColor(White())
	page.Fill(page.Path())
	f.drawTitle(page, l, cmp.Or(f.opt.Title, title))
	f.drawLegend(page, l.legend)
	drawn, err := f.drawSubplots(page, l)
	if err != nil {
		return err
	}
	if f.colorBar != nil {
		f.drawColorBar(page, drawn)
	}
	missing := f.fonts.Missing()
	if missing != "" && f.opt.Warn != nil {
		f.opt.Warn(fmt.Sprintf("no font has the characters %q, so they are drawn as boxes: "+
			"name a font file that has them, or write SVG", missing))
	}
	return file.Write(w)
}

// A layout is the size of the page, and how it is divided.
type layout struct {
	width, height vg.Length
	subplotsWidth vg.Length
	rows, columns int // of subplots
	legend        [][]legendEntry
}

func (l layout) legendHeight() vg.Length { return vg.Length(legendRowHeight * len(l.legend)) }

// layOut puts the subplots in a grid that is nearly square, and gives the page
// the height at which they have the shape of the first.
func (f *Figure) layOut() layout {
	var l layout
	l.columns = int(math.Ceil(math.Sqrt(float64(len(f.subplots)))))
	l.rows = (len(f.subplots) + l.columns - 1) / l.columns

	aspect := f.subplots[0].aspect
	saving := squareSavingInches * min(aspect, 1) / float64(l.columns*l.columns)
	l.width = vg.Length(cmp.Or(f.opt.Width, textWidthInches-saving)) * vg.Inch
	l.legend = f.legendRows(l.width - 2*margin)
	l.subplotsWidth = l.width - 2*margin
	if f.colorBar != nil {
		l.subplotsWidth -= colorBarRoom
	}

	dataWidth := l.subplotsWidth/vg.Length(l.columns) - yAxisWidth
	rowHeight := dataWidth*vg.Length(cmp.Or(aspect, defaultAspect)) + xAxisHeight
	l.height = 2*margin + titleHeight + l.legendHeight() + vg.Length(l.rows)*rowHeight
	if f.opt.Height > 0 {
		l.height = vg.Length(f.opt.Height) * vg.Inch
	}
	return l
}

func (f *Figure) drawTitle(page draw.Canvas, l layout, title string) {
	title = escape.Plain(title)
	runes := []rune(title)
	if len(runes) > longestTitle {
		title = string(runes[:longestTitle]) + "…"
	}
	style := Shrink(f.TextStyle(titleSize, text.XCenter, text.YTop), title, l.width-2*margin)
	page.FillText(style, vg.Point{X: l.width / 2, Y: l.height - margin}, title)
}

// drawSubplots returns the rectangle that their data cover.
func (f *Figure) drawSubplots(page draw.Canvas, l layout) (vg.Rectangle, error) {
	room := draw.Crop(page, margin, l.subplotsWidth+margin-l.width, margin+l.legendHeight(), -margin-titleClearance)
	tiles := draw.Tiles{Rows: l.rows, Cols: l.columns, PadX: subplotGapX, PadY: subplotGapY}
	var drawn vg.Rectangle
	for i, s := range f.subplots {
		area, err := f.drawSubplot(tiles.At(room, i%l.columns, i/l.columns), s)
		if err != nil {
			return vg.Rectangle{}, err
		}
		if i == 0 { // it is at the top left
			drawn = area
		}
		drawn.Min.Y = min(drawn.Min.Y, area.Min.Y)
		drawn.Max.X = max(drawn.Max.X, area.Max.X)
	}
	return drawn, nil
}
