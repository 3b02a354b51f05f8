"""Runs a whole test set.

`testset` answers it into a `folder`, on this machine (`local`) or through a stack (`remote`).
`validate` checks its inputs, and `outputs` judges a contestant's outputs against it.
"""
