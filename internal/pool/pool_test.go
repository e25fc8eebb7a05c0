package pool

import (
	"runtime"
	"sync/atomic"
	"testing"
	"time"
)

func TestEveryTaskOncePerRound(t *testing.T) {
	for _, workers := range []int{1, 2, 3, 16, 64} {
		for _, tasks := range []int{1, 2, 7, 100} {
			counts := make([]int, tasks) // not atomic, so that -race checks the hand-over
			c := New(workers, tasks, func(_, task int, _ []float64) { counts[task]++ })
			for round := 1; round <= 200; round++ {
				c.Run(nil)
				for task, count := range counts {
					if count != round {
						t.Fatalf("%d workers: task %d of %d ran %d times in %d rounds", workers, task, tasks, count, round)
					}
				}
				if round%50 == 0 {
					time.Sleep(3 * patience) // the helpers leave, and must come back
				}
			}
		}
	}
}

// Whoever takes the first task of either share is stuck until all others are
// done, so the round ends only if the other worker takes over that share.
func TestASlowWorkerHoldsUpOneTaskOnly(t *testing.T) {
	const tasks = 16
	for _, stuck := range []int{0, tasks / 2} {
		var done atomic.Int32
		othersDone := make(chan struct{})
		New(2, tasks, func(_, task int, _ []float64) {
			if task != stuck {
				if done.Add(1) == tasks-1 {
					close(othersDone)
				}
				return
			}
			select {
			case <-othersDone:
				time.Sleep(3 * patience) // long enough for a waiting caller to sleep
			case <-time.After(30 * time.Second):
				t.Errorf("only %d other tasks were done", done.Load())
			}
		}).Run(nil)
	}
}

func TestAnIdlePoolHasNoGoroutines(t *testing.T) {
	before := runtime.NumGoroutine()
	c := New(8, 8, func(int, int, []float64) {})
	c.Run(nil)
	for deadline := time.Now().Add(30 * time.Second); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines remain", runtime.NumGoroutine()-before)
		}
	}
	runtime.KeepAlive(c)
}

// shareOfRounds plays a second of rounds that take 50 µs alone, and returns the
// fraction that the ledger let be shared.
func shareOfRounds(l *ledger, start, whenShared time.Duration) float64 {
	const alone = 50 * time.Microsecond
	shared, all := 0.0, 0.0
	for now := start; now < start+time.Second; all++ {
		l.observe(alone)
		if !l.allowsSharing(now) {
			now += alone
			continue
		}
		now += whenShared
		l.charge(whenShared, now)
		shared++
	}
	return shared / all
}

func TestSharingStopsWhileItLosesAndThenResumes(t *testing.T) {
	var l ledger
	const gaining, losing = 30 * time.Microsecond, 100 * time.Microsecond
	if got := shareOfRounds(&l, 0, gaining); got != 1 {
		t.Errorf("gaining, it shared %v of the rounds", got)
	}
	if got := shareOfRounds(&l, time.Second, losing); got > 0.05 {
		t.Errorf("losing, it shared %v of the rounds", got)
	}
	if got := shareOfRounds(&l, 2*time.Second, gaining); got < 0.7 {
		t.Errorf("gaining again, it shared %v of the rounds", got)
	}
}

func TestColdCachesDoNotStopSharing(t *testing.T) {
	var l ledger
	l.observe(2 * time.Millisecond)
	l.charge(6*time.Millisecond, time.Second)
	if !l.allowsSharing(time.Second) {
		t.Error("one slow round began a pause")
	}
}
