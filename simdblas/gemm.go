package simdblas

import "gonum.org/v1/gonum/blas"

// Dgemm computes C = alpha·A·B + beta·C, with either of A and B transposed, as
// gonum's does. A is m×k, B is k×n and C is m×n, after any transposing.
func (impl Implementation) Dgemm(tA, tB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int,
	b []float64, ldb int, beta float64, c []float64, ldc int,
) {
	p := product{m: m, n: n, k: k, alpha: alpha, beta: beta, triangle: blas.All}
	var okA, okB, okC bool
	p.a, okA = view(tA, m, k, a, lda)
	p.b, okB = view(tB, k, n, b, ldb)
	p.c, okC = view(blas.NoTrans, m, n, c, ldc)
	if !okA || !okB || !okC || !p.suitsTiles() {
		// gonum panics if an argument is wrong, and deals with the empty cases.
		impl.Implementation.Dgemm(tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
		return
	}
	impl.multiply(&p)
}

// Dsyrk computes one triangle of C = alpha·A·Aᵀ + beta·C, or the same with Aᵀ·A, as
// gonum's does. C is n×n, and A is n×k after any transposing.
func (impl Implementation) Dsyrk(ul blas.Uplo, tA blas.Transpose, n, k int, alpha float64, a []float64, lda int,
	beta float64, c []float64, ldc int,
) {
	p := product{m: n, n: n, k: k, alpha: alpha, beta: beta, triangle: ul}
	var okA, okC bool
	p.a, okA = view(tA, n, k, a, lda)
	p.b = p.a.transposed()
	p.c, okC = view(blas.NoTrans, n, n, c, ldc)
	isTriangle := ul == blas.Upper || ul == blas.Lower
	// With few rows, gonum's dot products are quicker than copying A for the tiles.
	const minRows = 16
	if !okA || !okC || !isTriangle || !p.suitsTiles() || tA == blas.NoTrans && n < minRows {
		impl.Implementation.Dsyrk(ul, tA, n, k, alpha, a, lda, beta, c, ldc)
		return
	}
	impl.multiply(&p)
}

func (p *product) suitsTiles() bool {
	return tiles != nil && p.m > 0 && p.n > 0 && p.k > 0 && p.alpha != 0
}

// multiply chooses how to compute a product. The choice depends on its shape
// alone, so the bits of the result do too.
func (impl Implementation) multiply(p *product) {
	const (
		maxTinyWork = 128 // This many multiply-adds are done before a tile is set up.
		fewRows     = 48
	)
	isWhole := p.triangle == blas.All
	switch {
	case p.work() <= maxTinyWork:
		p.byLoops()
	case isWhole && p.isFewVectors():
		impl.byVectors(p)
	case isWhole && p.transposed().isFewVectors():
		impl.byVectors(p.transposed())
	case isWhole && p.b.colStride != 1 && p.m < min(p.n, fewRows) && p.m < p.k:
		// Packing B would transpose it, which is slow, and few rows would use the
		// copy. In Cᵀ = BᵀAᵀ it is A that is packed.
		p.transposed().byTiles(impl.MaxCores)
	default:
		p.byTiles(impl.MaxCores)
	}
}

// byLoops computes a tiny product, by its definition.
func (p *product) byLoops() {
	for i := range p.m {
		columns := p.wanted(i, span{0, p.n})
		row := p.a.from(i, 0).data
		for j := columns.first; j < columns.end; j++ {
			column := p.b.from(0, j).data
			sum := 0.0
			for l := range p.k {
				sum += row[l*p.a.colStride] * column[l*p.b.rowStride]
			}
			entry := &p.c.from(i, j).data[0]
			if p.beta == 0 {
				*entry = p.alpha * sum
			} else {
				*entry = p.alpha*sum + p.beta**entry
			}
		}
	}
}

// isFewVectors reports whether B has too few columns to fill a tile, and whether
// they lie as Dgemv's tiles need them.
func (p *product) isFewVectors() bool {
	const maxVectors = 3
	if p.n > min(maxVectors, p.m) {
		return false
	}
	return p.a.colStride == 1 && p.b.rowStride == 1 || p.a.rowStride == 1 && p.c.rowStride == 1
}

// byVectors multiplies A by each column of B.
func (impl Implementation) byVectors(p *product) {
	for j := range p.n {
		x, y := p.b.from(0, j), p.c.from(0, j)
		if p.a.colStride == 1 && p.a.rowStride >= p.k {
			impl.Dgemv(blas.NoTrans, p.m, p.k, p.alpha, p.a.data, p.a.rowStride, x.data, x.rowStride, p.beta, y.data, y.rowStride)
		} else {
			impl.Dgemv(blas.Trans, p.k, p.m, p.alpha, p.a.data, p.a.colStride, x.data, x.rowStride, p.beta, y.data, y.rowStride)
		}
	}
}
