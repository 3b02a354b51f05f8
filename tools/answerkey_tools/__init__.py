"""The `answerkey` command, and all else that runs on a user's machine. Never in the layer.

`main` runs one module of `commands/`. The other modules at this level serve several commands.
"""
