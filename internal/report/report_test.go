package report

import (
	"slices"
	"strings"
	"testing"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/ladder"
)

// heat returns a heat in which loops, matrix, parallel and the ceiling take the
// given microseconds in every round.
func heat(n, rounds int, microseconds ...float64) bench.Heat {
	h := bench.Heat{Benchmark: "Gradient", Size: bench.Size{N: n, M: 31, Group: "model=linear"}, Bytes: float64(256 * n)}
	for i, impl := range []string{"loops", "matrix", "parallel", "ceiling"} {
		h.Series = append(h.Series, bench.Series{Impl: impl, Seconds: slices.Repeat([]float64{microseconds[i] / 1e6}, rounds)})
	}
	h.Series[1].SetupSeconds, h.Series[2].SetupSeconds = 1e-6, 1000e-6
	return h
}

func findingsOf(sweep ...bench.Heat) string {
	var text strings.Builder
	for _, f := range Findings(sweep, bench.Config{"l2": "1048576", "l3": "1000000000000"}, ladder.Names()) {
		text.WriteString(f.Text + "\n")
	}
	return text.String()
}

func TestFindingsSayWhatTheRunShows(t *testing.T) {
	got := findingsOf(heat(10, 8, 1, 2, 2, 1), heat(10_000, 8, 400, 100, 20, 16))
	const want = `At 10,000 × 31, matrix is 4× as fast as loops; parallel is 5× as fast as matrix. In all, parallel is 20× as fast as loops: 20 µs against 400 µs.
At 1 of 2 sizes, matrix loses to loops; at worst, at 10 × 31, it takes 2× as long.
It outgrows L2 (1 MiB) between 10 × 31 and 10,000 × 31; ceiling goes from 2.56 GB/s to 160 GB/s; matrix goes from 1.28 GB/s to 25.6 GB/s.
At the largest size, 10,000 × 31 (2.56 MB), only reading the data runs at 160 GB/s, and parallel reaches 80% of that.
At 10,000 × 31, New takes 1 ms for parallel. Against matrix, that has paid for itself after 13 calls.
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestFindingsClaimNoMore(t *testing.T) {
	if got := findingsOf(heat(10, 8, 1, 1, 2, 1)); !strings.Contains(got, "matrix cannot be told from loops; parallel takes 2× as long") || strings.Contains(got, "paid") {
		t.Errorf("a tie and a loss gave:\n%s", got)
	}
	if got := findingsOf(heat(10, 1, 4, 2, 1, 1)); !strings.Contains(got, "roughly 2×") || strings.Contains(got, "Nowhere") {
		t.Errorf("one sample gave:\n%s", got)
	}
}

func TestPage(t *testing.T) {
	run := &bench.Results{
		Config: bench.Config{"data": `<img src=x onerror="alert(1)">.csv`, "vecgrad": "v1", "isa": "go", "gonum": "go"},
		Notes:  []string{"</p><script>"},
		Heats:  []bench.Heat{heat(10, 8, 4, 2, 1, 1)},
	}
	page, err := HTML([]*bench.Results{run}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"<img src=x": false, "<script": false, "&lt;img src=x": true,
		"g.r.MulVec(g.X(), g.w)": true, "floats.Dot(x, w)": false, // matrix ran and partial did not
		"ran as plain Go": true, "partial may tie with loops": true, "0 of the 3 usual caches": true,
	} {
		if strings.Contains(string(page), text) != want {
			t.Errorf("the page has %q: %v, want %v", text, !want, want)
		}
	}
}
