"""Propagation and probing on flat arrays: the only tuned code, and the only compiled code.

These are ordinary Python modules. Where a .pxd file stands beside one, it gives the C types with
which Cython compiles it. Compiled code does not check its indexes, so every method that Python can
call must check its arguments.
"""
