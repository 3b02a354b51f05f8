"""S3 uploads, by way of SQS. docs/batch.md states the promise that this package keeps."""
