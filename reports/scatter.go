package reports

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// The charts of this file draw points. Each returns what its title says.

// free gives the indexes of the first and the last coordinate that vary.
func (s Series) free() (x, y int) {
	free := s.Table.Box.Free()
	return free[0], free[len(free)-1]
}

func (s Series) losing(at func(x, y float64) (float64, float64)) points {
	x, y := s.free()
	return func(yield func(x, y float64)) error {
		return s.Table.EachLosing(func(p grundy.Position) bool {
			yield(at(float64(p[x]), float64(p[y])))
			return true
		})
	}
}

// share draws each series' points on one panel, whose axes grow to hold them.
func (f *figure) share(p *panel, series []Series, of func(Series) points) error {
	for i, s := range series {
		x, _ := s.free()
		err := of(s)(func(_, y float64) {
			if !math.IsNaN(y) {
				p.y = p.y.union(axis{min: y, max: y})
			}
		})
		if err != nil {
			return err
		}
		p.x, p.layers = p.x.union(rangeAxis(s.Table.Box[x])), append(p.layers, f.scatter(of(s), f.mark(i)))
		if len(series) > 1 {
			f.markKey(s.Label, f.mark(i))
		}
	}
	p.y, f.panels = p.y.padded(), append(f.panels, p)
	return nil
}

// eachLine gives a pen to each line, and puts it in the legend.
func (f *figure) eachLine(p *panel, series []Series, stroke func(v view, l study.Line, style draw.LineStyle)) {
	for i, s := range series {
		x, y := s.free()
		for j, l := range s.Lines {
			var ink color.Color = f.ink(i)
			if len(series) == 1 {
				ink = f.ink(1 + j)
			}
			f.lineKey(escape.Plain(l.Equation(s.Table.Box[x].Name, s.Table.Box[y].Name)), pen(ink, j))
			p.layers = append(p.layers, func(v view) error {
				stroke(v, l, pen(ink, j))
				return nil
			})
		}
	}
}

func (f *figure) losing(series []Series) (string, error) {
	box := series[0].Table.Box
	x, y := series[0].free()
	if x == y {
		p := &panel{x: rangeAxis(box[x]), y: axis{label: "losing positions so far"}}
		return "losing positions", f.share(p, series, func(s Series) points {
			return func(yield func(x, y float64)) error {
				count := 0.0
				return s.losing(func(n, _ float64) (float64, float64) { count++; return n, count })(yield)
			}
		})
	}
	p := &panel{x: rangeAxis(box[x]), y: axis{label: escape.Plain(box[y].Name), min: float64(box[y].Min), max: float64(box[y].Max)}}
	f.eachLine(p, series, func(v view, l study.Line, style draw.LineStyle) { v.line(style, 0, 0, v.x.max, l.Slope*v.x.max) })
	err := f.share(p, series, func(s Series) points { return s.losing(func(x, y float64) (float64, float64) { return x, y }) })
	p.square()
	return "losing positions", err
}

func (f *figure) distance(series []Series) (string, error) {
	for _, s := range series {
		if len(s.Lines) == 0 || s.Lines[0].Edge {
			return "", errors.New("the losing positions lie along no lines that could be found, so they have no distance from them")
		}
	}
	box := series[0].Table.Box
	x, y := series[0].free()
	// One panel shows the steepest line; a mirror image would only repeat it.
	label := fmt.Sprintf("%s beyond the line", box[y].Name)
	if series[0].Lines[0].Slope < 1 {
		label = fmt.Sprintf("%s beyond the line", box[x].Name)
	}
	p := &panel{x: rangeAxis(box[x]), y: axis{label: escape.Plain(label), real: true}}
	steepest, reach := make([]Series, len(series)), 0.0
	for i, s := range series {
		steepest[i] = s
		steepest[i].Lines = s.Lines[:1]
		reach = max(reach, float64(box[y].Max)/s.Lines[0].Slope)
	}
	f.eachLine(p, steepest, func(v view, _ study.Line, style draw.LineStyle) { v.line(style, v.x.min, 0, v.x.max, 0) })
	err := f.share(p, series, func(s Series) points {
		return s.losing(func(x, y float64) (float64, float64) {
			if study.Nearest(s.Lines, x, y) != 0 {
				return x, math.NaN()
			}
			return x, s.Lines[0].Miss(x, y)
		})
	})
	p.x = rangeAxis(grundy.Range{Name: box[x].Name, Min: box[x].Min, Max: max(min(box[x].Max, int64(reach)), box[x].Min)})
	return "distance of the losing positions from their steepest line", err
}

