"""Translates between AWS and the operations. No module here names a problem.

`handler` sends an event to `http` or `invoke`, which share the table of operations in `calls`.
`capacity` and `links` refuse what is too large, `errors` maps errors to statuses, `keys` names the
bucket's objects, and `telemetry` writes the logs and metrics.
"""
