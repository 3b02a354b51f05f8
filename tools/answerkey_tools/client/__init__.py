"""A client of a deployed stack. It needs boto3, which is the `aws` extra.

`stack` connects, `solve` and `uploads` send inputs to the API and to S3, and `links` manages links.
"""
