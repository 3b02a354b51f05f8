"""Development tools: the local stack, and what runs on it."""
