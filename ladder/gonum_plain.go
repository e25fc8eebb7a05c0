//go:build !amd64 || noasm || gccgo || safe

package ladder

const gonumHasAssembly = false
