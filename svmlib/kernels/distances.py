"""The Gaussian kernel on wide or sparse rows: quickly, but never at the cost of its digits.

With many coordinates, ‖x‖² − 2x·z + ‖z‖² is far quicker than ‖x − z‖², being one matrix product.
But its terms cancel, so it is trusted only where they are small.
"""

import numpy as np
from scipy.sparse import csr_array, issparse

from .arrays import EPS, Array, Entries, Rows, blocks

MANY_COORDINATES = 16  # Above this, the matrix product repays the work of centring.
LARGEST_TERMS = 64  # of the sum that cancels, times gamma: it may cost two digits of sixteen


def by_product(X: Rows, Z: Rows, gamma: float) -> Entries | None:
    """Any block of the kernel's values, from points centred once. None if that route is unfit."""
    if issparse(X) or min(X.shape + Z.shape) <= MANY_COORDINATES:
        return None
    centre = Z.mean(axis=0)
    V = Z - centre
    U = V if X is Z else X - centre
    u, v = (gamma * np.einsum("ij,ij->i", W, W) for W in (U, V))
    if not u.max() + v.max() < LARGEST_TERMS:
        return None
    return lambda i, j: np.exp(K := _less_squares(2 * gamma * U[i] @ V[j].T, u[i], v[j]), out=K)


def on_sparse_rows(X: Rows, Z: Rows, gamma: float) -> Array:
    """Centring would fill in the zeros. So the pairs whose terms are too large are done again."""
    X, Z = csr_array(X), csr_array(Z)
    u, v = gamma * _squares(X), gamma * _squares(Z)
    exponent = _less_squares(((2 * gamma * X) @ Z.T).toarray(), u, v)
    if not u.max(initial=0) + v.max(initial=0) < LARGEST_TERMS:
        terms = u[:, None] + v
        at_most = np.exp(np.minimum(exponent + LARGEST_TERMS * EPS * terms, 0))  # the true k
        i, j = np.nonzero(~(at_most * terms < LARGEST_TERMS))
        for pairs in blocks(len(i), X.nnz // len(u) + Z.nnz // len(v)):
            exponent[i[pairs], j[pairs]] = -gamma * _squares(X[i[pairs]] - Z[j[pairs]])
    return np.exp(exponent, out=exponent)


def _less_squares(products: Array, u: Array, v: Array) -> Array:
    products -= u[:, None]
    products -= v
    return np.minimum(products, 0, out=products)


def _squares(X: csr_array) -> Array:
    return X.power(2).sum(axis=1)
