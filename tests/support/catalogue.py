from babel.messages.extract import extract_from_dir

from tests.support.files import ROOT

SOURCES = [("**.py", "python"), ("**/templates/*.html", "jinja2.ext:babel_extract")]
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def messages():
    """Each message in the source: its text, or its singular and plural."""
    found = (
        message
        for folder in ("shared", "tools")
        for _, _, message, _, _ in extract_from_dir(
            ROOT / folder, SOURCES, {"**.html": {"silent": "false"}}, KEYWORDS
        )
    )
    return list(dict.fromkeys(found))
