"""From hand-ins to students, from students to marks, and from marks to each system's files."""
