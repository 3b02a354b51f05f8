"""A client of a deployed stack. It needs boto3, which is the `aws` extra."""
