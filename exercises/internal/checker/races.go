package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"

	"example.com/vecgrad/exercises/internal/build"
)

// checkForDataRaces runs an answer under Go's race detector, and amends its verdict.
// Checking results is not enough, since a data race often gives the right one by luck.
func (e exercise) checkForDataRaces(v verdict) verdict {
	fmt.Fprintln(os.Stderr, "Looking for data races. The first time, this takes a minute.")
	// The detector cannot see into assembly, so noasm makes gonum use plain Go.
	checker, err := build.Checker(os.Environ(), "-race", "-tags=noasm,purego")
	if err != nil {
		v.Message += " It was not checked for data races, since go build -race does not work here. " +
			"That usually needs a C compiler."
		return v
	}
	defer checker.Remove()

	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	child := checker.Command(ctx, e.name, "--only-call", fmt.Sprint("--seed=", v.Seed))
	child.Env = append(child.Env, "GORACE=halt_on_error=1", "GOMAXPROCS=4")
	output, err := child.CombinedOutput()
	_, report, isRace := strings.Cut(string(output), "WARNING: DATA RACE")
	if err == nil || !isRace && !v.Passed {
		return v
	}
	v = verdict{Name: e.name, Status: wrong, Seed: v.Seed}
	v.Message = "It crashed or did not finish under the race detector."
	if isRace {
		v.Message = "It has a data race: two goroutines use the same memory, and one of them writes it. " +
			"Give each its own, and combine the results after they finish."
		if place := regexp.MustCompile(`/yours/(\S+\.go):(\d+)`).FindStringSubmatch(report); place != nil {
			v.Message += fmt.Sprintf(" See line %s of %s.", place[2], place[1])
		}
	}
	return v
}

// onlyCall runs in the child process of checkForDataRaces.
func (e exercise) onlyCall(seed uint64) {
	for _, size := range []shape{usualShape, e.raceShape} {
		in := newInput(size, seed)
		e.yours(make([]float64, len(e.answer(in).Want)), in)
	}
}
