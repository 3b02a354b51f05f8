"""Whole test sets. The command line and the batch function run them through this code."""