func (f *figure) ratio(series []Series) (string, error) {
	box := series[0].Table.Box
	x, y := series[0].free()
	p := &panel{x: rangeAxis(box[x]), y: axis{label: escape.Plain(box[y].Name + "/" + box[x].Name), min: 1, max: 1, real: true}}
	f.eachLine(p, series, func(v view, l study.Line, style draw.LineStyle) { v.line(style, v.x.min, l.Slope, v.x.max, l.Slope) })
	return "ratio in the losing positions", f.share(p, series, func(s Series) points {
		return s.losing(func(x, y float64) (float64, float64) {
			if x == 0 {
				return x, math.NaN()
			}
			return x, y / x
		})
	})
}

func (f *figure) values(series []Series) (string, error) {
	s := series[0]
	x, _ := s.free()
	p := &panel{x: rangeAxis(s.Table.Box[x]), y: axis{label: "value"}}
	if len(series) == 1 && s.Period.Length > 0 {
		f.shadePeriod(p, s.Period)
	}
	return phrase.Content(s.Table), f.share(p, series, func(s Series) points {
		x, _ := s.free()
		return func(yield func(x, y float64)) error {
			return s.Table.Each(func(p grundy.Position, entry int64) bool {
				yield(float64(p[x]), float64(entry))
				return true
			})
		}
	})
}

// shadePeriod shades the preperiod, and every second period where they are few
// enough to see.
func (f *figure) shadePeriod(p *panel, period grundy.Period) {
	before, within := gray(0xe4), rgb(0xd9ecf7)
	if f.Mono {
		before, within = gray(0xd0), gray(0xee)
	}
	start, length := float64(period.Preperiod)-0.5, float64(period.Length)
	if start > p.x.min && period.Preperiod > 0 {
		f.areaKey(fmt.Sprint("preperiod ", period.Preperiod), before)
	}
	label := fmt.Sprintf("period %d, %s", period.Length, period.Basis)
	if period.Saltus != 0 {
		label = fmt.Sprintf("period %d with saltus %d, %s", period.Length, period.Saltus, period.Basis)
	}
	f.areaKey(label, within)
	p.layers = append(p.layers, func(v view) error {
		band := func(ink color.Color, from, to float64) {
			if from, to = max(from, v.x.min), min(to, v.x.max); from < to {
				v.box(ink, from, v.y.min, to, v.y.max)
			}
		}
		if band(before, -0.5, start); v.x.max-v.x.min > 80*length {
			band(within, start, v.x.max)
			return nil
		}
		skipped := max(math.Floor((v.x.min-start)/(2*length)), 0)
		for i := range 42 {
			from := start + 2*length*(skipped+float64(i))
			band(within, from, from+length)
		}
		return nil
	})
}

func (f *figure) histogram(series []Series) (string, error) {
	top, err := largest(series)
	const mostBars = 200
	width := top/mostBars + 1 // values in a bar
	p := &panel{x: axis{label: "value", min: -0.7, max: float64(top/width*width+width) - 0.3}, y: axis{label: "positions", max: 1}}
	for i, s := range series {
		counts := make([]float64, top/width+1)
		err = errors.Join(err, s.Table.Each(func(_ grundy.Position, entry int64) bool {
			counts[entry/width]++
			p.y.max = max(p.y.max, 1.04*counts[entry/width])
			return true
		}))
		if len(series) > 1 {
			f.areaKey(s.Label, f.ink(i))
		}
		p.layers = append(p.layers, func(v view) error {
			bar := 0.84 * float64(width) / float64(len(series))
			for j, count := range counts {
				left := (float64(j)+0.08)*float64(width) - 0.5 + float64(i)*bar
				v.box(f.ink(i), left, 0, left+bar, count)
			}
			return nil
		})
	}
	f.panels = []*panel{p}
	return "how often each value occurs", err
}

func largest(series []Series) (top int64, err error) {
	for _, s := range series {
		err = errors.Join(err, s.Table.Each(func(_ grundy.Position, entry int64) bool {
			top = max(top, entry)
			return true
		}))
	}
	return top, err
}
