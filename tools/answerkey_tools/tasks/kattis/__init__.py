"""Reads a Kattis or ICPC problem package: legacy, 2023-07-draft or 2025-09."""
