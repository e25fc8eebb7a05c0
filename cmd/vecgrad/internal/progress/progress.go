// Package progress shows that a long job is alive: as a bar on a terminal, and as
// one growing line anywhere else.
package progress

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/vecgrad/internal/format"
)

// A Meter writes to standard error. It draws only when it is told something, so
// it never runs during a measurement.
type Meter struct {
	job  string
	bar  *progressbar.ProgressBar // This is nil unless on a terminal.
	next time.Time

	begun  bool // This says whether the growing line has begun.
	tenths int  // This is how much of the job that line shows.
}

// New returns a Meter that stays silent for a job shorter than quiet.
func New(job string, quiet time.Duration) *Meter {
	m := &Meter{job: job, next: time.Now().Add(quiet)}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		m.bar = progressbar.NewOptions(100, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(30),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd())
	}
	return m
}

// Due reports whether Show would write anything now.
func (m *Meter) Due() bool { return !time.Now().Before(m.next) }

// Show tells what fraction of the job is done and, on a terminal, what it is doing.
func (m *Meter) Show(done float64, doing string) {
	if !m.Due() {
		return
	}
	m.next = time.Now().Add(time.Second / 10)
	done = min(done, 0.99)
	if m.bar != nil {
		m.bar.Describe(format.Clip(doing, 40))
		_ = m.bar.Set(int(100 * done)) // A failure here must not stop the job.
		return
	}
	if !m.begun {
		m.begun = true
		fmt.Fprint(os.Stderr, m.job+":")
	}
	if tenths := int(10 * done); tenths > m.tenths {
		m.tenths = tenths
		fmt.Fprintf(os.Stderr, " %d%%", 10*tenths)
	}
}

// Clear removes the bar, or ends the line.
func (m *Meter) Clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	} else if m.begun {
		fmt.Fprintln(os.Stderr)
	}
}
