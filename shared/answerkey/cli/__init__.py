"""The command line: arguments, files and progress."""
