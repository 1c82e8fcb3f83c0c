package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

const (
	defaultDPI = 200 // sharp on a screen and in print
	leastDPI   = 20  // below it no text can be read
)

// chartFlags are those of every command that draws.
type chartFlags struct {
	title optionalText
	size  string
	dpi   number
	theme string
	font  string

	// These are for axes and what lies between them.
	xLabel, yLabel    string
	noLegend, noLines bool
	logs              []string
}

func chartFlagNames() []string { return []string{"title", "size", "dpi", "theme", "font"} }

func axisFlagNames() []string { return []string{"xlabel", "ylabel", "no-legend", "no-lines", "log"} }

// An optionalText tells an empty text from none.
type optionalText struct {
	text  string
	given bool
}

func (*optionalText) Type() string     { return "string" }
func (t *optionalText) String() string { return t.text }

func (t *optionalText) Set(text string) error {
	*t = optionalText{text: text, given: true}
	return nil
}

// addAxesTo is for a command that draws one chart with axes.
func (f *chartFlags) addAxesTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.xLabel, "xlabel", "", "the label of the x axis, with mathematics between $ signs")
	flags.StringVar(&f.yLabel, "ylabel", "", "the label of the y axis")
	flags.BoolVar(&f.noLegend, "no-legend", false, "leave out the legend")
	flags.BoolVar(&f.noLines, "no-lines", false, "leave out the fitted lines, and the shading of a period")
	flags.StringSliceVar(&f.logs, "log", nil, "the `SCALES` to make logarithmic, of x, y and color")
	completeFlag(cmd, "log", []string{"x", "y", "x,y", "color"})
}

func (f *chartFlags) addTo(cmd *cobra.Command) {
	f.dpi = number{value: defaultDPI, least: leastDPI}
	flags := cmd.Flags()
	flags.Var(&f.title, "title", "the title, with mathematics between $ signs; '' for none")
	flags.StringVar(&f.size, "size", "", "the chart's `WxH` in inches, as in 6x4, or its width alone")
	flags.Var(&f.dpi, "dpi", "dots per inch")
	flags.StringVar(&f.theme, "theme", "color", "color or mono")
	flags.StringVar(&f.font, "font", "", "a TTF, OTF or TTC `FILE` for characters that the built-in fonts lack")
}

func (f *chartFlags) read(format reports.Format, m *messages) (reports.ChartOptions, error) {
	mono, err := isMono(f.theme)
	if err != nil {
		return reports.ChartOptions{}, err
	}
	width, height, err := parseInches(f.size)
	if err != nil {
		return reports.ChartOptions{}, err
	}
	if err := checkFont(f.font); err != nil {
		return reports.ChartOptions{}, err
	}
	opt := reports.ChartOptions{
		Format:   format,
		Title:    f.title.text,
		NoTitle:  f.title.given && f.title.text == "",
		XLabel:   f.xLabel,
		YLabel:   f.yLabel,
		NoLegend: f.noLegend,
		NoLines:  f.noLines,
		Width:    width,
		Height:   height,
		DPI:      f.dpi.int(),
		Mono:     mono,
		Font:     f.font,
		Warn:     func(message string) { m.say("warning: %s", message) },
	}
	for _, scale := range f.logs {
		switch strings.ToLower(strings.TrimSpace(scale)) {
		case "x":
			opt.LogX = true
		case "y":
			opt.LogY = true
		case "xy":
			opt.LogX, opt.LogY = true, true
		case "color", "colour":
			opt.LogColor = true
		default:
			return reports.ChartOptions{}, fmt.Errorf("--log takes x, y and color, as in --log x,y; not %q", scale)
		}
	}
	return opt, opt.Validate()
}

// checkFont finds a mistyped name before the work, which may take hours.
func checkFont(path string) error {
	if path == "" {
		return nil
	}
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("cannot read the font %s: %w", path, errors.Unwrap(err))
	}
	return nil
}

func isMono(theme string) (bool, error) {
	switch theme {
	case "color", "colour":
		return false, nil
	case "mono", "monochrome":
		return true, nil
	}
	return false, fmt.Errorf("--theme is color or mono, not %q", theme)
}

// parseInches reads 6x4. A side that is left out is 0, which stands for its default.
func parseInches(text string) (width, height float64, err error) {
	plain := strings.NewReplacer("*", "x", "X", "x", " ", "").Replace(rules.Fold(text))
	widthText, heightText, _ := strings.Cut(plain, "x")
	width, widthErr := strconv.ParseFloat(cmp.Or(widthText, "0"), 64)
	height, heightErr := strconv.ParseFloat(cmp.Or(heightText, "0"), 64)
	if widthErr != nil || heightErr != nil {
		return 0, 0, fmt.Errorf("--size %q: expected inches, as in 6x4", text)
	}
	return width, height, nil
}

// chartEndings lists the endings of the files that a chart can be, each with its dot.
func chartEndings() []string {
	var endings []string
	for _, format := range reports.ChartFormats() {
		endings = append(endings, "."+strings.Replace(string(format), string(reports.LaTeX), "tex", 1))
	}
	return endings
}
