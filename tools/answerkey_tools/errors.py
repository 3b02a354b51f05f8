"""The error type that only the commands raise."""


class CallError(Exception):
    """A command cannot run as it was called, or on this machine."""
