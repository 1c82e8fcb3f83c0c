package reports

import (
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/sweep"
	"github.com/sprague/sprague/reports/internal/table"
)

// A SweepFormat gives the lines of a sweep one by one, as Text, CSV, or JSON
// with an object a line.
type SweepFormat struct {
	Format Format
	// Names are those of the rows' labels.
	Names []string
	// At and Check add the columns of those questions.
	At, Check bool
	// Games and ID say which sweep a row belongs to. They end each row of CSV,
	// after its number, so that files can be resumed and merged.
	Games int64
	ID    string
}

func (s *SweepFormat) columns() sweep.Columns {
	return sweep.Columns{
		Names:     s.Names,
		At:        s.At,
		AtBasis:   s.At && s.Format != CSV,
		Check:     s.Check,
		Resumable: s.Format == CSV,
		Games:     s.Games,
		ID:        s.ID,
	}
}

// Validate reports whether each column has a name of its own.
func (s *SweepFormat) Validate() error { return table.CheckColumns(s.columns().Header()) }

// Header is the first line, if the format has one.
func (s *SweepFormat) Header() string {
	if s.Format == JSON {
		return ""
	}
	return s.line(s.columns().Header())
}

// Row is the line for one game.
func (s *SweepFormat) Row(r study.Row) string { return s.line(s.columns().Cells(r)) }

func (s *SweepFormat) line(cells []string) string {
	switch s.Format {
	case CSV:
		return sweep.CSV(cells)
	case JSON:
		return sweep.JSON(s.columns().Header(), cells)
	}
	return sweep.Text(s.columns().Header(), cells)
}
