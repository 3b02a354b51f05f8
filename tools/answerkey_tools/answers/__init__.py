"""Answers a whole test set into a folder, on this machine or through a stack."""
