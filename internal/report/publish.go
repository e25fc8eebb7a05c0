package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/output"
	"example.com/vecgrad/ladder"
	"example.com/vecgrad/plots"
)

const pageName = "report.html"

// Clear makes room in dir for a new run. It moves the results, the report and the
// charts of an earlier run to a folder of their own, and says where. It leaves the
// given sources, which the new run is drawn from.
func Clear(terminal io.Writer, dir string, sources ...string) error {
	kept, err := output.Archive(dir, func(name string) bool {
		isSource := func(source string) bool { return output.SameFile(source, filepath.Join(dir, name)) }
		return (name == bench.FileName || name == pageName || plots.IsChart(name)) && !slices.ContainsFunc(sources, isSource)
	})
	if kept != "" {
		fmt.Fprintf(terminal, "Moved the earlier run's files to %s\n", kept)
	}
	return err
}

// Save clears dir, and writes a run's results into it.
func Save(terminal io.Writer, dir string, text []byte) error {
	if err := Clear(terminal, dir); err != nil {
		return err
	}
	return output.Write(filepath.Join(dir, bench.FileName), text)
}

// Publish writes the runs' charts and report.html into dir, and a summary to the
// terminal.
func Publish(terminal io.Writer, dir string, svg bool, runs ...*bench.Results) error {
	for _, run := range runs {
		Summarize(terminal, run)
	}
	charts, err := plots.Draw(plots.Options{SVG: svg, Rungs: ladder.Names()}, runs...)
	if err != nil {
		return err
	}
	if err := plots.Save(dir, charts); err != nil {
		return err
	}
	page, err := HTML(runs, charts)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, pageName)
	if err := output.Write(path, page); err != nil {
		return err
	}
	fmt.Fprintf(terminal, "\nWrote %s and the report: %s\n", format.Plural(len(charts), "chart"), path)
	return nil
}
