"""Whole test sets. The command line and the batch function run them through this code.

`files` lists a folder or a zip. `pairing` finds its tests, with `naming` for the usual names and
`polygon` for a package's declared tests. `report` answers each test and sums up the outcomes.
"""
