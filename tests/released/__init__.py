"""These tests pin each release. They are never loosened or removed.

They use only what a release offers to its users, and they pass on the newest one. `data/COMMIT/`
holds what that commit really printed and stored, so never record it again from newer code. If a
test here fails, fix the product. New fields, flags, routes and shapes pass, and so does better
wording. The page's saved work needs a browser, so `tests/web/test_opening.py` opens it.
"""
