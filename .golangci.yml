version: "2"
linters:
  default: standard
  enable: [errorlint, gochecknoinits, unconvert, unparam, wastedassign]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
