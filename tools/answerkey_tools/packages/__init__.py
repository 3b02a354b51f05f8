"""Writes a whole problem in a judge's format, and holds each problem's solutions."""
