"""Turns hand-ins into marks, and marks into each learning system's files.

- `students` joins the hand-ins into students. Layouts of downloads are in `hand_ins.layouts`.
- `marks` marks the class, with the evaluations that `cached_judge` runs or loads.
- `worksheet` fills in a system's export, which `moodle` or `canvas` parses into an `Export`.
- `reports` renders the files that `folder` saves, and `summary` prints to the terminal.
"""
