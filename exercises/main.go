// Exercises checks the reader's work in the folder yours.
//
//	go run ./exercises               list the exercises and your progress
//	go run ./exercises NAME          check one
//	go run ./exercises NAME --hint   get a hint
//
// This program does not import the reader's code, so it starts even when that does not
// compile. It builds the real checker around the files that do, and runs it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"

	"example.com/vecgrad/exercises/internal/build"
)

func main() {
	if err := run(); err != nil {
		// A checker that ran has already said what is wrong.
		if _, hasRun := errors.AsType[*exec.ExitError](err); !hasRun {
			fmt.Fprintln(os.Stderr, "exercises:", err)
		}
		os.Exit(1)
	}
}

func run() error {
	// Catching Ctrl-C lets the temporary program be removed.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	checker, err := build.Checker(os.Environ())
	if err != nil {
		return err
	}
	defer checker.Remove()
	command := checker.Command(ctx, os.Args[1:]...)
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	return command.Run()
}
