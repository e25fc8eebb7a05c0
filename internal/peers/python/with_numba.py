"""The gradient as fused loops that Numba compiles, on one thread or on all.

X is cut into blocks that stay in the cache for both products. A block is stored by rows or by columns.
"""

import sys
from collections.abc import Iterator
from functools import partial

import numba
import numpy as np

from serve import FEWER_BYTES, Array, Gradient, Problem, Softmax, Ways, serve

THREADS = numba.get_num_threads()
compiled = partial(numba.njit, fastmath=True, error_model="numpy")


@compiled(forceinline=True)
def add_dots(a: Array, v: Array, out: Array) -> None:
    """Add a @ v to out. Four rows at a time share each load of v."""
    whole = len(a) // 4 * 4
    for i in range(0, whole, 4):
        s0 = s1 = s2 = s3 = 0.0
        for j in range(a.shape[1]):
            s0 += a[i, j] * v[j]
            s1 += a[i + 1, j] * v[j]
            s2 += a[i + 2, j] * v[j]
            s3 += a[i + 3, j] * v[j]
        out[i] += s0
        out[i + 1] += s1
        out[i + 2] += s2
        out[i + 3] += s3
    for i in range(whole, len(a)):
        s0 = 0.0
        for j in range(a.shape[1]):
            s0 += a[i, j] * v[j]
        out[i] += s0


@compiled(forceinline=True)
def add_scaled_rows(a: Array, v: Array, out: Array) -> None:
    """Add v @ a to out. Four rows at a time share each load and store of out."""
    whole = len(a) // 4 * 4
    for i in range(0, whole, 4):
        v0, v1, v2, v3 = v[i], v[i + 1], v[i + 2], v[i + 3]
        for j in range(a.shape[1]):
            out[j] += v0 * a[i, j] + v1 * a[i + 1, j] + v2 * a[i + 2, j] + v3 * a[i + 3, j]
    for i in range(whole, len(a)):
        v0 = v[i]
        for j in range(a.shape[1]):
            out[j] += v0 * a[i, j]


@compiled(forceinline=True)
def exp_as_fraction(z: float) -> tuple[float, float]:
    """Return the numerator and the denominator of exp(z). Unlike np.exp, this is vectorized in a loop.

    The method is that of internal/kernel/_asm/exponential.go.
    """
    z = min(max(z, -700.0), 700.0)
    k = np.rint(z * np.log2(np.e))
    r = z - k * np.log(2.0)
    s = r * r
    even = 1 + s * (5 / 44 + s * (1 / 792 + s * (1 / 665280)))
    odd = r * (1 / 2 + s * (1 / 66 + s * (1 / 15840)))
    two_to_k = np.int64(np.float64(k + (2.0**52 + 1023)).view(np.int64) << 52).view(np.float64)
    return two_to_k * (even + odd), even - odd


@compiled(forceinline=True)
def sigmoid(z: Array) -> None:
    for i in range(len(z)):
        numerator, denominator = exp_as_fraction(-z[i])
        z[i] = denominator / (denominator + numerator)


@compiled(forceinline=True)
def softmax(z: Array, scratch: Array) -> None:
    """Replace each column of z with its softmax."""
    classes, samples = z.shape
    largest, total = scratch[0], scratch[1]
    for i in range(samples):
        largest[i], total[i] = z[0, i], 0.0
    for c in range(1, classes):
        for i in range(samples):
            largest[i] = max(largest[i], z[c, i])
    for c in range(classes):
        for i in range(samples):
            numerator, denominator = exp_as_fraction(z[c, i] - largest[i])
            z[c, i] = numerator / denominator
            total[i] += z[c, i]
    for i in range(samples):
        total[i] = 1 / total[i]
    for c in range(classes):
        for i in range(samples):
            z[c, i] *= total[i]


