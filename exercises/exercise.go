package main

import (
	"fmt"
	"io/fs"
	"strings"

	"example.com/vecgrad/exercises/internal/starters"
	"example.com/vecgrad/exercises/yours"
	"example.com/vecgrad/verify"
)

// An exercise is one function for the reader to rewrite.
type exercise struct {
	number      int
	name, title string
	hints       []string
	versions
	answer    func(*input) verify.Answer
	raceShape shape

	// form says what is still wrong with how the code is written. If it is nil,
	// the exercise is graded on speed.
	form func(source string) error
}

// An attempt is one version of an exercise's function, ready for any input.
type attempt func(dst []float64, in *input)

type versions struct{ yours, starter, solution attempt }

// bind makes the three versions of an exercise's function into attempts. The
// function call picks their arguments from an input.
func bind[F any](call func(f F, dst []float64, in *input), yours, starter, solution F) versions {
	bound := func(f F) attempt { return func(dst []float64, in *input) { call(f, dst, in) } }
	return versions{bound(yours), bound(starter), bound(solution)}
}

func (e exercise) file() string { return fmt.Sprintf("%02d_%s.go", e.number, e.name) }

// source returns the exercise's file in one of the three packages.
// A file that is not there counts as empty.
func (e exercise) source(files fs.FS) string {
	text, _ := fs.ReadFile(files, e.file())
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func (e exercise) isUntouched() bool {
	return e.source(yours.Files) == strings.Replace(e.source(starters.Files), "package starters", "package yours", 1)
}
