// Package addressspace keeps the Starlark library from using up a limit on the
// address space, such as that of ulimit -v.
//
// As it is initialized, go.starlark.net/starlark reserves 4 GiB to make small
// integers fast. If that fails it logs a line, and works without. It has no switch
// for either. So this package is initialized before it, and under a tight limit makes
// the reservation fail in silence. The program then calls [Restore] first of all.
//
// The order is that of the Go specification: of the packages whose imports are
// initialized, the first by import path comes next. This one's path must sort before
// go.starlark.net, and it may import only what that library imports too.
//
// A build that links the C library also keeps that from reserving space for each thread.
package addressspace
