"""Joins the page's files into one document, so that one request opens the page.

A browser can import a module only from an address. So each module becomes a function that returns
its exports, and it may use just `import { a, b } from "./file.js"` and `export` on a declaration.
"""

import base64
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from urllib.parse import quote

_IMPORT = re.compile(r'^import (\{[\w\s,]+}) from "\./(\w+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
# This matches any other import or export, and text that would end a script or style element early.
_UNSUPPORTED = re.compile(
    r"^(?:import|export)\b.*|</script|</style|<!--", re.MULTILINE | re.IGNORECASE
)
_STYLE_TAG = re.compile(r'<link rel="stylesheet" href="(\w+\.css)">')
_SCRIPT_TAG = re.compile(r'<script type="module" src="(\w+\.js)"></script>')


@dataclass(frozen=True)
class Bundle:
    """The document, and the hashes that its Content-Security-Policy must allow."""

    html: str
    script_hashes: str
    style_hashes: str


def bundle(files: Mapping[str, str]) -> Bundle:
    html = re.sub(
        r'"(\w+\.svg)"',
        lambda match: f'"data:image/svg+xml,{quote(files[match[1]])}"',
        files["index.html"],
    )
    styles = {name: _validate(name, files[name]) for name in _STYLE_TAG.findall(html)}
    [entry] = _SCRIPT_TAG.findall(html)
    script = _join_modules(files, entry)
    html = _STYLE_TAG.sub(lambda tag: f"<style>{styles[tag[1]]}</style>", html)
    html = _SCRIPT_TAG.sub(lambda _: f'<script type="module">{script}</script>', html)
    return Bundle(html, _hash(script), " ".join(map(_hash, styles.values())))


def _join_modules(files: Mapping[str, str], entry: str) -> str:
    imports: dict[str, list[str]] = {}
    queue = [entry]
    for name in queue:
        if name not in imports:
            imports[name] = [module for _, module in _IMPORT.findall(files[name])]
            queue += imports[name]
    parts = ["const modules = {};"]
    for name in TopologicalSorter(imports).static_order():
        code = _IMPORT.sub(r'const \1 = modules["\2"];', files[name])
        body = _validate(name, _EXPORT.sub("", code))
        exports = ", ".join(_EXPORT.findall(code))
        parts.append(f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();')
    return "\n".join(parts)


def _validate(name: str, text: str) -> str:
    if match := _UNSUPPORTED.search(text):
        raise ValueError(f"{name} cannot go into the page with `{match[0]}`")
    return text


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
