"""Shows a study as `text`, JSON, a `page` or a `plot`. `tables` has what they share."""
