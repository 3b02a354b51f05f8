"""Turns bytes into integers and back, and says where and why an input cannot be read.

`reader.read` is the way in, and `format` describes what it expects. Clean text goes through
`unpack` (gzip), `tokens` and `digits` (numbers), and `cases` (rows). Other text is first cleaned by
`normalize`, with `decode`, `pastes` and `titles`. `input_errors` and `number_errors` word refusals.
"""
