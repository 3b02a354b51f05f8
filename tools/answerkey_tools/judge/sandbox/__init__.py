"""Keeps other people's code away from the network, the user's files and the answers.

`policy` says what a program may touch, and `backend` picks this system's back end: `landlock`
(with `seccomp`) or `seatbelt`. Each back end has `version()` and a context manager,
`confining(command, access, version)`. That yields a function which the new process calls, and
which returns the command for it to execute.
"""
