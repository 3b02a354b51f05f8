"""Development tools: the incremental build, the local stack and its demo, and mutation tests."""
