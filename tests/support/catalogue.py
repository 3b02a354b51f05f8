"""Finds each message in the source: its text, or its singular and plural."""

import ast
import re

from tests.support.files import ROOT

MESSAGE_COUNTS = {"_": 1, "N_": 1, "ngettext": 2}  # how many leading arguments are messages
CALL = re.compile(r'\bN?_\(\s*"([^"]+)"|\bngettext\(\s*"([^"]+)",\s*"([^"]+)"')
UNTRANSLATED = {"", "+", "answerkey", "Ctrl", "Enter", "This page needs JavaScript."}


def messages():
    folders = ("shared/answerkey", "tools", "functions")
    paths = [path for folder in folders for path in sorted((ROOT / folder).rglob("*.*"))]
    found = []
    for path in paths:
        if path.suffix == ".py":
            found += find_in_python(path.read_text())
        elif path.name == "index.html":
            found += find_in_index_html(path.read_text())
        elif path.suffix in {".js", ".html", ".tex", ".md"}:
            found += (text or tuple(forms) for text, *forms in CALL.findall(path.read_text()))
    return list(dict.fromkeys(found))


def find_in_python(source):
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Call):
            continue
        if count := MESSAGE_COUNTS.get(getattr(node.func, "id", "")):
            assert not any(isinstance(arg, ast.JoinedStr) for arg in node.args), "an f-string"
            texts = [arg.value for arg in node.args[:count] if isinstance(arg, ast.Constant)]
            yield from [tuple(texts)] if len(texts) > 1 else texts


def find_in_index_html(html):
    """Finds the texts and labels that `i18n.js` translates in place."""
    texts = re.findall(
        r'>([^<]+)<|(?:aria-label|placeholder)="([^"]+)"', html.partition("<body>")[2]
    )
    return [text for pair in texts if (text := "".join(pair).strip()) not in UNTRANSLATED]
