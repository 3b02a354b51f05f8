"""Reads a package from Polygon, and builds the tests and answers that it lacks."""
