package effort

import "sync"

// levelsPerStack is how many levels of expression one goroutine holds, in some
// megabytes. Go ends the program when a stack passes a gigabyte, which the
// deepest calls that a rule may make would do.
const levelsPerStack = 1 << 14

// NeedsNewStack reports whether a call that adds so many levels to a depth must run OnNewStack.
func NeedsNewStack(depth, levels int) bool {
	return uint(depth)%levelsPerStack+uint(levels) >= levelsPerStack
}

// OnNewStack runs f on a goroutine of its own, and waits for it.
func OnNewStack(f func()) {
	var group sync.WaitGroup
	group.Go(f)
	group.Wait()
}
