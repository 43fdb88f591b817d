"""Truncated singular value decomposition."""

from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from wuglet.corpora.arrays import Array


def project(rows: Any, matrix: Any, dimensions: int, seed: int) -> Array:
    """Project `rows` on the matrix's leading right singular vectors."""
    from sklearn.utils.extmath import randomized_svd

    if not min(matrix.shape):
        return np.zeros((rows.shape[0], 1), np.float32)
    # Sums split over threads round differently, which would tie results to the core count.
    with threadpool_limits(1):
        rank = min(dimensions, *matrix.shape)
        _, _, axes = randomized_svd(matrix, rank, n_iter=4, random_state=seed)
        return np.asarray(rows @ axes.T, np.float32)
