"""Measurements. No test depends on a time; the figures in the docs come from here."""
