package main

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// explore runs the command until the test ends, and gives the address that it prints.
func explore(t *testing.T) *url.URL {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sprague", "explore", "--no-open")
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	printed, _ := bufio.NewReader(stdout).ReadString('\n')
	address, err := url.Parse(strings.TrimSpace(printed))
	if err != nil || address.Hostname() != "127.0.0.1" {
		t.Fatalf("it printed %q", printed)
	}
	return address
}

type download struct {
	Command, File string
	data          []byte
}

func export(t *testing.T, address *url.URL, question string) download {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+address.Host+"/api/export",
		strings.NewReader(question))
	if err != nil {
		t.Fatal(err)
	}
	r.Header.Set("X-Token", address.Query().Get("token"))
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body := bufio.NewReader(response.Body)
	var answer struct{ Result *download }
	for answer.Result == nil {
		line, _ := body.ReadBytes('\n')
		if err := json.Unmarshal(line, &answer); err != nil || bytes.HasPrefix(line, []byte(`{"error"`)) {
			t.Fatalf("%s: got %s", question, line)
		}
	}
	if answer.Result.data, err = io.ReadAll(body); err != nil {
		t.Fatal(err)
	}
	return *answer.Result
}

// files opens an archive that only holds a document and its figures together.
func (d download) files(t *testing.T) map[string][]byte {
	t.Helper()
	if strings.Contains(d.Command, "-o "+d.File) {
		return map[string][]byte{d.File: d.data}
	}
	archive, err := zip.NewReader(bytes.NewReader(d.data), int64(len(d.data)))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	for _, file := range archive.File {
		files[file.Name], err = fs.ReadFile(archive, file.Name)
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func TestTheCommandOfADownloadMakesItAgain(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	const (
		pair = `"game": {"rule": "name Tom's $HOME\nposition a, b\ntake (k, 0), (0, k), (k, k) for k in 1.."}, ` +
			`"ranges": ["a=0..20", "b=3..30"]`
		heap = `"game": {"rule": "param m = 3; take 1, m", "sets": ["m=4"], "misere": true}, "ranges": ["n=0..99"]`
	)
	address := explore(t)
	for _, question := range []string{
		pair + `, "what": "figure", "format": "png", "values": ["0", "1"]`,
		pair + `, "what": "figure", "format": "tex", "kind": "heatmap"`,
		pair + `, "what": "table", "format": "csv", "losing": true`,
		pair + `, "what": "proof"`,
		pair + `, "what": "proof", "format": "walnut"`,
		heap + `, "what": "figure", "format": "svg", "kind": "fold", "wrap": 10`,
		heap + `, "what": "table", "wrap": 10`,
		heap + `, "what": "table", "format": "bfile"`,
		heap + `, "what": "report"`,
		heap + `, "what": "report", "format": "markdown"`,
		heap + `, "what": "code", "format": "python"`,
	} {
		got := export(t, address, "{"+question+"}")
		again := exec.Command("sh", "-c", got.Command)
		again.Dir = t.TempDir()
		if output, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", got.Command, err, output)
		}
		for name, data := range got.files(t) {
			if made, err := fs.ReadFile(os.DirFS(again.Dir), name); err != nil || len(made) == 0 || !bytes.Equal(made, data) {
				t.Errorf("%s makes another %s (%v)", got.Command, name, err)
			}
		}
	}
}