@compiled()
def add_blocks(by_columns: bool, logistic: bool, x: Array, y: Array, w: Array, g: Array) -> None:
    """Add the blocks' X'(h - y) to g. Both w and g have a row for each class, or only one row."""
    classes, samples = len(w), y.shape[1]
    z, scratch = np.empty((classes, samples)), np.empty((2, samples))
    for b in range(len(x)):
        for c in range(classes):
            for i in range(samples):
                z[c, i] = 0.0
            if by_columns:
                add_scaled_rows(x[b], w[c], z[c])
            else:
                add_dots(x[b], w[c], z[c])
        if classes > 1:
            softmax(z, scratch)
            for i in range(samples):
                z[np.uintp(y[b, i]), i] -= 1
        else:
            if logistic:
                sigmoid(z[0])
            for i in range(samples):
                z[0, i] -= y[b, i]
        for c in range(classes):
            if by_columns:
                add_dots(x[b], z[c], g[c])
            else:
                add_scaled_rows(x[b], z[c], g[c])


@compiled(parallel=THREADS > 1)
def share(by_columns: bool, logistic: bool, x: Array, y: Array, w: Array, sums: Array) -> None:
    for t in numba.prange(THREADS):
        first, end = len(x) * np.int64(t) // THREADS, len(x) * (np.int64(t) + 1) // THREADS
        add_blocks(by_columns, logistic, x[first:end], y[first:end], w, sums[t])


@compiled()
def gradient(by_columns: bool, logistic: bool, scale: float, x: Array, y: Array, w: Array) -> Array:
    classes, columns = w.shape
    sums = np.zeros((THREADS, classes, columns + 16))  # with room, so that threads share no cache line
    share(by_columns, logistic, x, y, w, sums)
    g = np.zeros(w.shape)
    for t in range(THREADS):
        for c in range(classes):
            for j in range(columns):
                g[c, j] += scale * sums[t, c, j]
    return g


def in_blocks(a: Array, rows: int) -> Array:
    """Cut a into blocks of so many rows. Rows of zeros fill the last block, and add nothing to the gradient."""
    blocks = np.zeros((-(-len(a) // rows), rows, *a.shape[1:]), a.dtype)
    blocks.reshape(-1, *a.shape[1:])[: len(a)] = a
    return blocks


def blocked_ways(logistic: bool, scale: float, x: Array, y: Array, w: Array) -> Iterator[Gradient]:
    n, columns = x.shape
    rows_in_l1 = max(2048 // columns // 4 * 4, 4)
    for by_columns, most_rows in ((False, rows_in_l1), (True, 128), (True, 512)):
        rows = min(most_rows, -(-n // THREADS))
        blocks = np.ascontiguousarray(in_blocks(x, rows).swapaxes(1, 2)) if by_columns else in_blocks(x, rows)
        yield partial(gradient, by_columns, logistic, scale, blocks, in_blocks(y, rows), np.atleast_2d(w))


def ways(p: Problem) -> Iterator[Gradient]:
    return blocked_ways(p.logistic, p.scale, p.x, p.y, p.w)


def small_ways(p: Problem) -> Iterator[Gradient]:
    """The same loops, with X as the smallest integers that hold it, which they widen as they go."""
    head = p.x[:1000]
    scale = next((10**d for d in range(10) if (np.rint(head * 10**d) / 10**d == head).all()), None)
    if scale is None:
        sys.exit("no one type of integer holds all the features")
    whole = p.x * scale
    np.rint(whole, out=whole)
    types = (np.uint8, np.int8, np.uint16, np.int16, np.int32, np.int64)
    least, greatest = whole.min(), whole.max()
    small = next(t for t in types if np.iinfo(t).min <= least and greatest <= np.iinfo(t).max)
    return blocked_ways(p.logistic, p.scale / scale, whole.astype(small), p.y, p.w / scale)


def softmax_ways(p: Softmax) -> Iterator[Gradient]:
    return blocked_ways(False, 1 / len(p.x), p.x, p.labels.astype(np.float64), p.w)


chosen: Ways = small_ways if FEWER_BYTES else ways
next(chosen(Problem(np.ones((2, 2)), True, np.ones(2), np.ones(2))))()  # compiles, before any race begins
serve(f"Numba {numba.__version__}", chosen, softmax_ways)
