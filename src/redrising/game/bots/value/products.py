"""The product of an array and a matrix, which is most of a network's work."""

import sys
from math import prod

import numpy as np

from redrising.game.bots.value.card_index import Array

# In a browser NumPy has no BLAS. There `einsum` beats `@`, most of all on a matrix in column order.
_WITHOUT_BLAS = sys.platform == "emscripten"


def times(array: Array, matrix: Array) -> Array:
    """`array @ matrix` as one product, which is faster than one for each row."""
    *rows, columns = array.shape
    flat = array.reshape(prod(rows), columns)
    product: Array
    if _WITHOUT_BLAS:
        kind = np.result_type(flat, matrix)
        product = np.einsum(
            "ij,jk", flat.astype(kind, "C", copy=False), np.asfortranarray(matrix, kind)
        )
    else:
        product = flat @ matrix
    return product.reshape(*rows, matrix.shape[1])
