package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"example.com/vecgrad/exercises/internal/build"
	"example.com/vecgrad/internal/toolchain"
)

const (
	raceBudget = time.Second
	timeLimit  = 30 * time.Second
)

// judge gives the verdict on the reader's answer.
func (e exercise) judge(seed uint64) (verdict, error) {
	answer := readCode(yourFolder, e.file())
	if !hasSIMD && (e.needsSIMD || answer.uses("simd")) {
		return e.judgeWithSIMD(seed)
	}
	if messages := e.compileErrors(); messages != "" {
		return verdict{Name: e.name, Status: wrong, Seed: seed, Message: "It does not compile.\n" + messages}, nil
	}
	v, err := e.gradeInSubprocess(seed)
	if (v.Passed || v.Status == wrong) && answer.startsGoroutines() {
		v = e.checkForDataRaces(v)
	}
	return v, err
}

// judgeWithSIMD builds this checker again with Go's simd package, and asks that one.
func (e exercise) judgeWithSIMD(seed uint64) (verdict, error) {
	env, err := toolchain.WithSIMD()
	if err != nil {
		return verdict{Name: e.name, Status: notChecked, Seed: seed, Message: "Not checked: " + err.Error()}, nil
	}
	checker, err := build.Checker(env)
	if err != nil {
		return verdict{}, err
	}
	defer checker.Remove()

	child := checker.Command(context.Background(), e.name, "--json", fmt.Sprint("--seed=", seed))
	child.Stderr = os.Stderr
	output, err := child.Output()
	var v verdict
	if json.Unmarshal(output, &v) != nil {
		return verdict{}, fmt.Errorf("the checker for the simd package gave no verdict: %w", err)
	}
	return v, nil
}

// compileErrors returns what the compiler said of e's file. It adds what was said of any
// files of helpers, since an error there leaves their names undefined.
func (e exercise) compileErrors() string {
	broken := build.Broken()
	messages := broken[e.file()]
	for _, other := range exercises {
		delete(broken, other.file())
	}
	if messages == "" {
		return ""
	}
	return strings.Join(slices.Sorted(maps.Values(broken)), "") + messages
}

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
	return verdicts.Encode(e.grade(readCode(yourFolder, e.file()), seed, raceBudget))
}
