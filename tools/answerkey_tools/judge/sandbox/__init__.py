"""Keeps other people's code away from the network, the user's files and the answers.

Each system has one back end: a module with `version()` and `confining(command, access, version)`.
The second gives a function that the new process calls. It returns the command to run there.
"""
