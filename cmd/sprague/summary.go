package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
)

// mostPoints bounds the results that are kept for a law or a chart.
const mostPoints = 1 << 20

// A summary is what a sweep keeps of its rows: the records, the points for a
// law and a chart, and the first game in which the claim fails.
type summary struct {
	sort, plotFile string
	top            number
	chart          *chartFlags

	drawing reports.ChartOptions
	result  string // the column that is ranked, fitted and drawn
	ranked  []study.Row
	points  []study.Point
	refuted *study.Row
}

func (s *summary) prepare(a *app, names []string, hasAt bool) (err error) {
	if s.result = "period"; hasAt {
		s.result = "at"
	}
	if s.result = cmp.Or(s.sort, s.result); s.top.given {
		s.sort = s.result
	}
	if !slices.Contains(strings.Fields("period preperiod saltus largest density at"), s.result) || s.result == "at" && !hasAt {
		return fmt.Errorf("--sort %s: the columns are period, preperiod, saltus, largest, density and, with --at, at", s.sort)
	} else if s.plotFile == "" {
		return nil
	}
	s.drawing, err = s.chart.options(a)
	if s.drawing.Format, _ = formatOf(strings.TrimPrefix(filepath.Ext(s.plotFile), ".")); !slices.Contains([]reports.Format{reports.PNG, reports.SVG, reports.PDF}, s.drawing.Format) {
		return errors.New("the file of --plot ends in .png, .svg or .pdf")
	} else if len(names) == 0 || len(names) > 2 || s.result == "density" {
		return errors.New("--plot draws a whole number for one or two parameters")
	}
	return err
}

// value is a row's result, or is negative if it has none.
func (s *summary) value(r study.Row) int64 {
	switch p := r.Period; {
	case s.result == "at":
		return r.At
	case s.result == "largest":
		return r.Largest
	case s.result == "density" && p.CheckedTo >= 0:
		return int64(r.Density * 1e15)
	case p.Length == 0:
		return grundy.Unknown
	case s.result == "preperiod":
		return p.Preperiod
	case s.result == "saltus":
		return p.Saltus
	}
	return r.Period.Length
}

// note takes in a row, and reports whether it is held back for ranking.
func (s *summary) note(r study.Row, memory int64) (held bool, err error) {
	if s.refuted == nil && r.Verdict != nil && r.Verdict.Counterexample != nil {
		s.refuted = new(r)
	}
	if n := len(r.Labels); n > 0 && n <= 2 && len(s.points) < mostPoints && s.value(r) >= 0 && r.Labels[0][0] != '{' {
		x, badX := strconv.ParseInt(r.Labels[0], 10, 64)
		if y, badY := strconv.ParseInt(r.Labels[n-1], 10, 64); badX == nil && badY == nil {
			s.points = append(s.points, study.Point{X: x, Y: y * int64(n-1), Value: s.value(r)})
		}
	}
	if s.sort == "" {
		return false, nil
	}
	if s.ranked = append(s.ranked, r); s.top.given && int64(len(s.ranked)/2) > s.top.value+64 {
		s.ranking()
	} else if int64(len(s.ranked))*600 > memory {
		err = &grundy.LimitError{Limit: "memory", Reason: "--sort keeps every row, unless --top is given"}
	}
	return true, err
}

func (s *summary) ranking() []study.Row {
	slices.SortStableFunc(s.ranked, func(a, b study.Row) int { return cmp.Compare(s.value(b), s.value(a)) })
	s.ranked = s.ranked[:min(int64(len(s.ranked)), s.top.or(1<<62))]
	return s.ranked
}

// conclude says what holds across the family, and draws it.
func (s *summary) conclude(a *app, names []string) error {
	if len(s.points) > 0 && s.result != "density" {
		if law := study.FindLaw(a.ctx, s.result, names, s.points); law != nil {
			a.say("across these games, observed and not proved: %s", law.Formula)
		}
	}
	if s.plotFile != "" {
		if err := a.writeFile(s.plotFile, func(w io.Writer) error { return reports.WriteSweepChart(w, s.result, names, s.points, s.drawing) }); err != nil {
			return err
		}
	}
	if r := s.refuted; r != nil {
		a.say("the claim first fails for %s: at %v it gives %s, and the moves give %s", labelled(names, r.Labels), r.Verdict.Counterexample, r.Verdict.Claimed, r.Verdict.Actual)
		return status(exitNo)
	}
	return nil
}
