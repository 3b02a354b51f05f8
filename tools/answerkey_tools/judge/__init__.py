"""Runs and judges other people's solutions."""
