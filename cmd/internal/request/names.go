package request

import (
	"path/filepath"
	"regexp"
	"strings"
)

// CommandLine writes arguments as a shell would take them, to make a result once more.
func CommandLine(args []string) string {
	needsNoQuotes := regexp.MustCompile(`^[\w.,=/+:-]+$`)
	words := []string{"sprague"}
	for _, arg := range args {
		if arg == "--watch" {
			continue
		}
		if !needsNoQuotes.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}

// FigureName names a figure after its document, in characters that every format can link to.
func FigureName(documentPath, ending string) string {
	stem := strings.TrimSuffix(filepath.Base(documentPath), filepath.Ext(documentPath))
	return regexp.MustCompile(`[^\pL\pN_-]`).ReplaceAllString(stem, "-") + "-" + ending
}
