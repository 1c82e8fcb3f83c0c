package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/rules"
)

const (
	// largestQuestion has room for the longest rule, even if every character is escaped.
	largestQuestion = 8 << 20
	// progressInterval is about as often as the eye follows a bar.
	progressInterval = 100 * time.Millisecond
	// mostNotices keeps a Starlark rule that prints at every position from flooding the page.
	mostNotices = 50
)

// exact is a number that travels as text.
type exact int64

func (n exact) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(n), 10), nil }

func (n *exact) UnmarshalText(text []byte) error {
	value, err := strconv.ParseInt(string(text), 10, 64)
	*n = exact(value)
	return err
}

// A line of an answer has one of its fields. One with a result or an error is the last, but for any bytes of the result.
type line struct {
	Progress *progress       `json:"progress,omitempty"`
	Notice   *message        `json:"notice,omitempty"`
	Error    *message        `json:"error,omitempty"`
	Result   json.RawMessage `json:"result,omitempty"`
}

// progress has a Total of 0 if that is not known.
type progress struct {
	Done  float64 `json:"done"`
	Total float64 `json:"total"`
}

// A message has a line and a column from 1 if it is about a place in the rule.
type message struct {
	Text   string `json:"text"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// messageOf puts the place apart from the text, if it is in the page's own rule.
func messageOf(err error) *message {
	text := request.Explain(err)
	place, ok := errors.AsType[*rules.Error](err)
	if !ok {
		return &message{Text: forThePage(text)}
	}
	if place.File != textName && place.File != starlarkName {
		return &message{Text: strings.Replace(text, place.Error(), place.File+": "+place.Message, 1)}
	}
	text = strings.Replace(text, place.Error(), place.Message, 1)
	return &message{Text: forThePage(text), Line: place.Line, Column: place.Column}
}

// A stream is the answer to one question.
type stream struct {
	// payload, if the handler sets it, follows the result.
	payload []byte

	mu       sync.Mutex
	out      http.ResponseWriter // nil after the last line
	reported time.Time
	notices  int
}

// answering turns a function from a question to its result into a handler.
func answering[Question, Result any](answer func(context.Context, *stream, Question) (Result, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var question Question
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, largestQuestion)).Decode(&question); err != nil {
			http.Error(w, "The question cannot be read: "+err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		s := &stream{out: w, reported: time.Now()}
		var last line
		result, err := answer(r.Context(), s, question)
		if err == nil {
			last.Result, err = json.Marshal(result)
		}
		if err != nil {
			last = line{Error: messageOf(err)}
			s.payload = nil
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.send(last)
		_, _ = w.Write(s.payload) // the page may have hung up
		s.out = nil
	})
}

// send is called with the lock held. If the page has hung up, the work learns that from its context.
func (s *stream) send(l line) {
	if s.out != nil {
		_ = json.NewEncoder(s.out).Encode(l)
		_ = http.NewResponseController(s.out).Flush()
	}
}

func (s *stream) report(done, total int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.reported) >= progressInterval {
		s.reported = time.Now()
		s.send(line{Progress: &progress{Done: float64(done), Total: float64(total)}})
	}
}

func (s *stream) notify(n request.Notice) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notices++
	notice := &message{Text: forThePage(n.Text)}
	if n.Place != nil {
		notice = messageOf(n.Place)
	}
	if s.notices <= mostNotices {
		s.send(line{Notice: notice})
	}
}
