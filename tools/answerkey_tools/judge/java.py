"""Finds what a Java source must be called, and which of its classes to run."""

import re

_NOT_CODE = re.compile(
    r'""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|//[^\n]*|/\*.*?\*/', re.DOTALL
)
_ANNOTATION = re.compile(r"@(?!interface\b)[\w.]+(\s*\((?:[^()]|\([^()]*\))*\))?")
_TOKEN = re.compile(
    r"\bpackage\s+(?P<package>[\w.]+)"
    r"|(?P<public>\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*@?)?"
    r"(?<![.\w])(?:class|enum|interface|record)\s+(?P<name>[\w$]+)"
    r"|(?P<main>\bvoid\s+main\s*\(\s*(?:final\s+)?(?:java\.lang\.)?String\b)"
    r"|(?P<brace>[{}])"
)


def names_in(text: str, stem: str) -> tuple[str, list[str]]:
    """Returns the public class's name or "", and the full names of the classes that may be run."""
    package = public = declared = ""
    scopes: list[str] = []  # the name of each open block, or "" if it is not a class
    mains: list[str] = []
    for token in _TOKEN.finditer(_ANNOTATION.sub(" ", _NOT_CODE.sub(" ", text))):
        if token["package"]:
            package = f"{token['package']}."
        elif token["name"]:
            declared = token["name"]
            if token["public"] and not scopes:
                public = declared
        elif token["main"] and all(scopes):
            mains.append("$".join(scopes))
        elif token["brace"]:
            scopes = [*scopes, declared] if token["brace"] == "{" else scopes[:-1]
            declared = ""
    # A second main is often a brute force that the author kept for testing.
    preferred = [name for name in (public, stem, "Main", "Solution") if name in mains]
    return public[:100], [package + name for name in preferred[:1] or dict.fromkeys(mains)]
