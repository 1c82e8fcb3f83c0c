package web

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/sprague/sprague/cmd/internal/request"
)

func send(t *testing.T, r *http.Request) (status int, header http.Header, body string) {
	t.Helper()
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, response.Header, string(data)
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	s := serve(t, "nim", request.Request{})
	host, port, _ := net.SplitHostPort(s.listener.Addr().String())
	if !net.ParseIP(host).IsLoopback() {
		t.Fatalf("it listens on %s", host)
	}
	from := func(host, origin string) func(*http.Request) {
		return func(r *http.Request) {
			r.Host = host
			r.Header.Set("Origin", origin)
		}
	}
	own := host + ":" + port
	for name, test := range map[string]struct {
		change func(*http.Request)
		want   int
	}{
		"the page":       {from(own, "http://"+own), http.StatusOK},
		"as localhost":   {from("localhost:"+port, "http://localhost:"+port), http.StatusOK},
		"another host":   {from("site.example:"+port, "http://site.example:"+port), http.StatusForbidden},
		"another origin": {from(own, "http://site.example"), http.StatusForbidden},
		"another port":   {from(own, "http://"+host+":1"), http.StatusForbidden},
		"a null origin":  {from(own, "null"), http.StatusForbidden},
		"no token":       {func(r *http.Request) { r.Header.Del(tokenHeader) }, http.StatusForbidden},
		"a wrong token":  {func(r *http.Request) { r.Header.Set(tokenHeader, s.token[1:]) }, http.StatusForbidden},
		"a GET":          {func(r *http.Request) { r.Method = http.MethodGet }, http.StatusNotFound},
	} {
		r := post(t.Context(), t, s, "opening", nothing{})
		test.change(r)
		status, _, body := send(t, r)
		if status != test.want || strings.Contains(body, "take") != (status == http.StatusOK) {
			t.Errorf("%s: status %d, want %d: %s", name, status, test.want, body)
		}
	}
}

func TestThePageHoldsNoSecretAndNoOtherAddress(t *testing.T) {
	s := serve(t, "", request.Request{})
	files, err := fs.ReadDir(page, "page")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		r, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+s.listener.Addr().String()+"/"+file.Name(), nil)
		if err != nil {
			t.Fatal(err)
		}
		status, header, body := send(t, r)
		body = strings.ReplaceAll(body, "http://www.w3.org/2000/svg", "")
		if status != http.StatusOK || strings.Contains(body, s.token) || strings.Contains(body, "://") {
			t.Errorf("%s has status %d, or the token, or an address", file.Name(), status)
		}
		if header.Get("Content-Security-Policy") != contentPolicy {
			t.Errorf("%s has the headers %v", file.Name(), header)
		}
	}
}

func TestRuleTextIsNeverAPath(t *testing.T) {
	s := serve(t, "", request.Request{})
	path := writeFile(t, "secret.rule", "name Unlisted\ntake 1, 2\n")
	for _, name := range []string{"describe", "table", "analyze", "prove", "say", "turn", "offer", "export"} {
		question := struct {
			exportQuestion
			Start   string `json:"start"`
			Command string `json:"command"`
		}{exportQuestion{gameQuestion: about(path), What: "report"}, "3", "period"}
		if r := try[nothing](t, s, name, question); r.fault == nil || strings.Contains(r.fault.Text, "Unlisted") {
			t.Errorf("%s read the file: %+v", name, r)
		}
	}
	if r := try[turnResult](t, s, "turn", turnQuestion{Game: gameSpec{Rule: "nim"}, Start: "3 + " + path + " 4"}); r.fault == nil {
		t.Errorf("a part of a sum read the file: %+v", r.result)
	}
}

func TestALargeQuestionIsRefused(t *testing.T) {
	s := serve(t, "", request.Request{})
	status, _, _ := send(t, post(t.Context(), t, s, "describe", about(strings.Repeat("#", largestQuestion))))
	if status != http.StatusBadRequest {
		t.Errorf("status %d", status)
	}
}

func TestLongWorkShowsProgressAndEndsWhenThePageHangsUp(t *testing.T) {
	s := serve(t, "", request.Request{Steps: 1 << 60})
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	endless := turnQuestion{Game: gameSpec{Rule: "take k for k in 1..n if popcount(k * n) % 3 == 0"}, Start: "5000000"}
	response, err := http.DefaultClient.Do(post(ctx, t, s, "turn", endless))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if l := readLine(t, bufio.NewReader(response.Body)); l.Progress == nil {
		t.Fatalf("the first line is %+v", l)
	}
	hangUp()
	// Questions about positions take turns, so this is answered only once the other has ended.
	endless.Start = "0"
	if r := ask[turnResult](t, s, "turn", endless); !r.result.IsOver {
		t.Errorf("got %+v", r.result)
	}
}

func TestQuestionsHaveTheLimitsOfTheCommand(t *testing.T) {
	s := serve(t, "", request.Request{Memory: 1 << 20})
	for ranges, want := range map[string]string{"a=0..4000 b=0..4000": "memory", "a=0..5000 b=0..5000": "2^24"} {
		r := try[tableResult](t, s, "table", tableQuestion{gameQuestion: about(wythoff, strings.Fields(ranges)...)})
		if r.fault == nil || !strings.Contains(r.fault.Text, want) {
			t.Errorf("%s: got %+v, want a refusal with %q", ranges, r.fault, want)
		}
	}
}
