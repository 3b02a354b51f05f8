"""Answers the uploads that S3 announces through SQS, as docs/reference/batch.md promises.

`consumer` takes the messages, `events` parses them and `messages` controls their redelivery.
`reconcile` decides what to write, `answers` computes it, and `store` reads and writes S3.
"""
