package peers

import (
	"context"
	"fmt"
	"path/filepath"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"

	"example.com/vecgrad/bench"
)

// StartBLAS starts a team of one, which multiplies matrices with the BLAS behind
// NumPy. That is OpenBLAS unless its Versions say otherwise.
func StartBLAS(ctx context.Context, python string) (*Team, error) {
	p := peer{name: "numpy", family: "numpy", command: []string{python, "python/product.py"}, install: installPython}
	return start(ctx, python, []peer{p}, nil)
}

// ProductContenders returns the peers of [StartBLAS], each multiplying a by b after
// any transposing. The rows of a matrix must have no gaps. The output is the first
// few entries on the diagonal of the product, as many as are asked for.
func (t *Team) ProductContenders(tA, tB blas.Transpose, a, b blas64.General, outputs int) ([]bench.Contender, error) {
	product := job{
		arguments: fmt.Sprintf("%c %d %d %c %d %d %d", tA, a.Rows, a.Cols, tB, b.Rows, b.Cols, outputs),
		values:    len(a.Data) + len(b.Data),
		outputs:   outputs,
	}
	var contenders []bench.Contender
	for _, m := range t.members {
		contenders = append(contenders, m.contender(product))
	}
	return contenders, writeFloats(filepath.Join(t.dir, problemFile), a.Data, b.Data)
}
