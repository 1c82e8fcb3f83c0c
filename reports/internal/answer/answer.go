// Package answer writes the results that are a few lines long: a period, a
// solution, a count, a verdict, findings and the catalog.
//
// Each result has a file, with a type that gives it as sentences for a reader
// and as JSON for a program. The keys of the JSON are a contract with scripts:
// they may be added to, but not changed.
package answer

import (
	"encoding/json"
	"io"
)

// An Answer is a result in both its forms.
type Answer interface {
	// Text ends with a line break, and has nothing that steers a terminal.
	Text() string
	// WriteJSON writes one line.
	WriteJSON(w io.Writer) error
}

func writeJSON[Record any](w io.Writer, record Record) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(record)
}
