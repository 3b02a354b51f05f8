"""Reads a Kattis or ICPC problem package: legacy, 2023-07-draft or 2025-09.

`package` assembles the parts. `settings`, `data`, `submissions` and `includes` read the files,
`validators` checks outputs, and `scoring` or `legacy_scoring` (with `graders`) gives the points.
"""
