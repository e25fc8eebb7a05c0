package peers

import (
	"bufio"
	"cmp"
	"context"
	"embed"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/bench"
	"example.com/vecgrad/softmax"
)

//go:embed python/*.py octave/*.m
var programs embed.FS

// replyTimeout is how long a peer may be silent over a small command. Starting,
// and work on large data, get multiples of it.
var replyTimeout = 15 * time.Second

// A Team is the peers that are installed, running and waiting for problems.
type Team struct {
	Versions bench.Config // Versions has an entry for each family of peers that is there.
	Missing  []string     // Missing has a line for each absent family, with the cause and the remedy.

	dir     string
	members []*member
}

// Start starts every peer that it can, using the given Python. The peers are
// killed when ctx ends. Call Stop in any case.
func Start(ctx context.Context, python string) (*Team, error) {
	return start(ctx, python, pythonPeers(python), octavePeers())
}

func start(ctx context.Context, python string, inPython, others []peer) (*Team, error) {
	dir, err := os.MkdirTemp("", "vecgrad-peers-")
	if err != nil {
		return nil, err
	}
	t := &Team{dir: dir, Versions: bench.Config{}}
	if err := os.CopyFS(dir, programs); err != nil {
		t.Stop()
		return nil, err
	}

	peers := others
	if err := checkPython(ctx, python, dir); err != nil {
		t.Missing = append(t.Missing, fmt.Sprintf("No Python peers (%v). To install them: %s.", err, installPython))
	} else {
		peers = slices.Concat(inPython, others)
	}
	t.startAll(ctx, peers)
	if ctx.Err() != nil {
		t.Stop()
		return nil, ctx.Err()
	}
	return t, nil
}

// checkPython fails for a Python that could not even read the peers' programs.
func checkPython(ctx context.Context, python, dir string) error {
	const oldestMinor = 10
	p, err := startProcess(ctx, []string{python, "-c", "import sys; print('%d %d' % sys.version_info[:2])"}, dir, 1)
	if err != nil {
		return err
	}
	defer p.stop()
	version, err := p.ask(replyTimeout, 2, "version")
	if err == nil && slices.Compare(version, []float64{3, oldestMinor}) < 0 {
		return fmt.Errorf("Python %v.%v is too old: they need 3.%d or later", version[0], version[1], oldestMinor)
	}
	return err
}

func (t *Team) startAll(ctx context.Context, peers []peer) {
	members := make([]*member, len(peers))
	errs := make([]error, len(peers))
	var starting sync.WaitGroup
	for i, p := range peers {
		starting.Go(func() { members[i], errs[i] = startMember(ctx, p, t.dir) })
	}
	starting.Wait()

	reported := map[string]bool{}
	for i, p := range peers {
		switch {
		case errs[i] == nil:
			t.members = append(t.members, members[i])
			t.Versions[p.family] = members[i].versions
		case !reported[p.family]:
			reported[p.family] = true
			line := fmt.Sprintf("No %s peer (%v). To install it: %s.", p.family, errs[i], p.install)
			t.Missing = append(t.Missing, line)
		}
	}
}

// Stop ends the peers and removes their files. It may be called more than once.
func (t *Team) Stop() {
	var stopping sync.WaitGroup
	for _, m := range t.members {
		stopping.Go(m.stop)
	}
	stopping.Wait()
	_ = os.RemoveAll(t.dir) // The system clears what is left in its temporary folder.
}

// Contenders returns the peers that suit a problem, each computing its gradient at
// w. With fewerBytes, those of [OnFewerBytes] are among them. Those that an earlier
// call returned must no longer be used.
func (t *Team) Contenders(p *vecgrad.Problem, w []float64, fewerBytes bool) ([]bench.Contender, error) {
	return t.contenders(p.Model().String(), p.X(), p.Y(), w, fewerBytes)
}

// SoftmaxContenders is [Team.Contenders] for the second ladder, which the interpreters' loops do not race.
func (t *Team) SoftmaxContenders(p *softmax.Problem, w []float64) ([]bench.Contender, error) {
	labels := make([]float64, len(p.Labels()))
	for i, label := range p.Labels() {
		labels[i] = float64(label)
	}
	return t.contenders("softmax", p.X(), labels, w, false)
}

func (t *Team) contenders(model string, x *mat.Dense, y, w []float64, fewerBytes bool) ([]bench.Contender, error) {
	n, columns := x.Dims()
	scores := len(w) / columns
	arguments := fmt.Sprint(model, " ", n, columns, scores)
	gradient := job{arguments: arguments, values: n * columns * scores, outputs: len(w)}
	var contenders []bench.Contender
	for _, m := range t.members {
		switch {
		case m.interpreted && (scores > 1 || n*columns > maxInterpreted):
		case slices.Contains(OnFewerBytes(), m.name) && !fewerBytes:
		default:
			contenders = append(contenders, m.contender(gradient))
		}
	}
	if len(contenders) == 0 {
		return nil, nil
	}
	var rows [][]float64
	for i := range n {
		rows = append(rows, x.RawRowView(i))
	}
	return contenders, writeFloats(filepath.Join(t.dir, problemFile), append(rows, y, w)...)
}

func writeFloats(path string, arrays ...[]float64) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<20)
	for _, array := range arrays {
		for _, value := range array {
			_, _ = buffered.Write(binary.NativeEndian.AppendUint64(buffered.AvailableBuffer(), math.Float64bits(value)))
		}
	}
	return cmp.Or(buffered.Flush(), file.Close()) // Flush also returns the error of any Write.
}
