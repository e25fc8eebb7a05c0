package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
)

// check tries an attempt on shapes that show the usual mistakes, and random ones.
func (e exercise) check(try attempt, seed uint64) error {
	random := rand.New(rand.NewPCG(seed, 1))
	shapes := []shape{{5, 3}, {4, 4}, {3, 7}, {1, 2}}
	for range 6 {
		shapes = append(shapes, shape{1 + random.IntN(70), 2 + random.IntN(20)})
	}
	for _, size := range append(shapes, e.raceShape) {
		if err := e.checkOn(try, size, random.Uint64()); err != nil {
			return fmt.Errorf("With x of %d rows and %d columns, %w.", size.n, size.m, err)
		}
	}
	return nil
}

func (e exercise) checkOn(try attempt, size shape, seed uint64) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panicked%s: %v", placeOfPanic(), cause)
		}
	}()
	in, original := newInput(size, seed), newInput(size, seed)
	_, err = e.answer(original).Run(gradFunc(func(dst, _ []float64) { try(dst, in) }), nil)
	if !in.equal(original) {
		return errors.New("it changed its input: only dst may be written")
	}
	return err
}

type gradFunc func(dst, w []float64)

func (f gradFunc) Grad(dst, w []float64) { f(dst, w) }

// placeOfPanic returns the innermost line of the reader's code that is on the stack.
func placeOfPanic() string {
	calls := make([]uintptr, 64)
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.Contains(frame.Function, "/exercises/yours.") {
			return fmt.Sprintf(" on line %d", frame.Line)
		}
	}
	return ""
}
