package position

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

const (
	separators = " ,;()[]{}"
	valueEnds  = " ;)]" // a comma is not among them: S=2,5 is one value
)

// A group is the text of one part: its heaps, and each NAME=VALUE after them.
type group struct {
	heaps []int64
	named map[string]string
}

// A splitter cuts text into groups.
type splitter struct {
	thousands      *regexp.Regexp // a word such as 1,000,000
	spacedOperator *regexp.Regexp // = or **, with the spaces around it
}

func newSplitter() splitter {
	return splitter{
		thousands:      regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`),
		spacedOperator: regexp.MustCompile(`\s*(=|\*\*)\s*`),
	}
}

// split gives one group or more, each with the heaps of a position of the game.
func (s splitter) split(game *grundy.Game, text string) ([]group, error) {
	if strings.ContainsAny(text, "=*") { // this spares most lines of a batch the slower search
		text = s.spacedOperator.ReplaceAllString(text, "$1")
	}
	in := scanner{text: strings.TrimSpace(text), heaps: game.Heaps(), anyLength: game.AnyLength}
	for in.text != "" {
		word, _, _ := strings.Cut(in.text, " ")
		if s.isAmbiguous(game, word) {
			return nil, fmt.Errorf("%s could be one number or several: write %s or %s",
				word, strings.ReplaceAll(word, ",", ""), strings.ReplaceAll(word, ",", " "))
		}
		afterWord := len(in.text) - len(word)
		for len(in.text) > afterWord {
			if err := in.readItem(); err != nil {
				return nil, err
			}
		}
		in.text = strings.TrimLeft(in.text, " ")
	}
	if !in.lastIsWhole() {
		return nil, wrongCount(game, in.groups)
	}
	return in.groups, nil
}

// isAmbiguous reports whether the commas of a word may be marking thousands.
// In a game of two heaps 3,500 is taken for a position, but 3,050 is not.
func (s splitter) isAmbiguous(game *grundy.Game, word string) bool {
	if !strings.Contains(word, ",") || !s.thousands.MatchString(word) {
		return false
	}
	isOnePosition := !game.AnyLength && strings.Count(word, ",")+1 == game.Heaps()
	hasLeadingZero := strings.Contains(word, ",0")
	return hasLeadingZero || !isOnePosition
}

// A scanner moves items from the start of its text to its groups.
type scanner struct {
	text      string
	groups    []group
	heaps     int // in a position, unless anyLength
	anyLength bool
}

// readItem reads a separator, a number or a NAME=VALUE.
func (s *scanner) readItem() error {
	end := strings.IndexAny(s.text, separators+"=")
	switch {
	case end < 0:
		return s.readHeap(len(s.text))
	case s.text[end] == '=':
		return s.readNamed()
	case end > 0:
		return s.readHeap(end)
	}
	s.text = s.text[1:]
	return nil
}

func (s *scanner) readHeap(end int) error {
	word := s.text[:end]
	heap, err := rules.ParseNumber("position", word)
	if err != nil || heap < 0 {
		return notAHeap(word, err)
	}
	if len(s.groups) == 0 || s.lastIsWhole() && !s.anyLength {
		s.groups = append(s.groups, group{})
	}
	last := &s.groups[len(s.groups)-1]
	last.heaps = append(last.heaps, heap)
	s.text = s.text[end:]
	return nil
}

func (s *scanner) readNamed() error {
	name, rest, _ := strings.Cut(s.text, "=")
	if !s.lastIsWhole() {
		return fmt.Errorf("%s=… must come after a whole position, the one that it applies to", name)
	}
	last := &s.groups[len(s.groups)-1]
	if last.named == nil {
		last.named = map[string]string{}
	}
	end := valueLength(rest)
	last.named[name] = strings.TrimSuffix(rest[:end], ",")
	s.text = rest[end:]
	return nil
}

// valueLength is the length of the value that starts text. A set in braces may hold spaces.
func valueLength(text string) int {
	if strings.HasPrefix(text, "{") {
		return strings.Index(text, "}") + 1
	}
	end := strings.IndexAny(text, valueEnds)
	if end < 0 {
		return len(text)
	}
	return end
}

// lastIsWhole reports whether there is a group, and the last one is a position.
func (s *scanner) lastIsWhole() bool {
	if len(s.groups) == 0 {
		return false
	}
	return s.anyLength || len(s.groups[len(s.groups)-1].heaps) == s.heaps
}

// notAHeap adds the parser's complaint if the word starts as a number does.
func notAHeap(word string, cause error) error {
	err := fmt.Errorf("%.40q is not a number from 0 up to %d", word, int64(math.MaxInt64))
	complaint, ok := errors.AsType[*rules.Error](cause)
	if ok && word[0] >= '0' && word[0] <= '9' {
		return errors.Join(err, errors.New(complaint.Message))
	}
	return err
}

func wrongCount(game *grundy.Game, groups []group) error {
	if game.AnyLength {
		return errors.New("expected a position: one or more numbers")
	}
	found := 0
	for _, g := range groups {
		found += len(g.heaps)
	}
	var names []string
	for _, c := range game.Coordinates[:game.Heaps()] {
		names = append(names, c.Name)
	}
	if len(names) == 1 {
		return fmt.Errorf("expected a position: one number, for %s", names[0])
	}
	return fmt.Errorf("expected %d numbers for each position (%s), found %d in all",
		len(names), strings.Join(names, ", "), found)
}
