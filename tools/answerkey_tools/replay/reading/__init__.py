"""Turns the `records` of any format into requests.

`file_reader` chooses a file's `fields`, and asks the `questions` that stop a wrong reading.
`collector` gathers the requests of all the files, and `line_counter` accounts for every line.
"""
