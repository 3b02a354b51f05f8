"""What runs on a user's machine: the `answerkey` command and all behind it. Never in the layer."""
