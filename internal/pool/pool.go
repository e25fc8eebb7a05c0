// Package pool runs the same few tasks again and again on several cores, at a
// cost of about a microsecond a round.
//
// Starting a goroutine and waiting for it takes tens of microseconds, longer
// than many a gradient. So a helper that has finished a round stays a moment and
// watches for the next, and only leaves when none comes.
package pool

import (
	"runtime"
	"sync/atomic"
	"time"

	"example.com/vecgrad/internal/cpu"
)

// patience is how long anyone spins while waiting. It is about what waking a
// sleeping core costs, so spinning first is never much worse than sleeping.
const patience = 100 * time.Microsecond

// padding keeps what different cores write on different cache lines.
type padding [128]byte

// A Task is one of a round's tasks. No two run at once with the same worker.
type Task func(worker, task int, input []float64)

// A Pool does tasks 0 to n−1 in each round. One goroutine at a time may use it.
type Pool struct {
	do      Task
	tasks   int
	workers []worker // the first is Run's caller, and the others are helpers
	wake    chan struct{}
	asleep  atomic.Bool // whether the caller needs a signal on wake

	_        padding
	finished atomic.Int64 // tasks, in all rounds

	_                 padding
	started           int64
	ledger            ledger
	lastEnd, lastTook time.Duration // of the round before
}

// A worker has the same tasks in every round, so that their data stays in its
// core's cache. When it has none left it takes those of slower workers.
type worker struct {
	first, end int32
	next       atomic.Int32
	present    atomic.Bool
	input      []float64 // here, since a helper must fetch this cache line anyway
	help       func()    // made once, since a go statement with arguments allocates
	_          padding
}

func (w *worker) hasTasks() bool { return w.next.Load() < w.end }

// New returns a pool of at most the given number of workers, the caller included.
func New(workers, tasks int, do Task) *Pool {
	workers = min(workers, tasks)
	c := &Pool{do: do, tasks: tasks, workers: make([]worker, workers), wake: make(chan struct{}, 1)}
	for i := range c.workers {
		w := &c.workers[i]
		w.first, w.end = int32(i*tasks/workers), int32((i+1)*tasks/workers)
		w.next.Store(w.end)
		w.help = func() { c.help(i) }
	}
	return c
}

// Run does every task once, and returns when all are done.
func (c *Pool) Run(input []float64) {
	start := cpu.Now()
	if len(c.workers) == 1 || !c.ledger.allowsSharing(start) {
		for task := range c.tasks {
			c.do(0, task, input)
		}
		c.ledger.observe(cpu.Now() - start)
		return
	}

	c.handOut(input, start)
	if done := c.work(0); done > 0 {
		c.ledger.observe((cpu.Now() - start) * time.Duration(c.tasks) / time.Duration(done))
	}
	c.wait()

	c.lastEnd = cpu.Now()
	c.lastTook = c.lastEnd - start
	c.ledger.charge(c.lastTook, c.lastEnd)
}

// handOut begins a round.
func (c *Pool) handOut(input []float64, now time.Duration) {
	// A new helper is of use if it arrives before this round ends, or if rounds
	// follow each other so closely that it will stay for the next.
	worthCalling := c.started == 0 || c.lastTook > patience/2 || now-c.lastEnd < patience

	c.started += int64(c.tasks)
	for i := len(c.workers) - 1; i >= 0; i-- {
		w := &c.workers[i]
		w.input = input
		w.next.Store(w.first)
		if i > 0 && worthCalling && !w.present.Load() {
			w.present.Store(true)
			go w.help()
		}
	}
}

// work does tasks until all are taken, beginning with the worker's own, and
// returns how many it did.
func (c *Pool) work(self int) (total int64) {
	for i := range c.workers {
		w, done := &c.workers[(self+i)%len(c.workers)], int64(0)
		for w.hasTasks() {
			if task := w.next.Add(1) - 1; task < w.end {
				c.do(self, int(task), w.input)
				done++
			}
		}
		if done > 0 {
			c.finished.Add(done)
		}
		total += done
	}
	return total
}

// wait returns when the tasks that helpers have taken are done. If that takes
// long, a helper has lost its core to another program: sleeping frees ours.
func (c *Pool) wait() {
	allDone := func() bool { return c.finished.Load() == c.started }
	if spinUntil(allDone) {
		return
	}
	c.asleep.Store(true)
	for !allDone() {
		<-c.wake
	}
	c.asleep.Store(false)
}

// help works on each round, until none has come for a while.
func (c *Pool) help(self int) {
	w := &c.workers[self]
	for stay := true; stay; stay = spinUntil(w.hasTasks) {
		c.work(self)
		if c.asleep.Load() {
			select {
			case c.wake <- struct{}{}:
				runtime.Gosched() // the caller is queued behind us
			default:
			}
		}
	}
	w.present.Store(false)
}

// spinUntil reports whether ready became true before patience ran out.
func spinUntil(ready func() bool) bool {
	for start := cpu.Now(); !ready(); {
		if cpu.Now()-start > patience {
			return false
		}
	}
	return true
}
