"""Keeps other people's code away from the network, the user's files and the answers.

Each system has one back end: a module with `version()` and `confine(command, access, version)`.
The supervisor calls `confine` in the new process, and then runs the command that it returns.
"""
