"""A study as text, JSON, a page or a plot."""
