package phrase

import (
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy"
)

// Proved names the game of a certificate, and what its automaton gives.
func Proved(c *grundy.Certificate) string {
	subject := fmt.Sprint("the positions of value ", c.Value)
	switch c.Value {
	case grundy.Unknown:
		subject = "the Grundy values"
	case 0:
		subject = "the losing positions"
	}
	subject += UnderPlay(c.Game)
	if c.Game.Name == "" {
		return Capitalize(subject)
	}
	return c.Game.Name + ": " + subject
}

// Numeration is that of a certificate, as it stands after "in".
func Numeration(c *grundy.Certificate) string {
	switch {
	case c.Numeration == "fibonacci":
		return "Fibonacci numeration"
	case strings.HasPrefix(c.Numeration, "weights"):
		return "the numeration that starts with the " + c.Numeration
	}
	return c.Numeration
}
