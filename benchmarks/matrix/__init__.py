"""The matrix as a pure function of the frozen catalog. Imports no Django.

A million runs are made of a few thousand parts, and each part is worked out once:

    Source     a model with its import config
    Build      a compile config with its backend
    Module     a Source and a Build
    Placement  an execution config, a device, an input and axis values
    a run      a Module and a Placement; no object stands for one

    Group      a list of placements, which many modules share
    Batch      a Module and a Group: what iterating over a Matrix yields
    a row      a source's cells, each a Build and a Group; sources of one Profile share it
    Stretch    about a thousand runs of a row, for exports to work on together
    a mask     the blocks and rules that select an entry or a run, one bit for each
    a sieve    a function that drops runs from a batch, where no choice of entries will do
    a hole     stands in a filled stage for a value that another part of the run gives

Which runs there are: `matching`, `compatibility`, `ops` and `axes` feed the `index`, which
`expansion` walks. What a run is: `modules` and `placements`, with their `ids`, `names` and
`stages`, which rest on `templates`, `holes` and `fingerprints`. Parts of a matrix: `selection`,
`narrowing`, `on_demand` and `lookup`. Questions about all of it: `rows`, `uses` and `validity`.
"""

from benchmarks.matrix.expansion import Batch, Matrix, matrix_of
from benchmarks.matrix.selection import Selection

__all__ = ["Batch", "Matrix", "Selection", "matrix_of"]
