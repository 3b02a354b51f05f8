"""Writes the nginx and API Gateway settings that match a token bucket."""
