package reports

import (
	"errors"
	"io"

	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/code"
)

// ErrNoLaw says that an analysis has no law to write as code.
var ErrNoLaw = errors.New("no law was found, so there is no code to print")

// Languages lists what WriteCode writes.
func Languages() []string { return code.Languages() }

// WriteCode writes the laws of an analysis as self-contained functions
// losing(…) and, where the values are known, grundy(…); or has_value(…) for an analysis of
// one value. They take the free coordinates or a list of heaps, and then any varied parameters.
// They use integers only, and are exact up to 10^18. A malformed
// law is an error, and then nothing is written.
func WriteCode(w io.Writer, a *study.Analysis, language string) error {
	dialect, err := code.DialectOf(language)
	if err != nil {
		return err
	}
	if a.Losing == nil && a.HasValue == nil {
		return ErrNoLaw
	}
	source, err := dialect.Source(a)
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, source)
	return err
}
