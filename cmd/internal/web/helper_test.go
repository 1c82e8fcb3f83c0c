package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/rules"
)

const wythoff = "position a, b\ntake (k, 0), (0, k), (k, k) for k in 1..\n"

// serve runs a workbench until the test ends.
func serve(t *testing.T, rule string, r request.Request) *Server {
	t.Helper()
	r.Load = rules.Load
	s, err := Listen(0, rule, r)
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- s.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return s
}

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	rewrite(t, path, text)
	return path
}

func rewrite(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// post is a question as the page would put it.
func post[Question any](ctx context.Context, t *testing.T, s *Server, name string, question Question) *http.Request {
	t.Helper()
	body, err := json.Marshal(question)
	if err != nil {
		t.Fatal(err)
	}
	origin := "http://" + s.listener.Addr().String()
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, origin+"/api/"+name, bytes.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	r.Header.Set("Origin", origin)
	r.Header.Set(tokenHeader, s.token)
	return r
}

// A reply is a whole answer. It has a fault or a result.
type reply[Result any] struct {
	result  Result
	fault   *message
	notices []message
	payload []byte
}

func try[Result, Question any](t *testing.T, s *Server, name string, question Question) (r reply[Result]) {
	t.Helper()
	response, err := http.DefaultClient.Do(post(t.Context(), t, s, name, question))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body := bufio.NewReader(response.Body)
	var l line
	for l.Result == nil && l.Error == nil {
		l = readLine(t, body)
		if l.Notice != nil {
			r.notices = append(r.notices, *l.Notice)
		}
	}
	r.fault = l.Error
	if r.fault != nil {
		return r
	}
	if err := json.Unmarshal(l.Result, &r.result); err != nil {
		t.Fatal(err)
	}
	if r.payload, err = io.ReadAll(body); err != nil {
		t.Fatal(err)
	}
	return r
}

func readLine(t *testing.T, body *bufio.Reader) (l line) {
	t.Helper()
	text, err := body.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(text, &l)
	}
	if err != nil {
		t.Fatalf("the line %q: %v", text, err)
	}
	return l
}

// ask is for a question that must be answered.
func ask[Result, Question any](t *testing.T, s *Server, name string, question Question) reply[Result] {
	t.Helper()
	r := try[Result](t, s, name, question)
	if r.fault != nil {
		t.Fatalf("%s %+v: %s", name, question, r.fault.Text)
	}
	return r
}

func about(rule string, ranges ...string) gameQuestion {
	return gameQuestion{Game: gameSpec{Rule: rule}, Ranges: ranges}
}
