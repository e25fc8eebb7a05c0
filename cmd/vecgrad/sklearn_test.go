package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/vecgrad"
)

// BenchmarkAgainstScikitLearn times vecgrad train against pandas with each of scikit-learn's
// solvers that suits, from the file to the weights.
// Run it with -benchtime 1x. It needs VECGRAD_PYTHON,
// and for Fashion-MNIST the folder of its files in VECGRAD_FASHION.
func BenchmarkAgainstScikitLearn(b *testing.B) {
	python, fashion := os.Getenv("VECGRAD_PYTHON"), os.Getenv("VECGRAD_FASHION")
	if python == "" {
		b.Skip("VECGRAD_PYTHON is not set")
	}
	all := []string{"lbfgs", "newton-cholesky", "newton-cg"}
	b.Run("tall", func(b *testing.B) { raceFits(b, python, all, "0", writeSamples(b, 1_000_000, 16, 0)) })
	b.Run("correlated", func(b *testing.B) { raceFits(b, python, all, "0", writeSamples(b, 20_000, 500, 0.95)) })
	if fashion == "" {
		return
	}
	images := filepath.Join(fashion, "train-images-idx3-ubyte.gz")
	labels := filepath.Join(fashion, "train-labels-idx1-ubyte.gz")
	b.Run("shirts", func(b *testing.B) { raceFits(b, python, all, "0.01", images, labels, "0", "6") })
	// The Hessian of ten classes has 7,850 rows, which rules out newton-cholesky.
	b.Run("fashion", func(b *testing.B) { raceFits(b, python, []string{"lbfgs", "newton-cg"}, "0.01", images, labels) })
}

// writeSamples writes a CSV file in which each feature has the given correlation with the one before it.
func writeSamples(b *testing.B, n, m int, correlation float64) string {
	path := filepath.Join(b.TempDir(), "samples.csv")
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	random, text := rand.New(rand.NewPCG(1, 0)), bufio.NewWriter(file)
	for range n {
		x, z := random.NormFloat64(), 0.0
		for j := range m {
			x = correlation*x + math.Sqrt(1-correlation*correlation)*random.NormFloat64()
			z += x * 2 * math.Sin(float64(j*j)) / math.Sqrt(float64(m))
			fmt.Fprintf(text, "%.6f,", x)
		}
		fmt.Fprintln(text, math.Floor(vecgrad.Logistic.Predict(z)+random.Float64()))
	}
	if text.Flush() != nil || file.Close() != nil {
		b.Fatal("cannot write", path)
	}
	return path
}

// raceFits takes a file, perhaps its labels, and perhaps some classes.
func raceFits(b *testing.B, python string, solvers []string, l2 string, input ...string) {
	args := []string{"train", input[0], "--json", "--l2", l2}
	if len(input) > 1 {
		args = append(args, "--labels", input[1])
	}
	if len(input) > 2 {
		args = append(args, "--classes", strings.Join(input[2:], ","))
	}
	var ours struct{ Loss float64 }
	for b.Loop() {
		output, err := exec.Command("vecgrad", args...).Output()
		if err != nil || json.Unmarshal(output, &ours) != nil {
			b.Fatal(err, string(output))
		}
	}
	oursTook := b.Elapsed() / time.Duration(b.N)

	best := math.Inf(1)
	for _, solver := range solvers {
		// Each solver stops at the loosest tolerance that gives our loss to six digits.
		for tolerance := 1e-2; tolerance > 1e-9; tolerance /= 10 {
			arguments := []string{"../../internal/peers/python/fit.py", solver, fmt.Sprint(tolerance), l2}
			output, err := exec.Command(python, append(arguments, input...)...).Output()
			var seconds, loss float64
			if _, scanErr := fmt.Sscan(string(output), &seconds, &loss); err != nil || scanErr != nil {
				b.Fatal(err, string(output))
			}
			if sixthDigit := math.Pow10(int(math.Floor(math.Log10(loss))) - 5); math.Abs(loss-ours.Loss) < sixthDigit {
				b.Logf("%s at %.0e: %.2f s", solver, tolerance, seconds)
				best = min(best, seconds)
				break
			}
		}
	}
	b.ReportMetric(best, "sklearn-sec")
	b.ReportMetric(best/oursTook.Seconds(), "×sklearn")
}
