// Package reports writes the results of packages grundy and study as tables,
// charts, documents and code. It computes no game.
//
// Text that comes from a rule, such as its name, stays text in every format.
package reports
