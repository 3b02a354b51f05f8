"""Finds the requests in a log, a table or JSON. docs/traces.md gives the rules."""
