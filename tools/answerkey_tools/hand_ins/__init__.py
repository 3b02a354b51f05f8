"""Finds the programs in a class's download, and whose they are.

- `unpacking` lists a download's files, and `kinds` says what each file is.
- `layouts` groups the files into hand-ins. Start there to add another learning system's zip.
- `systems` detects the system that wrote a download, and `ambiguities` refuses an unclear download.
- `projects` assembles the programs in one hand-in.
- `downloads` is the entry point for `gradebook`, and `submissions` for the other commands.
"""
