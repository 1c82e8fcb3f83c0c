module github.com/sprague/sprague

go 1.26.8

require (
	github.com/mattn/go-runewidth v0.0.33
	go.starlark.net v0.0.0-20260908191801-89a6a09411d5
	golang.org/x/sys v0.51.0
	golang.org/x/text v0.45.0
)

require github.com/clipperhouse/uax29/v2 v2.2.0 // indirect
