package figure

import (
	"errors"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/canvas"
	"github.com/sprague/sprague/reports/internal/notation"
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

func labelsOf(ticks []tick) string {
	var labels []string
	for _, t := range ticks {
		if t.label != nil {
			labels = append(labels, t.label.String())
		}
	}
	return strings.ReplaceAll(strings.Join(labels, " "), notation.ThinSpace, "'")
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
		{Axis{Max: 50_000}, "0 10'000 20'000 30'000 40'000 50'000"},
		{Axis{Max: 2e7}, "0 5×10^6 10^7 1.5×10^7 2×10^7"},
		{Axis{Min: 1e9, Max: 1e9 + 1}, "1'000'000'000 1'000'000'001"},
		{Axis{Max: 1000}.finished(true), "10^0 10^1 10^2 10^3"},
		{Axis{Max: 1e18}.finished(true), "10^0 10^5 10^10 10^15"},
		{Axis{Max: 30}.finished(true), "1 2 5 10 20"},
	}
	for _, test := range tests {
		if got := labelsOf(test.axis.ticks(test.axis.step(5))); got != test.want {
			t.Errorf("%+v: got %q, want %q", test.axis, got, test.want)
		}
	}
	huge := Axis{Min: 1e18, Max: 1e18}.finished(false)
	if ticks := huge.ticks(huge.step(5)); len(ticks) > mostTicks+1 || huge.Length() == 0 {
		t.Errorf("a huge axis has %d ticks", len(ticks))
	}
}

func TestASquareChartHasTheSameTicksOnBothAxes(t *testing.T) {
	for side := int64(5); side < 1e7; side *= 3 {
		f := newFigure(t, Options{Width: 3.3})
		axis := RangeAxis(grundy.Range{Max: side}).finished(false)
		f.Add(&Subplot{X: axis, Y: axis, EqualScale: true})
		frame := f.layOut(nil).frames[0]
		size := frame.inside.Size()
		if labelsOf(frame.xTicks) != labelsOf(frame.yTicks) || math.Abs(float64(size.X-size.Y)) > 0.01 {
			t.Errorf("to %d: %s and %s in %v", side, labelsOf(frame.xTicks), labelsOf(frame.yTicks), size)
		}
	}
}

func TestSharedAxesAreNamedOnce(t *testing.T) {
	f := newFigure(t, Options{NewCanvas: canvas.SVG, XLabel: "across", YLabel: "down"})
	for range 4 {
		f.Add(&Subplot{X: Axis{Max: 7}, Y: Axis{Max: 70}})
	}
	svg := written(t, f)
	if got := [3]int{strings.Count(svg, ">across<"), strings.Count(svg, ">down<"), strings.Count(svg, ">60<")}; got != [3]int{1, 1, 2} {
		t.Errorf("the labels and a tick come %v times", got)
	}
}

func TestALongTitleWraps(t *testing.T) {
	f := newFigure(t, Options{Width: 3.3})
	title := notation.Plain(strings.TrimSpace(strings.Repeat("some words ", 6)))
	lines := f.wrap(title, 220)
	if len(lines) != 2 || lines[0].String()+" "+lines[1].String() != title.String() {
		t.Errorf("got %v", lines)
	}
}

func TestLegendWraps(t *testing.T) {
	f := newFigure(t, Options{})
	for range 5 {
		f.ExplainFill(notation.Plain("label"), White())
	}
	width := f.entryWidth(f.legend[0])
	for room, want := range map[vg.Length]int{0.5 * width: 5, 2.5 * width: 3, 5.5 * width: 1} {
		if got := len(f.legendRows(room)); got != want {
			t.Errorf("%d rows in %v, want %d", got, room, want)
		}
	}
}

func TestManyPointsBecomeAnImage(t *testing.T) {
	most := canvas.SVG(canvas.Page{Width: 1, Height: 1}, newFigure(t, Options{}).fonts).MostShapes()
	for _, count := range []int{most, most + 1} {
		f := newFigure(t, Options{NewCanvas: canvas.SVG, DPI: 50})
		s := &Subplot{X: RangeAxis(grundy.Range{Max: int64(count)}), Y: Axis{Min: -1, Max: 1}}
		Scatter{Marker: f.Marker(0), Points: func(yield func(Point)) error {
			for i := range count {
				yield(Point{X: float64(i)})
				yield(Point{X: float64(i), Y: math.NaN()})
			}
			return nil
		}}.AddTo(s)
		f.Add(s)
		if got := strings.Contains(written(t, f), "<image"); got != (count > most) {
			t.Errorf("%d points: image is %t", count, got)
		}
	}
}

// shades draws points as a PNG, and gives the least and the most red in two squares: on its left and on its right.
func shades(t *testing.T, s *Subplot, points Points) (left, right [2]uint8) {
	f := newFigure(t, Options{NewCanvas: canvas.PNG, Width: 4, Height: 4, DPI: 100})
	Scatter{Marker: f.Marker(0), Points: points}.AddTo(s)
	f.Add(s)
	img, err := png.Decode(strings.NewReader(written(t, f)))
	if err != nil {
		t.Fatal(err)
	}
	within := func(from int) [2]uint8 {
		var reds []uint8
		for i := range 60 * 60 {
			reds = append(reds, color.NRGBAModel.Convert(img.At(from+i%60, 150+i/60)).(color.NRGBA).R)
		}
		return [2]uint8{slices.Min(reds), slices.Max(reds)}
	}
	return within(100), within(290)
}

