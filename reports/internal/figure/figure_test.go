package figure

import (
	"errors"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/canvas"
)

func newFigure(t *testing.T, opt Options) *Figure {
	t.Helper()
	f, err := New(opt)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func written(t *testing.T, f *Figure) string {
	t.Helper()
	var file strings.Builder
	if err := f.Write(&file, "Title"); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestValidate(t *testing.T) {
	for _, opt := range []Options{{}, {Width: 2}, {Width: 40, Height: 40}, {DPI: 20}} {
		if err := opt.Validate(); err != nil {
			t.Errorf("%+v: %v", opt, err)
		}
	}
	for _, opt := range []Options{{Width: 1.9}, {Height: 41}, {Width: math.NaN()}, {DPI: 19}, {Width: 40, DPI: 201}} {
		if opt.Validate() == nil {
			t.Errorf("%+v was accepted", opt)
		}
	}
}

func TestTicks(t *testing.T) {
	tests := []struct {
		axis Axis
		want string
	}{
		{Axis{Min: -0.5, Max: 100}, "0 50 100"},
		{Axis{Min: -0.5, Max: 1.5}, "0 1"},
		{Axis{Min: 3, Max: 11}, "4 6 8 10"},
		{Axis{Min: -0.25, Max: 0.5, Real: true}, "−0.2 0.0 0.2 0.4"},
	}
	for _, test := range tests {
		var labels []string
		for _, tick := range test.axis.ticks(5) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != test.want {
			t.Errorf("%+v: got %q, want %q", test.axis, got, test.want)
		}
	}
	if ticks := (Axis{Min: 1e18, Max: 1e18 + 256}).ticks(5); len(ticks) > 6 {
		t.Errorf("a huge axis has %d ticks", len(ticks))
	}
}

func TestLegendWraps(t *testing.T) {
	f := newFigure(t, Options{})
	for range 5 {
		f.ExplainFill("label", White())
	}
	width := f.entryWidth(f.legend[0])
	for room, want := range map[vg.Length]int{0.5 * width: 5, 2.5 * width: 3, 5.5 * width: 1} {
		if got := len(f.legendRows(room)); got != want {
			t.Errorf("%d rows in %v, want %d", got, room, want)
		}
	}
}

func TestManyPointsBecomeAnImage(t *testing.T) {
	for _, count := range []int{mostMarkers, mostMarkers + 1} {
		f := newFigure(t, Options{NewCanvas: canvas.SVG, DPI: 50})
		s := &Subplot{X: RangeAxis(grundy.Range{Max: int64(count)}), Y: Axis{Min: -1, Max: 1}}
		s.AddLayer(Scatter(func(yield func(x, y float64)) error {
			for i := range count {
				yield(float64(i), 0)
				yield(float64(i), math.NaN())
			}
			return nil
		}, f.Marker(0)))
		f.Add(s)
		if got := strings.Contains(written(t, f), "<image"); got != (count > mostMarkers) {
			t.Errorf("%d points: image is %t", count, got)
		}
	}
}

func TestGridKeepsALossThatSharesItsPixel(t *testing.T) {
	const side = 500
	scale := ColorScale{Max: 1, ZeroLoses: true}
	f := newFigure(t, Options{NewCanvas: canvas.PNG, Width: 4, Height: 4, DPI: 40})
	cells := func(yield func(column, row, value int64)) error {
		for i := range int64(side * side) {
			yield(i%side, i/side, min(i%side^i/side, 1)) // 0 on the diagonal alone
		}
		return nil
	}
	f.AddGrids(scale, Grid{X: grundy.Range{Max: side - 1}, Y: grundy.Range{Max: side - 1}, Cells: cells})
	img, err := png.Decode(strings.NewReader(written(t, f)))
	if err != nil || img.Bounds().Dx() != 160 || img.Bounds().Dy() != 160 {
		t.Fatalf("the image does not have 4 × 40 pixels a side: %v", err)
	}
	for y := 50; y < 90; y++ {
		losses := 0
		for x := range 120 { // left of the colour bar
			if color.NRGBAModel.Convert(img.At(x, y)) == scale.color(0, false) {
				losses++
			}
		}
		if losses == 0 {
			t.Fatalf("row %d shows no loss", y)
		}
	}
}

func TestColorScaleTellsValuesApart(t *testing.T) {
	scale := ColorScale{Max: 30, ZeroLoses: true}
	for _, mono := range []bool{false, true} {
		seen := map[color.NRGBA]bool{}
		for value := int64(noValue); value <= scale.Max; value++ {
			c := scale.color(value, mono)
			if seen[c] || mono && c != Gray(c.R) {
				t.Errorf("value %d, mono %t: %v is repeated or not gray", value, mono, c)
			}
			seen[c] = true
		}
	}
	if contrasting(viridis(0)) != White() || contrasting(viridis(1)) != Gray(0) {
		t.Error("numbers would not show at the ends of the scale")
	}
}

func TestErrorOfALayerIsReturned(t *testing.T) {
	f := newFigure(t, Options{NewCanvas: canvas.SVG})
	s := &Subplot{X: Axis{Max: 1}, Y: Axis{Max: 1}}
	s.AddLayer(Scatter(func(func(x, y float64)) error { return io.ErrUnexpectedEOF }, f.Marker(0)))
	f.Add(s)
	if err := f.Write(io.Discard, ""); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}
