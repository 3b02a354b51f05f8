"""The ways in that AWS provides: HTTP, direct invoke and S3. They only translate."""
