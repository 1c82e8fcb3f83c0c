package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sprague/sprague/cmd/internal/request"
)

// awaitView waits until the address has some text in its view.
func (b *tab) awaitView(text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`new URLSearchParams(location.hash.slice(1)).get("view")?.includes(%q)`, text))
}

func TestANewcomerExploresAVariant(t *testing.T) {
	b := openTab(t, serve(t, "", request.Request{}))
	b.retype("#rule", wythoff+"take (k, k+1), (k+1, k) for k in 1..")
	b.see("#law", "⌊√2·k⌋")
	b.see("#law .badge", "Proved")
	b.see("#lines-label", "Lines")
	b.see("#proof", "automaton")

	b.retype("#play-start", "4 10\n") // which loses
	b.see("#play-status", "Your move")
	b.click("#play-hint")
	b.see("#play-advice", "Every move loses")
	for moves := 2; !strings.Contains(b.text("#play-status"), "wins"); moves += 2 {
		b.click("#play-parts button")
		b.await(fmt.Sprintf(`document.querySelectorAll("#play-log li").length === %d`, moves))
	}
	b.see("#play-status", "The engine wins.")
	b.click("#play-undo")
	b.see("#play-status", "Your move")

	b.click("#open-export")
	b.see("#export-command", "sprague plot")
	b.press("#export-format", "svg")
	b.see("#export-command", "game.svg")
	if figure := b.download("game.svg"); !strings.Contains(figure, "b = (1 + √2)·a<") {
		t.Errorf("the figure lacks its proved line: %.300s", figure)
	}
}

func TestAFaultLeavesTheLastGoodResult(t *testing.T) {
	b := openTab(t, serve(t, "name Mine\ntake 1, 3, 4", request.Request{}))
	b.see("#law", "period 7")
	b.press("#rule", kb.PageDown+kb.End+", sqares")
	b.see("#rule-problem", "Line 2, column 15")
	b.see("#rule-problem", "squares")
	b.see("#stale", "last good result")
	if !strings.Contains(b.text("#law"), "period 7") || b.text("#game-name") != "Mine" {
		t.Errorf("the result has gone: %s", b.text("main"))
	}
	b.retype("#rule", "take 1, 2")
	b.see("#law", "period 3")
	if b.text("#rule-problem")+b.text("#stale") != "" {
		t.Error("the fault still shows")
	}
}

func TestReloadingLosesNothing(t *testing.T) {
	b := openTab(t, serve(t, "", request.Request{}))
	const rule = "param m = 3\ntake 1..m # 100% & more"
	b.retype("#rule", rule)
	b.see("#law", "period 4")
	b.retype("input[name=m]", "10")
	b.click("#misere")
	b.see("#law", "losing ⇔ n mod 11 = 1")
	b.click("#fold-at-period")
	b.retype("#play-start", "9007199254740993\n")
	b.click("#play-parts button")
	b.see("#play-log", "Engine: 9007199254740992 → ")
	log := b.text("#play-log")

	b.do(chromedp.Reload())
	b.see("#play-log", log)
	b.see("#law", "losing ⇔ n mod 11 = 1")
	for selector, want := range map[string]string{"#rule": rule, "input[name=m]": "10", "#width-number": "11"} {
		if got := b.text(selector); got != want {
			t.Errorf("%s has %q, want %q", selector, got, want)
		}
	}
}

func TestThePictureFollowsThePointerAndTheKeys(t *testing.T) {
	b := openTab(t, serve(t, "take 1, 3, 4", request.Request{}))
	b.retype("#width-number", "5")
	b.awaitView(`"width":5`)
	corner := evaluate[[2]float64](b, `(box => [box.x, box.y])(document.getElementById("picture").getBoundingClientRect())`)
	const left, top, cell = 63, 24, 26 // in pixels
	x, y := corner[0]+left, corner[1]+top
	b.do(chromedp.DragAndDropXY(x+5.3*cell, y+cell, x+7.3*cell, y+cell))
	b.awaitView(`"width":7`)
	b.do(chromedp.MouseClickXY(x+3.5*cell, y+1.5*cell))
	b.see("#position .large", "10")
	b.see("#position .is-best", "9")

	b.retype("#rule", "position a, b, c\ntake (k, 0, 0), (0, k, 0), (0, 0, k) for k in 1..")
	b.see("#law", "xor")
	b.retype("input[name=c]", "6")
	b.awaitView(`"6"`)
	b.await(`!document.body.dataset.running.includes("slice")`)
	b.press("#picture", kb.ArrowRight+kb.ArrowUp+kb.ArrowUp)
	b.see("#position", "(1, 2, 6)")
	b.see("#position", "Its value is 5")
	b.see("#position .is-best", "(1, 2, 3)")
	b.press("#picture", "-------")
	b.await(`Number(document.querySelector("#legend .ramp")?.nextSibling.textContent) > 500`)
	b.press("#picture", kb.Enter)
	b.see("#play-parts", "(1, 2, 6)")
}

