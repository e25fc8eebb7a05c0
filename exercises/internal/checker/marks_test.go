package checker

import (
	"context"
	"flag"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// eachAnswer calls use with a folder for each file of an archive in testdata. The folder holds that file alone.
func eachAnswer(tb testing.TB, archive string, use func(name string, f *folder, e exercise)) {
	answers, err := txtar.ParseFile(filepath.Join("testdata", archive))
	if err != nil {
		tb.Fatal(err)
	}
	m, err := newMarker(tb.Context(), 1)
	if err != nil {
		tb.Fatal(err)
	}
	defer m.Close()
	m.isQuiet = true
	for _, file := range answers.Files {
		author, name := path.Split(file.Name)
		e, err := find(name)
		if err != nil {
			tb.Fatal(err)
		}
		f := m.open(tb.TempDir())
		if err := os.WriteFile(filepath.Join(f.path, name), file.Data, 0o600); err != nil {
			tb.Fatal(err)
		}
		f.chosen = []exercise{e}
		use(e.name+"/"+strings.TrimSuffix(author, "/"), f, e)
		f.close()
	}
}

var buildWorkers = flag.Bool("workers", false, "build a worker for each mistake, which takes a minute")

func TestEachMistakeIsNamed(t *testing.T) {
	if !*buildWorkers {
		t.Skip("it needs -workers")
	}
	eachAnswer(t, "mistakes.txtar", func(name string, f *folder, e exercise) {
		t.Run(name, func(t *testing.T) {
			_, want, _ := strings.Cut(e.source(f.files), "// Want ")
			wantStatus, wantMessage, _ := strings.Cut(strings.TrimSpace(want), ": ")
			v, err := f.judge(t.Context(), e)
			if err != nil || string(v.Status) != wantStatus || !strings.Contains(v.Message, wantMessage) {
				t.Errorf("got %+v and error %v, want %s", v, err, want)
			}
			t.Log(v.Message)
		})
	})
}

// BenchmarkPassMarks marks honest answers, and answers that lack the idea, on an idle machine
// and beside a busy program. It reports how many of the tries passed, and each answer's time
// as a multiple of the pass mark. Run it with -benchtime 20x.
func BenchmarkPassMarks(b *testing.B) {
	for _, kind := range []string{"honest", "lacking"} {
		eachAnswer(b, kind+".txtar", func(name string, f *folder, e exercise) {
			b.Run(kind+"/"+name+"/idle", func(b *testing.B) { markOften(b, f, e) })
			b.Run(kind+"/"+name+"/busy", func(b *testing.B) {
				go spin(b.Context()) // The answers run in another process.
				markOften(b, f, e)
			})
		})
	}
}

func spin(ctx context.Context) {
	for ctx.Err() == nil {
		continue
	}
}

func markOften(b *testing.B, f *folder, e exercise) {
	var passes int
	var ofMark []float64
	for b.Loop() {
		f.seed++
		v, err := f.judge(b.Context(), e)
		if err != nil || v.Status == wrong {
			b.Fatal(err, v.Message)
		}
		if v.Passed {
			passes++
		}
		ofMark = append(ofMark, v.Seconds["yours"]/v.PassMark)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N), "tries")
	b.ReportMetric(float64(passes), "passed")
	b.ReportMetric(slices.Min(ofMark), "least×mark")
	b.ReportMetric(slices.Max(ofMark), "most×mark")
}
