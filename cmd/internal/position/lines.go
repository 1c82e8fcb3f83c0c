package position

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sprague/sprague/grundy"
)

// longestLine leaves room for a sum of millions of heaps, and stops an input
// without line ends from filling the memory.
const longestLine = 1 << 28

// EachLine calls visit with the number and the words of each line, as soon as the
// line is whole. It skips blank lines and comments, which start with #. A
// byte-order mark may announce UTF-16. An error from visit ends it.
func EachLine(in io.Reader, visit func(number int, words []string) error) error {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestLine)
	lines.Split(new(lineSplitter).split)
	for number := 1; lines.Scan(); number++ {
		text, _, _ := strings.Cut(lines.Text(), "#")
		words := strings.Fields(text)
		if len(words) == 0 {
			continue
		}
		if err := visit(number, words); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return &grundy.LimitError{Reason: fmt.Sprintf("a line is longer than %d bytes", longestLine)}
	}
	return lines.Err()
}

// A lineSplitter ends a line at LF, CR or CRLF. It does not wait to see what
// follows a CR, because the sender may be waiting for the answer.
type lineSplitter struct {
	afterCR  bool // whether the last line ended in CR
	searched int  // the bytes of this line that are known to hold no line end
}

// split is a bufio.SplitFunc.
func (s *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if s.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	for i := max(start, s.searched); i < len(data); i++ {
		if data[i] == '\n' || data[i] == '\r' {
			s.afterCR = data[i] == '\r'
			s.searched = 0
			return i + 1, data[start:i], nil
		}
	}
	if atEOF && len(data) > start {
		s.searched = 0
		return len(data), data[start:], nil
	}
	s.searched = len(data)
	return 0, nil, nil
}
