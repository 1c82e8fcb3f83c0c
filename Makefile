PREFIX ?= $(HOME)/.local
LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
BUILD := CGO_ENABLED=0 go build -trimpath -ldflags=-s
FUZZTIME ?= 10m
FUZZ := -fuzztime $(FUZZTIME) -fuzzminimizetime 2s

.PHONY: build test lint lint-page api race portable fuzz bench bench-ours docs gallery slurm install dist extras

build:
	$(BUILD) -o sprague ./cmd/sprague

test:
	@for tool in chromium pdflatex pdftotext parallel python3 g++; do \
		command -v $$tool >/dev/null || echo "$$tool is not installed: the tests that need it are skipped"; \
	done
	go test ./...

lint:
	test -z "$$(gofmt -l */)" || { gofmt -l */; exit 1; }
	go vet ./...
	GOOS=windows go vet ./...
	GOOS=darwin GOARCH=arm64 go vet ./...
	$(LINT) run

# The workbench's scripts, and the types in their JSDoc. This alone needs Node.js.
lint-page:
	npm ci --prefix .ci/page --no-audit --no-fund
	.ci/page/node_modules/.bin/eslint --config .ci/page/eslint.config.js cmd/internal/web/page
	.ci/page/node_modules/.bin/tsc --project .ci/page

# The exported Go API may only grow.
api:
	.ci/api

# All that starts goroutines.
race:
	go test -race -run 'Workers|Sweep|HangsUp' ./grundy/... ./cmd/internal/...

portable:
	go test -tags purego ./grundy/... ./rules/...

fuzz:
	go test -run '^$$' -fuzz FuzzParse $(FUZZ) ./rules/internal/syntax
	go test -run '^$$' -fuzz FuzzParse $(FUZZ) ./rules
	go test -run '^$$' -fuzz FuzzCompiled $(FUZZ) ./rules
	go test -run '^$$' -fuzz FuzzDecode $(FUZZ) ./grundy/internal/checkpoint
	go test -run '^$$' -fuzz FuzzResume $(FUZZ) ./grundy

# OGS and OCTAL_GAMES name the peers; ONLY keeps the rows that hold its text.
bench:
	go run ./cmd/bench $(ONLY)

# Our side alone, to compare two builds.
bench-ours:
	go run ./cmd/bench -ours $(ONLY)

# Rewrites the output of the examples, and the catalog page.
docs:
	go test ./cmd/sprague -run 'TestDocs|TestCatalogPage' -update

gallery: build
	cd docs/gallery && grep '^sprague ' ../gallery.md | PATH="$(CURDIR):$$PATH" sh -e

slurm: build
	.ci/slurm "$(CURDIR)/sprague"

extras: build
	mkdir -p dist/extras
	./sprague completion bash > dist/extras/sprague.bash
	./sprague completion zsh > dist/extras/_sprague
	./sprague completion fish > dist/extras/sprague.fish
	./sprague completion powershell > dist/extras/sprague.ps1
	./sprague man > dist/extras/sprague.1

install: extras
	cd dist/extras && for pair in ../../sprague:bin/sprague sprague.1:share/man/man1/sprague.1 \
		sprague.bash:share/bash-completion/completions/sprague _sprague:share/zsh/site-functions/_sprague \
		sprague.fish:share/fish/vendor_completions.d/sprague.fish; do \
		to="$(DESTDIR)$(PREFIX)/$${pair#*:}"; mkdir -p "$${to%/*}" && rm -f "$$to" && cp "$${pair%:*}" "$$to" || exit; \
	done
	mkdir -p "$(DESTDIR)$(PREFIX)/share/doc/sprague" && cp -R README.md docs "$(DESTDIR)$(PREFIX)/share/doc/sprague"

dist: extras
	rm -rf dist/sprague-*
	set -e; version=$$(./sprague --version | cut -d' ' -f3); \
	for os in linux darwin windows; do for arch in amd64 arm64; do \
		name=sprague-$$version-$$os-$$arch; mkdir dist/$$name; \
		GOOS=$$os GOARCH=$$arch $(BUILD) -o dist/$$name/ ./cmd/sprague; \
		cp -R README.md docs dist/extras/* dist/$$name; \
		(cd dist; if [ $$os = windows ]; then zip -qr $$name.zip $$name; else tar -czf $$name.tar.gz $$name; fi; rm -r $$name); \
	done; done
	cd dist && { sha256sum sprague-* || shasum -a 256 sprague-*; } > SHA256SUMS