func TestAnEvenLatticeHasNoStripes(t *testing.T) {
	for _, side := range []int{97, 233, 411, 1000} {
		axis := Axis{Max: float64(side - 1)}
		left, _ := shades(t, &Subplot{X: axis, Y: axis, EqualScale: true}, func(yield func(Point)) error {
			for i := range side * side {
				yield(Point{X: float64(i % side), Y: float64(i / side)})
			}
			return nil
		})
		if left[1]-left[0] > 1 || left[1] > 0x80 {
			t.Errorf("with a side of %d, red runs over %v", side, left)
		}
	}
}

func TestMorePointsAreDarker(t *testing.T) {
	const columns, rows = 100_000, 300
	left, right := shades(t, &Subplot{X: Axis{Max: columns}, Y: Axis{Max: rows}}, func(yield func(Point)) error {
		for x := range columns {
			for y := x % 10; y < rows && (x > columns/2 || x%100 < 10); y += 10 {
				yield(Point{X: float64(x), Y: float64(y)})
			}
		}
		return nil
	})
	if left[0] <= right[1] || left[1] == 0xff {
		t.Errorf("red runs over %v where they are few, and over %v where they are many", left, right)
	}
}

func TestGridKeepsALossThatSharesItsPixel(t *testing.T) {
	const side = 500
	loss := (&ColorScale{zeroLoses: true}).color(0)
	f := newFigure(t, Options{NewCanvas: canvas.PNG, Width: 4, Height: 4, DPI: 40})
	cells := func(yield func(column, row, value int64)) error {
		for i := range int64(side * side) {
			yield(i%side, i/side, min(i%side^i/side, 1)) // 0 on the diagonal alone
		}
		return nil
	}
	if err := f.AddGrids(nil, true, Grid{X: grundy.Range{Max: side - 1}, Y: grundy.Range{Max: side - 1}, Cells: cells}); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(strings.NewReader(written(t, f)))
	if err != nil || img.Bounds().Dx() != 160 || img.Bounds().Dy() != 160 {
		t.Fatalf("the image does not have 4 × 40 pixels a side: %v", err)
	}
	for y := 50; y < 90; y++ {
		losses := 0
		for x := range 160 {
			if color.NRGBAModel.Convert(img.At(x, y)) == loss {
				losses++
			}
		}
		if losses == 0 {
			t.Fatalf("row %d shows no loss", y)
		}
	}
}

func scaleOf(t *testing.T, opt Options, count int64, value func(i int64) int64) *ColorScale {
	var d Distribution
	for i := range count {
		d.Add(value(i))
	}
	return newFigure(t, opt).AddColors(nil, &d, true)
}

func TestTheScaleSuitsTheDistribution(t *testing.T) {
	for name, test := range map[string]struct {
		value func(i int64) int64
		opt   Options
		want  string
	}{
		"even":       {value: func(i int64) int64 { return i % 100 }, want: "20 40 60 80"},
		"outliers":   {value: func(i int64) int64 { return i%50 + 1e6*(i%97/96) }, want: "10 20 30 40 ≥ 48"},
		"long tail":  {value: func(i int64) int64 { return 1 << (i % 20) }, want: "10^0 10^1 10^2 10^3 10^4 10^5"},
		"negative":   {value: func(i int64) int64 { return i%41 - 20 }, want: "−20 −10 0 10 20"},
		"as ordered": {value: func(i int64) int64 { return i % 31 }, opt: Options{LogColor: true}, want: "1 2 5 10 20"},
	} {
		if got := labelsOf(scaleOf(t, test.opt, 100_000, test.value).ticks()); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
	few := scaleOf(t, Options{}, 100, func(i int64) int64 { return i % 3 * 1000 })
	if !slices.Equal(few.categories, []int64{0, 1000, 2000}) {
		t.Errorf("the categories are %v", few.categories)
	}
}

func TestColorScaleTellsValuesApart(t *testing.T) {
	for _, count := range []int64{2, mostCategories, 30} {
		for _, mono := range []bool{false, true} {
			scale := scaleOf(t, Options{Mono: mono}, count, func(i int64) int64 { return i })
			seen := map[color.NRGBA]bool{White(): true}
			for value := range count {
				c := scale.color(value)
				if seen[c] || mono && c != Gray(c.R) {
					t.Errorf("value %d, mono %t: %v is repeated or not gray", value, mono, c)
				}
				seen[c] = true
			}
		}
	}
	if contrasting(viridis(0)) != White() || contrasting(viridis(1)) != Gray(0) {
		t.Error("numbers would not show at the ends of the scale")
	}
}

func TestErrorOfALayerIsReturned(t *testing.T) {
	f := newFigure(t, Options{NewCanvas: canvas.SVG})
	s := &Subplot{X: Axis{Max: 1}, Y: Axis{Max: 1}}
	Scatter{Points: func(func(Point)) error { return io.ErrUnexpectedEOF }, Marker: f.Marker(0)}.AddTo(s)
	f.Add(s)
	if err := f.Write(io.Discard, ""); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}
