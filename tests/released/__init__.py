"""These tests pin the release, commit d645cb9. They are never loosened or removed.

They use only what that commit offers to its users, and they pass on it. The results in `data/`
are what it really printed and stored, so never record them again from newer code. If a test here
fails, fix the product. New fields, flags, routes and shapes pass, and so does better wording.
"""
