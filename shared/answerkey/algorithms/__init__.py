"""The solvers' kernels, one for each problem. Cython compiles each with the C types in its `.pxd`.

Cases lie end to end in one array: case `c` is `values[bounds[c] : bounds[c + 1]]`. Compiled
arithmetic wraps silently, so each function states what it needs of its input.
"""
