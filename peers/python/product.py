"""The product of two matrices in NumPy, which hands it to its BLAS. See ../product.go."""

import os
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from serve import Gradient, answer, blas_versions, trial


class Product:
    outputs = 0

    def load(self, words: list[str]) -> tuple[float, Gradient]:
        matrices = []
        with open(os.environ["VECGRAD_PROBLEM"], "rb") as file:
            for transpose, rows, columns in (words[0:3], words[3:6]):
                matrix = np.fromfile(file, np.float64, int(rows) * int(columns)).reshape(int(rows), int(columns))
                matrices.append(matrix.T if transpose == "T" else matrix)  # A transpose is only a view.
        a, b = matrices
        self.outputs = int(words[6])
        multiply = partial(a.dot, b, np.empty((len(a), b.shape[1])))  # Of NumPy's ways, this has the least overhead.
        return trial(multiply), multiply

    def diagonal(self, c: ArrayLike) -> ArrayLike:
        return np.diagonal(c)[: self.outputs]


product = Product()
answer(blas_versions(), product.load, product.diagonal)
