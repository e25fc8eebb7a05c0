// Package report puts results into words: a summary for the terminal, and one page
// for the browser with every chart. What is particular to a job reaches it as a
// [bench.Suite].
//
// [Run] does it all, from a race to a folder of files.
package report

import (
	"context"
	"io"

	"example.com/vecgrad/bench"
)

// Options says where a report goes, and how it looks. The zero value suits any race.
type Options struct {
	// Dir is the folder to write to. By default it is a new one under results/.
	// The files of an earlier run in it are moved to a folder of their own.
	Dir string

	// Terminal gets the summary. By default it is standard output.
	Terminal io.Writer

	SVG    bool // SVG asks for charts in SVG in place of PNG.
	Tables bool // Tables adds every table to the summary.

	// A job is described by the first of the Suites that fits it.
	Suites []bench.Suite

	// Baseline, if set, is the contender that speed-ups are measured from in every
	// job that has it.
	Baseline string
}

// Run runs a race, and writes its summary, results.txt, charts and report.html. If
// the race fails or ctx ends, it writes what was measured until then.
func Run(ctx context.Context, race bench.Race, options Options) error {
	folder, err := Open(options)
	if err != nil {
		return err
	}
	return folder.Finish(race.Run(ctx))
}
