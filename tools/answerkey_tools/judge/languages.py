"""Loads and validates the table of languages, and finds which language a file is in."""

import re
import shlex
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, get_origin

from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.judge import installed

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_BUILD_PLACEHOLDERS = {
    *("tool", "home", "runtime", "flags"),
    *("source", "sources", "folders", "binary", "out", "extras"),
}
_RUN_PLACEHOLDERS = _BUILD_PLACEHOLDERS | {"class", "megabytes", "stack"}
_REFERENCE_FIELDS = ("like", "fallback", "otherwise")  # These fields name another language.

Values = Mapping[str, Sequence[object]]  # what each `{placeholder}` in a command stands for


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    """One entry of `languages.toml`. docs/reference/languages.md explains the fields."""

    name: str
    endings: list[str]
    tool: str
    family: str  # the key of the language that this one is `like`, or else its own key
    fallback: "Language | None" = None
    headers: list[str] = field(default_factory=list)
    not_code: str = "(?!)"
    content: str = "(?!)"
    main: str = ""
    uses: str = "(?!)()"
    declares: str = ""
    litter: str = "(?!)"
    foreign_code: str = "(?!)"
    foreign_error: str = "(?!)"
    classes: bool = False
    packages: bool = False
    version: str = "--version"
    home: str = ""
    runtime: str = ""
    places: list[str] = field(default_factory=list)
    finds: dict[str, str] = field(default_factory=dict)
    reads: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    cache: str = ""
    rewrite: dict[str, str] = field(default_factory=dict)
    standards: list[str] = field(default_factory=list)
    flags: str = ""
    build: str = ""
    run: str = "{binary}"
    sanitize: str = ""
    macos: str = ""
    retry: str = ""
    remedies: dict[str, str] = field(default_factory=dict)
    precompile: str = ""
    runtime_mb: int = 0
    self_test: str = ""

    @property
    def links(self) -> bool:
        """Whether each source file must be named on the compiler's command line."""
        return "{sources}" in self.build

    @property
    def is_installed(self) -> bool:
        tool = installed.find_tool(self.tool, self.places)
        if not tool:
            return False
        folder = Path(tool).resolve().parent
        return all(installed.find_newest(pattern, folder) for pattern in self.finds.values())

    def is_same_family(self, other: "Language | None") -> bool:
        """Tells whether files in the two languages may be parts of one program."""
        return bool(other and other.family == self.family)

    def code_in(self, text: str) -> str:
        """Removes the comments and the strings."""
        return re.sub(self.not_code, " ", text)

    def has_main(self, text: str) -> bool:
        return bool(re.search(self.main, self.code_in(text), re.MULTILINE))

    def resembles(self, text: str) -> bool:
        return bool(re.search(self.content, self.code_in(text), re.MULTILINE))

    def names_in(self, text: str) -> set[str]:
        """Returns the names by which a source may refer to other files."""
        return {match[1] for match in re.finditer(self.uses, self.code_in(text), re.MULTILINE)}

    def find_foreign_sign(self, error: str, texts: Iterable[str] = ()) -> str:
        """Returns the text that shows a failed program to be for another compiler, or ""."""
        in_error = re.search(self.foreign_error, error, re.MULTILINE)
        in_code = (re.search(self.foreign_code, self.code_in(text), re.MULTILINE) for text in texts)
        match = in_error or next(filter(None, in_code), None)
        return match[match.lastgroup or 0] if match else ""

    def declared_in(self, text: str) -> set[str]:
        if not self.declares:
            return set()
        return {match[1] for match in re.finditer(self.declares, self.code_in(text), re.MULTILINE)}


class Languages:
    def __init__(self, by_key: Mapping[str, Language], preferred: Language | None) -> None:
        self.by_key = by_key
        self.preferred = preferred
        self.table = list(by_key.values())
        endings = (ending for language in self.table for ending in language.endings)
        self.endings = list(dict.fromkeys(endings))
        self.headers = {ending for language in self.table for ending in language.headers}

    def language_for(self, ending: str, text: str) -> Language:
        """Picks the language of a file.

        That is the preferred language if it has the ending. Otherwise it is the first with the
        ending, unless the text resembles a later one that is installed.
        """
        if self.preferred and ending in self.preferred.endings:
            return self.preferred
        first, *others = (language for language in self.table if ending in language.endings)
        suited = (other for other in others if other.resembles(text) and other.is_installed)
        return next(suited, first)

    def named(self, name: str) -> Language:
        """Finds a language by its key in the table, such as `cpp`, or by its name."""
        for key, language in self.by_key.items():
            if name.casefold() in {key.casefold(), language.name.casefold()}:
                return language
        raise CallError(f"{quote(name)} is not a language: choose from {', '.join(self.by_key)}")

    def ending_for(self, text: str) -> str | None:
        suited = (language for language in self.table if language.resembles(text))
        return next((language.endings[0] for language in suited), None)


