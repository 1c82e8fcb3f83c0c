package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/safefile"
	"github.com/sprague/sprague/reports"
)

// outputFlags say where a result goes, and in which format.
type outputFlags struct {
	path    string
	format  string
	formats []reports.Format // what the command writes; the first is the default
}

// textOrJSON are the formats of an answer that is neither a table nor a picture.
func textOrJSON() []reports.Format { return []reports.Format{reports.Text, reports.JSON} }

func (f *outputFlags) addTo(cmd *cobra.Command, formats []reports.Format) {
	f.formats = formats
	flags := cmd.Flags()
	flags.StringVarP(&f.path, "output", "o", "", "write to this `FILE`, whose ending picks the format")
	flags.StringVar(&f.format, "format", "", strings.Join(f.formatNames(), ", "))
	completeFlag(cmd, "format", f.formatNames())
}

func (f *outputFlags) formatNames() []string {
	var names []string
	for _, format := range f.formats {
		names = append(names, string(format))
	}
	return names
}

// open fails before the work if its result could not be written, or would
// replace another of the command's files.
func (f *outputFlags) open(p *process, cmd *cobra.Command, others []safefile.Use) (output, error) {
	out := output{process: p, format: f.chooseFormat(), formatNamed: f.format != "", others: others}
	if !slices.Contains(f.formats, out.format) {
		return output{}, fmt.Errorf("%s cannot write %s; --format and the ending of -o choose from %s",
			cmd.Name(), out.format, strings.Join(f.formatNames(), ", "))
	}
	if f.path == "" || f.path == "-" {
		return out, nil
	}
	out.path = f.path
	return out, safefile.Check(out.path, others)
}

// chooseFormat takes --format, else the ending of the file, else the default.
func (f *outputFlags) chooseFormat() reports.Format {
	if f.format != "" {
		named, _ := reports.ParseFormat(f.format)
		return named
	}
	byEnding, known := reports.ParseFormat(filepath.Ext(f.path))
	// Text may go to a file of any name, such as out.log, but a PNG must not be saved as chart.jpg.
	anyEndingFits := f.formats[0] == reports.Text
	if byEnding == "" || !known && anyEndingFits {
		return f.formats[0]
	}
	return byEnding
}
