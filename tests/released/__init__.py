"""What users stored with a release opens whole in every later one.

`data/COMMIT/stored/` holds what that commit really stored, so never record it again from newer
code. If a test here fails, fix the product. The page's saved work needs a browser, so
`tests/web/test_opening.py` opens it.
"""

from pathlib import Path

RELEASES = ["d645cb9", "5501466", "3087f81"]


def stored_by(release):
    return Path(__file__).parent / "data" / release / "stored"
