// Package study investigates games by driving package grundy: it finds the
// lines and laws behind a table, and sweeps families of games.
//
// Analyze tabulates a box and asks grundy for a proved law. Failing that, it
// fits laws of several forms to the start of the table, and reports the
// shortest that also gives all the rest. FindLaw does the same for a result
// across a family. FindLines fits rays to the losing positions of two heaps.
// Sweep studies many games at once, one on each core.
package study
