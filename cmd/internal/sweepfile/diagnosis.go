package sweepfile

import (
	"fmt"
	"regexp"
	"strings"
)

// whyNoColumn says, from the opening of a file, why a column of the stamp was not found in it.
func whyNoColumn(name, opening string) string {
	const saveAgain = "save it as CSV in UTF-8, with commas"
	firstLine, _, _ := strings.Cut(strings.TrimLeft(opening, "\r\n"), "\n")
	stampHeader := regexp.MustCompile(`games"? ?([,;|\t]) ?"?sweep`)
	match := stampHeader.FindStringSubmatch(opening)
	switch {
	case opening == "":
		return "it is empty"
	case strings.Contains(opening, "\x00"):
		return "it is not text, or is UTF-16 without a byte-order mark; " + saveAgain
	case match != nil && match[1] != ",":
		return fmt.Sprintf("its cells are separated by %q; %s", match[1], saveAgain)
	case strings.Contains(strings.TrimRight(firstLine, "\r"), "\r"):
		return "its lines end in a carriage return alone; " + saveAgain
	case match != nil && !stampHeader.MatchString(firstLine):
		return "its header is not its first line; put the header at the top"
	}
	return "its first line names no column " + name
}

// mentions reports whether the opening of a file has a fingerprint in it, even
// as UTF-16 without a byte-order mark.
func mentions(opening, fingerprint string) bool {
	return strings.Contains(strings.ReplaceAll(opening, "\x00", ""), fingerprint)
}
