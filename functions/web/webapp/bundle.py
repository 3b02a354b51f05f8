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
# Any other import or export, and text that would end the element early.
_UNFIT = re.compile(r"^(?:import|export)\b.*|</script|</style|<!--", re.MULTILINE | re.IGNORECASE)
_STYLE_TAG = re.compile(r'<link rel="stylesheet" href="(\w+\.css)">')
_SCRIPT_TAG = re.compile(r'<script type="module" src="(\w+\.js)"></script>')


@dataclass(frozen=True)
class Bundle:
    """`scripts` and `styles` are the hashes that a Content-Security-Policy must allow."""

    html: str
    scripts: str
    styles: str


def bundle(files: Mapping[str, str]) -> Bundle:
    html = re.sub(
        r'"(\w+\.svg)"', lambda m: f'"data:image/svg+xml,{quote(files[m[1]])}"', files["index.html"]
    )
    styles = {name: _fit(name, files[name]) for name in _STYLE_TAG.findall(html)}
    [entry] = _SCRIPT_TAG.findall(html)
    script = _joined(files, entry)
    html = _STYLE_TAG.sub(lambda tag: f"<style>{styles[tag[1]]}</style>", html)
    html = _SCRIPT_TAG.sub(lambda _: f'<script type="module">{script}</script>', html)
    return Bundle(html, _hash(script), " ".join(map(_hash, styles.values())))


def _joined(files: Mapping[str, str], entry: str) -> str:
    imports, waiting = dict[str, list[str]](), [entry]
    for name in waiting:
        if name not in imports:
            imports[name] = [module for _, module in _IMPORT.findall(files[name])]
            waiting += imports[name]
    parts = ["const modules = {};"]
    for name in TopologicalSorter(imports).static_order():
        code = _IMPORT.sub(r'const \1 = modules["\2"];', files[name])
        body, exports = _fit(name, _EXPORT.sub("", code)), ", ".join(_EXPORT.findall(code))
        parts.append(f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();')
    return "\n".join(parts)


def _fit(name: str, text: str) -> str:
    if found := _UNFIT.search(text):
        raise ValueError(f"{name} cannot go into the page with `{found[0]}`")
    return text


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
