"""From a download to files, from files to students, and from a student's files to programs."""
