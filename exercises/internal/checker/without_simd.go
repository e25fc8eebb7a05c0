//go:build !(goexperiment.simd && go1.27)

package main

const hasSIMD = false

var vectorVersions map[string]versions
