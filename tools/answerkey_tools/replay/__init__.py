"""Replays a trace of request times against rate limits. It is not part of the layer."""
