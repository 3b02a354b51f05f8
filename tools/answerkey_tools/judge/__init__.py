"""Builds programs, and runs them in a sandbox on the tests of a `Task`.

Start at `evaluate`, which picks the tests to run. `scoring` turns their results into points.
`build` and `compiling` turn a `Source` into a `Program`, as the table in `languages` says.
`pool` has one `runner` per core, and each runner has a `supervisor` process, which starts the
program in the `sandbox` and measures it. `extras/` holds the files that every build is given.
"""
