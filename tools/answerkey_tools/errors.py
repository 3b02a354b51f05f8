class CallError(Exception):
    """A command cannot run as it was called, or on this machine."""
