#!/usr/bin/env bash
# Measures the docs' generated figures again, from one build, except those of the second machine in zen5.
# It takes about 100 minutes, and the machine should be quiet.
# It needs every peer, VECGRAD_PYTHON, and the files of Fashion-MNIST in the folder "fashion".
set -euxo pipefail
cd "$(dirname "$0")/../.."
out=$PWD/plots/reference
export VECGRAD_FASHION=$PWD/fashion
export GOFLAGS=-ldflags=-funcalign=64 # This keeps the inner loops of rung 1 within a cache line.

race() { go run ./cmd/vecgrad bench "$@"; }
benchmark() { go test -p 1 -run NONE -timeout 1h "$@"; }

# The ladders, alone and against the peers
race --budget 90s --out "$out"
race --model softmax --out "$out/softmax"
race --model linear,logistic,softmax --shapes 60000x784 --k 3,10 --impl partial,matrix,tuned --budget 2m --out "$out/mnist"
race --peers --budget 10m --out "$out/peers"
race --peers --model softmax --impl tuned,5,6 --budget 10m --out "$out/peers-softmax"
race --peers --model logistic --bytes 1,2,4 --impl 6,7 --budget 8m --out "$out/peers-bytes"
race --peers --impl 6,7 --data fashion/train-images-idx3-ubyte.gz --labels fashion/train-labels-idx1-ubyte.gz \
	--classes 0,6 --n 12000 --budget 70s --out "$out/peers-fashion"
race --peers --model logistic --impl 6 --shapes 60x20000,150x9000,300x4000,300x12000,400x8000,800x3000 \
	--budget 4m --out "$out/peers-wide"

# The course
go run ./docs/course/experiment library --budget 2m --out "$out/experiments/library"
for name in arrays memory reading columns lanes sharing product patterns classes; do
	go run ./docs/course/experiment "$name" --out "$out/experiments/$name"
done
go run ./exercises/fashion --solution --out docs/course/charts/fashion >"$out/network.log"
benchmark -bench . -benchtime 100ms -count 10 ./internal/kernel ./internal/pool ./docs/course >"$out/pieces.txt"

# The library
benchmark ./simdmath -bench . -save "$out/simdmath.txt"
benchmark ./simdblas -bench Square -budget 3m -save "$out/blas"
benchmark ./simdblas -bench Calls -budget 2m -save "$out/blas"
benchmark ./simdblas -bench 'Skinny|Odd|Syrk|Gemv' -budget 20s -save "$out/blas"

# Training, and the checks of the harness and of the exercises' pass marks
{
	benchmark ./cmd/vecgrad -bench 'ScikitLearn/tall|ScikitLearn/correlated|ScikitLearn/shirts' -benchtime 1x -count 3
	benchmark ./cmd/vecgrad -bench ScikitLearn/fashion -benchtime 1x
	benchmark ./simdblas -bench BesideABusyProgram -benchtime 3x
	benchmark ./bench -bench . -benchtime 100x
	benchmark ./cmd/vecgrad -bench DefaultRuns -benchtime 5x
	benchmark ./cmd/vecgrad -bench ShortRuns -benchtime 200x
	benchmark ./exercises/internal/checker -bench PassMarks -benchtime 3x
} | grep --line-buffered ^Benchmark >"$out/checks.txt"

go generate ./docs
