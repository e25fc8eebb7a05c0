package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"time"

	"example.com/vecgrad/exercises/yours"
)

const (
	raceBudget = time.Second
	timeLimit  = 30 * time.Second
)

// gradeInSubprocess grades e in a child process. Calling recover would not help
// with an endless loop, endless recursion, or a panic on another goroutine.
func (e exercise) gradeInSubprocess(seed uint64) (verdict, error) {
	self, err := os.Executable()
	if err != nil {
		return verdict{}, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	child := exec.CommandContext(ctx, self, e.name, "--here", fmt.Sprint("--seed=", seed))
	child.Stderr = os.Stderr
	child.Env = append(os.Environ(), "GOTRACEBACK=none")
	output, err := child.Output()

	v := verdict{Name: e.name, Status: wrong, Seed: seed}
	switch {
	case ctx.Err() != nil:
		v.Message = fmt.Sprintf("It did not finish in %v. Does a loop never end?", timeLimit)
	case err != nil || json.Unmarshal(output, &v) != nil:
		v.Message = "It crashed or ended the program, in a way that cannot be caught."
	}
	return v, nil
}

// gradeInThisProcess runs in the child process of gradeInSubprocess, and prints the verdict as JSON.
func (e exercise) gradeInThisProcess(seed uint64) error {
	debug.SetMaxStack(64 << 20) // A small stack makes endless recursion fail soon.
	verdicts := json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // What the reader's code prints must not mix with the JSON.
	return verdicts.Encode(e.grade(e.source(yours.Files), seed, raceBudget))
}
