"""The matrix as a pure function of the frozen catalog. Imports no Django.

A run is a pair: a module (`modules`) and a placement (`placements`). Each half is filled and
digested once, and `expansion` yields every module with the placements that it runs in.
"""

from benchmarks.matrix.expansion import Batch, Matrix, matrix_of
from benchmarks.matrix.selection import Selection

__all__ = ["Batch", "Matrix", "Selection", "matrix_of"]
