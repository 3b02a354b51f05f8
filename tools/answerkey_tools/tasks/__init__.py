"""What can be graded. Each kind gives one `Task`, and only a built-in one can be stressed."""
