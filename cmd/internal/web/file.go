package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/sprague/sprague/cmd/internal/safefile"
	"github.com/sprague/sprague/rules"
)

const (
	// largestFile is above the longest rule, so that the parser is the one to refuse that.
	largestFile = 1 << 21
	// versionBytes tell two texts apart that nobody has made to collide.
	versionBytes = 12
	// gone is the version of a file that is not there.
	gone          = "gone"
	byteOrderMark = "\ufeff"
)

// errChanged keeps Save from replacing what the page has not seen.
var errChanged = errors.New("the file has changed since this page read it, so nothing was saved")

// A ruleFile is the one that the command named.
type ruleFile struct {
	path   string
	writer safefile.Writer
}

// A storedRule is the text of the file, and a version that changes whenever its bytes do.
type storedRule struct {
	Text    string `json:"text"`
	Version string `json:"version"`

	data []byte
}

func (f *ruleFile) isStarlark() bool { return strings.HasSuffix(strings.ToLower(f.path), ".star") }

func (f *ruleFile) read() (storedRule, error) {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return storedRule{Version: gone}, nil
	case err != nil:
		return storedRule{}, err
	case !info.Mode().IsRegular() || info.Size() > largestFile:
		return storedRule{}, fmt.Errorf("%s is too long for a rule, or is no plain file", f.path)
	}
	data, err := os.ReadFile(f.path)
	return stored(data), err
}

func stored(data []byte) storedRule {
	hash := sha256.Sum256(data)
	return storedRule{Text: rules.Decode(data), Version: hex.EncodeToString(hash[:versionBytes]), data: data}
}

// save writes UTF-8 with the file's own line ends and byte order mark, if the file is still at a version.
func (f *ruleFile) save(text, version string) (saved storedRule, err error) {
	err = f.writer.Write(f.path, func(w io.Writer) error {
		old, err := f.read()
		switch {
		case err != nil:
			return err
		case old.Version != version:
			return errChanged
		case !utf8.Valid(old.data) && strings.ContainsRune(old.Text, utf8.RuneError):
			return fmt.Errorf("%s has text in an encoding other than UTF-8, which saving would lose: download the rule", f.path)
		case bytes.Contains(old.data, []byte("\r\n")):
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		if bytes.HasPrefix(old.data, []byte(byteOrderMark)) {
			text = byteOrderMark + text
		}
		saved = stored([]byte(text))
		_, err = w.Write(saved.data)
		return err
	})
	return saved, err
}

var errNoFile = errors.New("no file was named on the command line: download the rule instead")

func (s *Server) answerFile(context.Context, *stream, nothing) (storedRule, error) {
	if s.file == nil {
		return storedRule{}, errNoFile
	}
	return s.file.read()
}

type saveQuestion struct {
	Game gameSpec `json:"game"`
	// Version is that of the file when the page last read it.
	Version string `json:"version"`
}

func (s *Server) answerSave(_ context.Context, _ *stream, q saveQuestion) (storedRule, error) {
	switch {
	case s.file == nil:
		return storedRule{}, errNoFile
	case q.Game.Starlark != s.file.isStarlark():
		return storedRule{}, fmt.Errorf("%s is in the other language, so this rule would not open from it: download the rule",
			s.file.path)
	}
	return s.file.save(q.Game.Rule, q.Version)
}