func TestNamesStayText(t *testing.T) {
	const markup = `<img src="x"><b>bold</b>`
	b := openTab(t, serve(t, "name "+markup+"\nabout "+markup+"\ntake 1", request.Request{}))
	b.see("#game-name", markup)
	b.see("#about", markup)
	if evaluate[int](b, `document.querySelectorAll("main img").length`) > 0 {
		t.Error("the name became an element")
	}
}

func TestLongWorkCanBeStopped(t *testing.T) {
	b := openTab(t, serve(t, "take k for k in 1..n if popcount(k * n) % 3 == 0", request.Request{Steps: 1 << 60}))
	b.retype("#play-start", "5000000\n")
	b.click("#work-stop")
	b.see("#stopped", "Stopped")
	b.await(`document.body.dataset.running === ""`)
	b.retype("#rule", "take 1, 2")
	b.see("#law", "period 3")
}

func TestTheCatalogAndTheGuide(t *testing.T) {
	b := openTab(t, serve(t, "take 7", request.Request{}))
	b.click("#open-catalog")
	b.see("#catalog-list", "Kayles")
	b.retype("#catalog-search", "staircase")
	b.click("#catalog-list li:not([hidden]) button")
	b.see("#game-name", "Staircase Nim")
	evaluate[chromedp.Void](b, "history.back()")
	b.see("#rule", "take 7")

	b.click("#open-guide")
	for i := range evaluate[int](b, `document.querySelectorAll(".example").length`) {
		evaluate[chromedp.Void](b, fmt.Sprintf(`document.querySelectorAll(".example")[%d].click()`, i))
		b.await(`!document.body.dataset.running.includes("game")`)
		if problem := b.text("#rule-problem") + b.text("#notices"); problem != "" {
			t.Errorf("%s: %s", b.text("#rule"), problem)
		}
	}
}

func TestAFileIsFollowedAndSaved(t *testing.T) {
	path := writeFile(t, "mine.rule", "take 1\n")
	b := openTab(t, serve(t, path, request.Request{}))
	b.see("#file-name", "mine.rule")
	rewrite(t, path, "take 1, 2\n")
	b.see("#law", "period 3")

	b.retype("#rule", "take 1..3\n")
	b.see("#file-name", "not saved")
	rewrite(t, path, "take 5\n")
	b.see("#file-changed", "changed outside")
	b.click("#save")
	b.see("#file-problem", "nothing was saved")
	if got := readFile(t, path); got != "take 5\n" {
		t.Fatalf("the file has %q", got)
	}
	b.click("#file-keep")
	b.click("#save")
	b.until("the save", func() bool { return readFile(t, path) == "take 1..3\n" })
}

func TestANarrowWindowNeedsNoSideScroll(t *testing.T) {
	b := openTab(t, serve(t, "", request.Request{}))
	b.see("#law", "Proved")
	for _, width := range []int64{340, 800, 1120} {
		b.do(chromedp.EmulateViewport(width, 700))
		if wide := evaluate[int64](b, "document.documentElement.scrollWidth"); wide > width {
			t.Errorf("at %d pixels the page has %d", width, wide)
		}
	}
}

func TestAMatchLastsWhileTheRuleAllowsItsMoves(t *testing.T) {
	b := openTab(t, serve(t, "require n % 21 != 0; take 1, 2", request.Request{}))
	b.await(`document.getElementById("play-start").value`)
	b.click("#play-first") // from the suggested start, which is in the game
	b.click("#play-parts button")
	b.see("#play-log", "Engine")
	b.press("#rule", kb.PageDown+kb.End+"\nname Renamed")
	b.see("#game-name", "Renamed")
	b.await(`!document.body.dataset.running.includes("play")`)
	b.see("#play-log", "Engine")
	b.retype("#rule", "take 5")
	b.see("#play-problem", "does not fit this rule")
}

func TestTheRuleIsDownloadedWithItsSettings(t *testing.T) {
	const rule = "param m = 3\ntake 1..m\n"
	b := openTab(t, serve(t, rule, request.Request{Sets: []string{"m=7"}, Misere: true}))
	b.click("#open-export")
	b.click("#export-what label:last-child")
	b.see("#export-command", "sprague explore game.rule --set m=7 --misere")
	if got := b.download("game.rule"); got != rule {
		t.Errorf("got %q", got)
	}
}

func TestARefusedStartLeavesThePictureWhereItWas(t *testing.T) {
	b := openTab(t, serve(t, "take squares", request.Request{Steps: 1e7}))
	b.do(chromedp.Focus(chromedp.CSS("#from")))
	evaluate[bool](b, `document.execCommand("insertText", false, "1e18")`) // all at once, as pasting does
	b.see("#picture-problem", "limit")
	b.retype("#marks", "1")
	b.press("#picture", kb.ArrowRight)
	b.await(`document.querySelector("#position .large")?.textContent === "1"`)
}

func TestTheGapsOfAFirstLookAreFilled(t *testing.T) {
	b := openTab(t, serve(t, "take 1, 2", request.Request{Steps: climbSteps}))
	b.retype("#width-number", "1") // so that the first table is large enough
	b.retype("#rule", climb+"\nname Climb")
	b.see("#game-name", "Climb")
	b.see("#legend", "value 1")
	b.await(`!document.getElementById("legend").textContent.includes("not decided")`)
}
