"""Writes a whole problem in a judge's format.

`kattis` and `polygon` each turn `contents` into files, and `destination` saves those. `programs`
has the validator and the checker, `library` loads the solutions, and `against` adds tests.
"""
