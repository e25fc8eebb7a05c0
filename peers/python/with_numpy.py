"""The gradient in NumPy, with no temporary arrays."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from serve import Array, Gradient, Problem, blas_versions, serve


def gradient(p: Problem, x: Array, r: Array) -> Array:
    if p.logistic:
        np.dot(x, -p.w, out=r)
        np.exp(r, out=r)
        r += 1.0
        np.reciprocal(r, out=r)
    else:
        np.dot(x, p.w, out=r)
    r -= p.y
    g: Array = np.dot(r, x)
    g *= p.scale
    return g


def ways(p: Problem) -> Iterator[Gradient]:
    for x in p.layouts():
        yield partial(gradient, p, x, np.empty_like(p.y))


serve(blas_versions(), ways)
