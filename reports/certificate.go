package reports

import (
	"cmp"
	"errors"
	"io"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/answer"
	"github.com/sprague/sprague/reports/internal/diagram"
)

// WriteCertificate writes a proof as Text, its summary as JSON, or all that Walnut needs to check it.
func WriteCertificate(w io.Writer, c *grundy.Certificate, f Format) error {
	if err := checkCertificate(c); err != nil {
		return err
	}
	if f == Walnut {
		return c.WriteWalnut(w)
	}
	return writeAnswer(w, answer.Certificate{Certificate: c}, f)
}

// WriteUnproved writes why there is no certificate, as Text or JSON.
func WriteUnproved(w io.Writer, e *grundy.UnprovedError, f Format) error {
	return writeAnswer(w, answer.Unproved{Reason: e.Reason}, f)
}

// WriteAutomaton draws that of a certificate, on a page that fits it unless the options give a size.
// One that is too large to read is refused with a *grundy.LimitError, except as DOT.
func WriteAutomaton(w io.Writer, c *grundy.Certificate, opt ChartOptions) error {
	if err := checkCertificate(c); err != nil {
		return err
	}
	automaton := diagram.New(c)
	automaton.Title = cmp.Or(opt.Title, automaton.Title)
	if opt.NoTitle {
		automaton.Title = ""
	}
	writeSource := opt.Format.spec().automaton
	if writeSource != nil {
		return writeSource(w, automaton)
	}
	options := opt.figureOptions()
	if options.NewCanvas == nil {
		return unsupported(opt.Format)
	}
	return diagram.Draw(w, automaton, options)
}

func checkCertificate(c *grundy.Certificate) error {
	if c.Game == nil || c.States == 0 {
		return errors.New("the certificate is empty: grundy.Certify makes one")
	}
	return nil
}
