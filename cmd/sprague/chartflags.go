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
	title string
	size  string
	dpi   number
	theme string
	font  string
}

func chartFlagNames() []string { return []string{"title", "size", "dpi", "theme", "font"} }

func (f *chartFlags) addTo(cmd *cobra.Command) {
	f.dpi = number{value: defaultDPI, least: leastDPI}
	flags := cmd.Flags()
	flags.StringVar(&f.title, "title", "", "the title, in place of the game's name")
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
		Format: format,
		Title:  f.title,
		Width:  width,
		Height: height,
		DPI:    f.dpi.int(),
		Mono:   mono,
		Font:   f.font,
		Warn:   func(message string) { m.say("warning: %s (see --font)", message) },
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
		endings = append(endings, "."+string(format))
	}
	return endings
}
