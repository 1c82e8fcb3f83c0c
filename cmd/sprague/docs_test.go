package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sprague/sprague/rules"
)

const fence = "```"

// TestDocs runs each "$ command" of a console block, whose output must follow
// it. A rule block must parse, and is saved if its first line names a file.
func TestDocs(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)" + fence + "(console|rule)\n.*?" + fence)
	for _, path := range append(pages, "../../README.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			folder := t.TempDir()
			want := blocks.ReplaceAllStringFunc(string(page), func(block string) string {
				if text, ok := strings.CutPrefix(block, fence+"rule\n"); ok {
					saveRule(t, folder, strings.TrimSuffix(text, fence))
					return block
				}
				return runCommands(folder, block)
			})
			samePage(t, path, want)
		})
	}
}

func saveRule(t *testing.T, folder, text string) {
	if _, err := rules.Parse("example", []byte(text)); err != nil {
		t.Error(err)
		return
	}
	name := regexp.MustCompile(`^# (\S+\.rule)\n`).FindStringSubmatch(text)
	if name == nil {
		return
	}
	if err := os.WriteFile(filepath.Join(folder, name[1]), []byte(text), 0o644); err != nil {
		t.Error(err)
	}
}

// runCommands gives a console block as it should be.
func runCommands(folder, block string) string {
	transcript := fence + "console\n"
	for line := range strings.Lines(block) {
		if text, ok := strings.CutPrefix(line, "$ "); ok {
			command := exec.Command("sh", "-c", text)
			command.Dir = folder
			printed, _ := command.CombinedOutput() // a failure shows in it
			transcript += line + string(printed)
		}
	}
	return transcript + fence
}

func TestCatalogPage(t *testing.T) {
	const opening = "# Catalog\n\n" +
		"`sprague show NAME` prints a game's rule. `make docs` makes this page from those files.\n\n"
	table, err := exec.Command("sprague", "list", "--format", "markdown").Output()
	if err != nil {
		t.Fatal(err)
	}
	samePage(t, "../../docs/catalog.md", opening+string(table))
}

// samePage compares a page with what it should be, or under -update, mends it.
func samePage(t *testing.T, path, want string) {
	t.Helper()
	if flag.Lookup("update").Value.String() == "true" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	have, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if string(have) != want {
		t.Errorf("%s is out of date; make docs would write:\n%s", path, want)
	}
}
