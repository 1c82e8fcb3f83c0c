package web

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience only ends a test that would hang.
const patience = 2 * time.Minute

// A tab is the page in a headless Chromium. Anything on its console fails the test.
type tab struct {
	t         *testing.T
	ctx       context.Context
	downloads string
}

func openTab(t *testing.T, s *Server) *tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	b := &tab{t: t, downloads: t.TempDir()}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.WSURLReadTimeout(patience),
		// The page must work with no network.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE "+loopback), chromedp.Flag("no-proxy-server", true))
	allocator, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	b.ctx, _ = chromedp.NewContext(allocator) // it ends with the browser
	messages := chromedp.Console(b.ctx)
	heard := make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err == nil && t.Context().Err() == nil {
				t.Errorf("on the console: %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeBrowser()
		<-heard
	})
	allowed := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: b.downloads}
	if _, err := chromedp.Call(b.ctx, browser.SetDownloadBehavior, allowed); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.EmulateViewport(1366, 768), chromedp.Navigate(s.Address()))
	b.await(`document.getElementById("legend").textContent || document.getElementById("rule-problem").textContent`)
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatalf("%v; the page says:\n%s", err, b.text("body"))
	}
}

func evaluate[T any](b *tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// text is what can be seen of an element.
func (b *tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, shownText(selector))
}

func shownText(selector string) string {
	return fmt.Sprintf(`(e => e?.checkVisibility() ? (e.matches("input, textarea") ? e.value : e.innerText) : "")(
		document.querySelector(%q))`, selector)
}

// until waits for something outside the page too. It does not use chromedp.Poll, whose eval the page forbids.
func (b *tab) until(what string, isDone func() bool) {
	b.t.Helper()
	const interval = 20 * time.Millisecond
	for deadline := time.Now().Add(patience); !isDone(); time.Sleep(interval) {
		if time.Now().After(deadline) || b.t.Failed() {
			b.t.Fatalf("waited in vain for %s; the page says:\n%s", what, b.text("body"))
		}
	}
}

func (b *tab) await(condition string) {
	b.t.Helper()
	b.until(condition, func() bool { return evaluate[bool](b, "Boolean("+condition+")") })
}

// see waits until an element shows some text.
func (b *tab) see(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%s.includes(%q)", shownText(selector), text))
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector), chromedp.NodeVisible))
}

// press sends keys to an element.
func (b *tab) press(selector, keys string) {
	b.t.Helper()
	b.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// retype replaces the text of a field, key by key.
func (b *tab) retype(selector, text string) {
	b.t.Helper()
	b.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.Evaluate[chromedp.Void]("document.activeElement.select()"))
	b.press(selector, kb.Backspace+text)
}

// download presses the button of the open dialog, and gives the file.
func (b *tab) download(name string) string {
	b.t.Helper()
	b.click("#export-download")
	path := filepath.Join(b.downloads, name)
	b.until("the download of "+name, func() bool {
		names, _ := filepath.Glob(filepath.Join(b.downloads, "*"))
		return slices.Contains(names, path) && !slices.Contains(names, path+".crdownload")
	})
	return readFile(b.t, path)
}
