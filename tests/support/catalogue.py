"""Each message in the source: its text, or its singular and plural."""

import ast
import re

from tests.support.files import ROOT

FUNCTIONS = {"_": 1, "N_": 1, "ngettext": 2}  # and how many of their arguments are messages
CALL = re.compile(r'\bN?_\(\s*"([^"]+)"|\bngettext\(\s*"([^"]+)",\s*"([^"]+)"')
NOT_WORDS = {"", "+", "answerkey", "Ctrl", "Enter", "This page needs JavaScript."}


def messages():
    folders = ("shared/answerkey", "tools", "functions")
    paths = [path for folder in folders for path in sorted((ROOT / folder).rglob("*.*"))]
    found = []
    for path in paths:
        if path.suffix == ".py":
            found += in_python(path.read_text())
        elif path.name == "index.html":
            found += in_the_document(path.read_text())
        elif path.suffix in {".js", ".html", ".tex", ".md"}:
            found += (text or tuple(forms) for text, *forms in CALL.findall(path.read_text()))
    return list(dict.fromkeys(found))


def in_python(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (count := FUNCTIONS.get(getattr(node.func, "id", ""))):
            assert not any(isinstance(given, ast.JoinedStr) for given in node.args), "an f-string"
            texts = [given.value for given in node.args[:count] if isinstance(given, ast.Constant)]
            yield from [tuple(texts)] if len(texts) > 1 else texts


def in_the_document(html):
    """`words.js` translates these where they stand."""
    texts = re.findall(
        r'>([^<]+)<|(?:aria-label|placeholder)="([^"]+)"', html.partition("<body>")[2]
    )
    return [text for pair in texts if (text := "".join(pair).strip()) not in NOT_WORDS]