@cache
def load(user_file: Path | None = None, preferred: str | None = None) -> Languages:
    """Loads our table. The entries in `user_file` change ours, field by field, or add to them."""
    entries = _read_entries(Path(__file__).with_suffix(".toml"))
    if user_file:
        for key, entry in _read_entries(user_file).items():
            entries[key] = entries.get(key, {}) | entry
    table = {}
    for key, entry in entries.items():
        try:
            table[key] = _parse_entry(key, entry, entries)
        except (ValueError, re.error) as error:
            raise CallError(f"{user_file}: in the language {quote(key)}, {error}") from None
    for key, entry in entries.items():
        language = table[key]
        if fallback := entry.get("fallback"):
            table[key] = replace(language, fallback=table[fallback])
        substitute = table.get(entry.get("otherwise", ""))
        if substitute and not language.is_installed and substitute.is_installed:
            table[key] = replace(substitute, name=language.name, content=language.content)
    if preferred and preferred not in table:
        raise CallError(f"{quote(preferred)} is not a language: choose from {', '.join(table)}")
    return Languages(table, table[preferred] if preferred else None)


def expand_command(template: str, values: Values) -> list[str]:
    """Splits a command into words, and repeats each word for each value of its placeholders."""
    words = []
    for word in shlex.split(template):
        literals = _PLACEHOLDER.split(word)[::2]
        for chosen in product(*(values[name] for name in _PLACEHOLDER.findall(word))):
            pairs = zip(literals, [*chosen, ""], strict=True)
            words.append("".join(f"{literal}{value}" for literal, value in pairs))
    return words


def _read_entries(path: Path) -> dict[str, dict[str, Any]]:
    try:
        entries = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise CallError(f"{path} is not TOML in UTF-8: {error}") from None
    if not all(isinstance(entry, dict) for entry in entries.values()):
        raise CallError(f"{path} must have each field under a language, such as `[cpp]`")
    return entries


def _parse_entry(key: str, entry: dict[str, Any], entries: dict[str, dict[str, Any]]) -> Language:
    for name in _REFERENCE_FIELDS:
        if str(entry.get(name) or key) not in entries or not isinstance(entry.get(name, ""), str):
            raise ValueError(f"`{name}` must be one of {', '.join(entries)}")
    like = entry.get("like") or key
    merged = entries[like] | {"name": key} | entry
    entry = {name: value for name, value in merged.items() if name not in _REFERENCE_FIELDS}
    types: dict[str, Any] = {
        spec.name: get_origin(spec.type) or spec.type for spec in fields(Language)
    }
    del types["family"]
    for name, value in entry.items():
        if name not in types:
            raise ValueError(f"{quote(name)} is not a field: choose from {', '.join(types)}")
        if not isinstance(value, types[name]):
            raise ValueError(f"`{name}` must be of the type {types[name].__name__}")
        items = value.values() if isinstance(value, dict) else value
        if isinstance(value, dict | list) and not all(isinstance(item, str) for item in items):
            raise ValueError(f"each value in `{name}` must be a string, in quotes")
    if not (entry.get("tool") and entry.get("endings")):
        raise ValueError("`tool` and `endings` are needed")
    language = Language(**entry, family=entries[like].get("like") or like)
    if not all(re.fullmatch(r"\.[a-z0-9+]+", ending) for ending in language.endings):
        raise ValueError("each ending must be a dot and small letters, such as `.go`")
    if not shlex.split(language.run):
        raise ValueError("`run` must be a command")
    for name in ("reads", "places"):
        if not all(re.match(r"\.?/+\.*[^/.]", path) for path in getattr(language, name)):
            raise ValueError(
                f"each path in `{name}` must start with `/` or `./`, and name something below it"
            )
    _check_patterns(language)
    _check_commands(language)
    return language


def _check_patterns(language: Language) -> None:
    for name in ("uses", "declares"):
        if not re.compile(getattr(language, name) or "()").groups:
            raise ValueError(f"`{name}` must have a group, which takes the name")
    for name in ("not_code", "content", "main", "litter", "foreign_code", "foreign_error"):
        re.compile(getattr(language, name))
    for pattern, replacement in (dict.fromkeys(language.remedies, "") | language.rewrite).items():
        re.sub(pattern, replacement, "")


def _check_commands(language: Language) -> None:
    names = ("build", "run", "precompile", "flags", "sanitize", "macos", "retry", "version", "home")
    texts = {name: getattr(language, name) for name in names}
    texts["remedies"] = " ".join(language.remedies.values())
    in_build = _BUILD_PLACEHOLDERS | {*language.finds}
    in_run = _RUN_PLACEHOLDERS | {*language.finds}
    for name, text in texts.items():
        known = {"run": in_run, "build": in_build, "precompile": in_build}.get(name, {"extras"})
        if unknown := set(_PLACEHOLDER.findall(" ".join(shlex.split(text)))) - known:
            raise ValueError(
                f"`{name}` has {{{min(unknown)}}}: choose from {', '.join(sorted(known))}"
            )
