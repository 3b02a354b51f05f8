"""The table of languages, and which of them a file is in."""

import re
import shlex
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from itertools import product
from pathlib import Path
from shutil import which
from typing import Any, get_origin

from answerkey.errors import quote
from answerkey_tools.errors import CallError

_PLACE = re.compile(r"\{(\w+)\}")
_PLACES = {"tool", "home", "flags", "source", "sources", "folders", "binary", "out", "extras"}
_RUN_PLACES = _PLACES | {"class", "megabytes", "stack"}

Values = Mapping[str, Sequence[object]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    """One entry of `languages.toml`."""

    name: str
    endings: list[str]
    tool: str
    headers: list[str] = field(default_factory=list)
    content: str = "(?!)"
    main: str = ""
    uses: str = "(?!)()"
    classes: bool = False
    version: str = "--version"
    home: str = ""
    reads: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    rewrite: dict[str, str] = field(default_factory=dict)
    flags: str = ""
    build: str = ""
    run: str = "{binary}"
    sanitize: str = ""
    macos: str = ""
    retry: str = ""
    precompile: str = ""
    runtime_mb: int = 0
    self_test: str = ""

    @property
    def links(self) -> bool:
        """Whether its compiler must be told of each source."""
        return "{sources}" in self.build

    def has_main(self, text: str) -> bool:
        return bool(re.search(self.main, text, re.MULTILINE))

    def resembles(self, text: str) -> bool:
        return bool(re.search(self.content, text, re.MULTILINE))

    def names_in(self, text: str) -> set[str]:
        return {found[1] for found in re.finditer(self.uses, text, re.MULTILINE)}


class Languages:
    def __init__(self, by_key: Mapping[str, Language], preferred: Language | None) -> None:
        table = list(by_key.values())
        self.by_key, self.table, self.preferred = by_key, table, preferred
        self.endings = list(dict.fromkeys(end for one in table for end in one.endings))
        self.headers = {end for one in table for end in one.headers}

    def of(self, ending: str, text: str) -> Language:
        """The first with that ending, unless the text asks for another that is installed."""
        if self.preferred and ending in self.preferred.endings:
            return self.preferred
        first, *others = (one for one in self.table if ending in one.endings)
        return next((one for one in others if one.resembles(text) and which(one.tool)), first)

    def named(self, name: str) -> Language:
        """By its key in the table, such as `cpp`, or by its name."""
        for key, language in self.by_key.items():
            if name.casefold() in {key.casefold(), language.name.casefold()}:
                return language
        raise CallError(f"{quote(name)} is not a language: choose from {', '.join(self.by_key)}")

    def ending_for(self, text: str) -> str | None:
        return next((one.endings[0] for one in self.table if one.resembles(text)), None)


@cache
def load(own: Path | None = None, preferred: str | None = None) -> Languages:
    """The entries of `own` change ours, field by field, or add to them."""
    entries = _read(Path(__file__).with_suffix(".toml"))
    for key, entry in _read(own).items() if own else ():
        entries[key] = entries.get(key, {}) | entry
    table = {}
    for key, entry in entries.items():
        try:
            table[key] = _language(key, entry, entries)
        except (ValueError, re.error) as error:
            raise CallError(f"{own}: in the language {quote(key)}, {error}") from None
    if preferred and preferred not in table:
        raise CallError(f"{quote(preferred)} is not a language: choose from {', '.join(table)}")
    return Languages(table, table[preferred] if preferred else None)


def command(template: str, values: Values) -> list[str]:
    """A word stands once for each value of the `{name}` in it."""

    def filled(word: str) -> Iterator[str]:
        texts, names = _PLACE.split(word)[::2], _PLACE.findall(word)
        for chosen in product(*(values[name] for name in names)):
            yield "".join(
                f"{text}{value}" for text, value in zip(texts, [*chosen, ""], strict=True)
            )

    return [one for word in shlex.split(template) for one in filled(word)]


def _read(path: Path) -> dict[str, dict[str, Any]]:
    try:
        entries = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise CallError(f"{path} is not TOML in UTF-8: {error}") from None
    if not all(isinstance(entry, dict) for entry in entries.values()):
        raise CallError(f"{path} must have each field under a language, such as `[cpp]`")
    return entries


def _language(key: str, entry: dict[str, Any], entries: dict[str, dict[str, Any]]) -> Language:
    if (like := str(entry.get("like", key))) not in entries:
        raise ValueError(f"`like` must be one of {', '.join(entries)}")
    entry = entries[like] | {"name": key} | entry
    entry.pop("like", None)
    kinds: dict[str, Any] = {one.name: get_origin(one.type) or one.type for one in fields(Language)}
    for name, value in entry.items():
        if name not in kinds:
            raise ValueError(f"{quote(name)} is not a field: choose from {', '.join(kinds)}")
        items = (
            value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        )
        if not isinstance(value, kinds[name]):
            raise ValueError(f"`{name}` must be of the type {kinds[name].__name__}")
        if not all(isinstance(item, str) for item in items):
            raise ValueError(f"each value in `{name}` must be a string, in quotes")
    if not (entry.get("tool") and entry.get("endings")):
        raise ValueError("`tool` and `endings` are needed")
    found = Language(**entry)
    if not all(re.fullmatch(r"\.[a-z0-9+]+", ending) for ending in found.endings):
        raise ValueError("each ending must be a dot and small letters, such as `.go`")
    if not shlex.split(found.run):
        raise ValueError("`run` must be a command")
    if not all(Path(path).is_absolute() and Path(path).name for path in found.reads):
        raise ValueError("each path in `reads` must start with `/`, and name something below it")
    if not re.compile(found.uses).groups:
        raise ValueError("`uses` must have a group, which takes the name")
    for pattern, replacement in {found.content: "", found.main: "", **found.rewrite}.items():
        re.sub(pattern, replacement, "")
    for name in (
        "build",
        "run",
        "precompile",
        "flags",
        "sanitize",
        "macos",
        "retry",
        "version",
        "home",
    ):
        known = {"run": _RUN_PLACES, "build": _PLACES, "precompile": _PLACES}.get(name, {"extras"})
        if unknown := set(_PLACE.findall(" ".join(shlex.split(getattr(found, name))))) - known:
            raise ValueError(
                f"`{name}` has {{{min(unknown)}}}: choose from {', '.join(sorted(known))}"
            )
    return found
