"""Replays a trace of request times against rate limits.

`traces` reads the files, through `formats` and `reading`. `study` tries each limit on the trace,
through `simulate` and `advice`, and `reports` shows the result. `arrays`, `limiters` and `stamps`
are compiled.
"""
