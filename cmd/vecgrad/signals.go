package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// An interruption is the signal that ended a command early.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return "interrupted" }

// Is makes an interruption count as the cancelling of a context.
func (i interruption) Is(target error) bool { return target == context.Canceled }

// status returns the exit status by which a shell would report the signal.
func (i interruption) status() int { return 128 + int(i.signal) }

// untilSignal returns a context that ends at Ctrl-C, SIGTERM or SIGHUP, so that the
// command can save its work. Further signals do nothing, since they often come
// in pairs: one for the process and one for its group.
func untilSignal() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // Under nohup, the run should go on.
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		cancel(interruption{number})
	}()
	return ctx
}

// surviveClosedPipes makes a write to a closed pipe, as after "| head", fail like
// any other. By default it would end the program before its files were written.
func surviveClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
