module github.com/sprague/sprague

go 1.26.8

require golang.org/x/sys v0.51.0
