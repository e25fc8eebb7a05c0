package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/output"
	"example.com/vecgrad/internal/report"
)

type plotCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"Results, or folders that hold a results.txt. Several are compared. With none, standard input is read."`
	outputFlags
}

func (plotCommand) Help() string {
	return `Examples:

	go test -bench=. | vecgrad plot --out charts
	vecgrad plot before/results.txt after/results.txt`
}

func (c plotCommand) Run() error {
	if c.Out != "" { // A folder that cannot be written should not cost a long benchmark.
		if _, err := output.Folder(c.Out); err != nil {
			return err
		}
	}
	if len(c.Files) == 0 || slices.Equal(c.Files, []string{"-"}) {
		return c.plotPipe()
	}
	runs, err := bench.ReadFiles(c.Files...)
	if err != nil {
		return err
	}
	dir, err := output.Folder(c.Out)
	if err != nil {
		return err
	}
	var sources []string
	for _, path := range c.Files {
		sources = append(sources, bench.FilePath(path))
	}
	if err := report.Clear(os.Stdout, dir, sources...); err != nil {
		return err
	}
	return c.publish(dir, runs)
}

// plotPipe saves what comes through the pipe whatever it is, since it exists
// nowhere else.
func (c plotCommand) plotPipe() error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New("name a results file, or pipe benchmarks in: go test -bench=. | vecgrad plot")
	}
	ctx := untilSignal()
	text := readUntilSignal(ctx, io.LimitReader(os.Stdin, bench.MaxBytes+1))
	runs, readErr := bench.Read(bytes.NewReader(text), "standard input")
	if len(text) == 0 {
		return cmp.Or(context.Cause(ctx), readErr)
	}
	dir, err := output.Folder(c.Out)
	if err != nil {
		return err
	}
	if readErr != nil {
		path, err := output.WriteNew(dir, "refused-*.txt", text)
		return errors.Join(readErr, cmp.Or(err, fmt.Errorf("the input is saved in %s", path)), context.Cause(ctx))
	}
	if err := report.Save(os.Stdout, dir, text); err != nil {
		return err
	}
	return errors.Join(c.publish(dir, runs), context.Cause(ctx))
}

// readUntilSignal returns all of r, or as much as had come when ctx ended.
func readUntilSignal(ctx context.Context, r io.Reader) []byte {
	const grace = 200 * time.Millisecond // The writer has had the signal too, and may have more to say.
	reader, writer := io.Pipe()
	go func() {
		_, err := io.Copy(writer, r)
		writer.CloseWithError(err)
	}()
	context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { writer.CloseWithError(ctx.Err()) }) })
	text, _ := io.ReadAll(reader) // What came before an error is still worth keeping.
	return text
}

// publish draws the runs, and then fails if go test did.
func (c plotCommand) publish(dir string, runs []*bench.Results) error {
	errs := []error{report.Publish(os.Stdout, dir, c.SVG, runs...)}
	for _, run := range runs {
		if len(run.Failures) > 0 {
			errs = append(errs, fmt.Errorf("go test failed in %s:\n%s", format.Line(run.Name), strings.Join(run.Failures, "\n")))
		}
	}
	return errors.Join(errs...)
}
