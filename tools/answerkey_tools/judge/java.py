"""Finds what a Java source must be called, and which of its classes to run."""

import re

_NOT_CODE = re.compile(
    r'""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|//[^\n]*|/\*.*?\*/', re.DOTALL
)
_ANNOTATION = re.compile(r"@(?!interface\b)[\w.]+(\s*\((?:[^()]|\([^()]*\))*\))?")
_PARTS = re.compile(
    r"\bpackage\s+(?P<package>[\w.]+)"
    r"|(?P<public>\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*@?)?"
    r"(?<![.\w])(?:class|enum|interface|record)\s+(?P<name>[\w$]+)"
    r"|(?P<main>\bvoid\s+main\s*\(\s*(?:final\s+)?(?:java\.lang\.)?String\b)"
    r"|(?P<brace>[{}])"
)


def names_in(text: str, stem: str) -> tuple[str, list[str]]:
    """Its public class, if any, and the full names of the classes that may be the one to run."""
    package, public, declared = "", "", ""
    scopes: list[str] = []  # the name of each open block, or "" if it is not a class
    mains: list[str] = []
    for part in _PARTS.finditer(_ANNOTATION.sub(" ", _NOT_CODE.sub(" ", text))):
        if part["package"]:
            package = f"{part['package']}."
        elif part["name"]:
            declared = part["name"]
            public = declared if part["public"] and not scopes else public
        elif part["main"] and all(scopes):
            mains.append("$".join(scopes))
        elif part["brace"]:
            scopes, declared = [*scopes, declared] if part["brace"] == "{" else scopes[:-1], ""
    # A second main is often a brute force that the author kept for testing.
    named = [name for name in (public, stem, "Main", "Solution") if name in mains]
    return public[:100], [package + name for name in named[:1] or dict.fromkeys(mains)]
