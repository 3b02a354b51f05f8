"""S3 uploads, by way of SQS. docs/reference/batch.md states the promise that this package keeps."""
