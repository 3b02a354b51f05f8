"""Builds programs, and runs them in a sandbox on the tests of a `Task`."""
