//go:build amd64 && !noasm && !gccgo && !safe

package ladder

// gonumHasAssembly has the build constraint of gonum's float64 dot product.
const gonumHasAssembly = true
