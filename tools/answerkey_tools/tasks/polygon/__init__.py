"""Reads a package from Polygon.

`package` assembles the parts. `settings` parses `problem.xml`, `programs` reads the sources,
`building` generates the missing tests and answers, and `scoring` gives the points.
"""
