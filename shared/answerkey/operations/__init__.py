"""What can be asked of a problem. Each operation is written once, over the problem record."""
