package bench

import "math/rand/v2"

// The speed of code can depend on where its stack and its buffers lie in memory.
// A rare bad place doubles the time, for as long as nothing moves. So each visit
// moves both, and a bad place spoils one visit only.

// stackDepth returns how many extra frames a visit runs below. The step moves the
// stack by many cache lines, and to another place within a page.
func stackDepth(visit int) int { return 13 * visit }

// callAtDepth calls f with the given number of extra frames on the stack.
//
//go:noinline
func callAtDepth(depth int, f func()) {
	if depth == 0 {
		f()
		return
	}
	callAtDepth(depth-1, f)
}

// shuffleHeap allocates a random number of objects of many sizes. While they are
// alive, new buffers cannot simply take the places of the last visit's.
func shuffleHeap() (fillers [][]byte) {
	const largest = 64 << 10
	for size := 16; size <= largest; size += size/8 + 8 {
		for range rand.IntN(4) {
			fillers = append(fillers, make([]byte, size))
		}
	}
	return fillers
}
