problem_format_version: 2025-09
name: Pair Sum
uuid: 6f1d0c52-3b0e-4a57-9d0b-5a7f2c9e41b8
type: scoring
limits:
  memory: 256
