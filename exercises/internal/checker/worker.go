package checker

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"example.com/vecgrad/exercises/internal/build"
	"example.com/vecgrad/internal/format"
)

// This file has both ends of a task: the checker starts a worker, and the worker leaves a verdict in a file.

// These are the limits of one task.
const (
	timeLimit   = 30 * time.Second
	memoryLimit = 1e9
)

// verdictFile is in the worker's own folder. Its output would not do, since the reader's code may print too.
const verdictFile = "verdict.json"

type kindOfTask int

const (
	startOnly  kindOfTask = iota // The worker does nothing.
	callOnly                     // It calls the answer, so that the race detector can watch.
	checkOnly                    // It checks the answer's results.
	gradeFully                   // It checks the results, the form and the speed.
)

type task struct {
	Kind     kindOfTask
	Exercise string
	Seed     uint64
}

// A worker is a program that has been built around some of the reader's files.
type worker struct {
	path    string
	recipe  build.Recipe
	isQuiet bool
}

func (w worker) dir() string { return filepath.Dir(w.path) }

func (w worker) remove() {
	if w.path != "" {
		_ = os.RemoveAll(w.dir())
	}
}

// run has w do a task, with some more variables in its environment.
func (w worker) run(ctx context.Context, t task, env ...string) verdict {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	argument, _ := json.Marshal(t)
	command := exec.CommandContext(ctx, w.path, string(argument))
	command.Dir = w.dir()
	command.Env = append(append(command.Environ(), w.recipe.Env...), append(env, "GOTRACEBACK=none")...)
	if !w.isQuiet {
		command.Stdout, command.Stderr = os.Stderr, os.Stderr
	}
	_ = command.Run() // Only the file tells whether the worker came to its end.

	path := filepath.Join(w.dir(), verdictFile)
	text, _ := os.ReadFile(path)
	_ = os.Remove(path)
	var v verdict
	switch {
	case json.Unmarshal(text, &v) == nil:
		return v
	case ctx.Err() != nil:
		v = fail(wrong, "It did not finish in %v. "+
			"Does a loop never end, or do goroutines wait for each other at a channel or in Wait?", timeLimit)
		v.isEndless = true
		return v
	}
	return fail(wrong, "It crashed or ended the program, in a way that cannot be caught.")
}

// Work is the main function of a worker. It is given the reader's functions by name.
func Work(functions map[string]any) {
	debug.SetMaxStack(64 << 20) // A small stack makes endless recursion fail soon.
	var t task
	if len(os.Args) != 2 || json.Unmarshal([]byte(os.Args[1]), &t) != nil {
		log.Fatal("only the checker can start a worker")
	}
	v := t.do(functions)
	exitIfOverMemory() // The goroutine that watches may not have had its turn.
	exitWith(v)
}

func (t task) do(functions map[string]any) verdict {
	if t.Kind == startOnly {
		return pass("")
	}
	e, err := find(t.Exercise)
	if err != nil {
		log.Fatal(err)
	}
	if e.yours = e.adopt(functions[e.function()]); e.yours == nil {
		return fail(wrong, "The function %s must keep its name and its signature.", e.function())
	}
	if t.Kind == callOnly {
		e.call(t.Seed)
		return pass("")
	}
	answer := readCode(os.DirFS(build.Sources), e)
	if err := e.check(e.yours, t.Seed); err != nil {
		return fail(wrong, "%v%s", err, answer.slipsWithSIMD())
	}
	if t.Kind == checkOnly {
		return pass("")
	}
	return e.grade(answer, t.Seed)
}

// exiting lets only one goroutine write its verdict. A second could empty the file just as the first exits.
var exiting sync.Mutex

func exitWith(v verdict) {
	exiting.Lock()
	text, err := json.Marshal(v)
	if err == nil {
		err = os.WriteFile(verdictFile, text, 0o600)
	}
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}

// LimitMemory starts a goroutine that ends the worker if it takes too much memory.
// It returns a value so that it can be called before any function init.
func LimitMemory() bool {
	go func() {
		for range time.Tick(20 * time.Millisecond) {
			exitIfOverMemory()
		}
	}()
	return true
}

func exitIfOverMemory() {
	taken := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	if metrics.Read(taken); taken[0].Value.Uint64() > memoryLimit {
		exitWith(fail(wrong, "It took more than %s of memory. Does a slice grow without end?",
			format.Bytes(memoryLimit)))
	}
}
