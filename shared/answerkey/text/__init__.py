"""Bytes to integers and back, with positions for errors."""
