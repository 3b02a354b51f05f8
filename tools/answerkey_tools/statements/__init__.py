"""Whole statements, with their limits, subtasks, samples and credit."""
