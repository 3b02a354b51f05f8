"""The table of languages, and which of them a file is in."""

import re
import shlex
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, get_origin

from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.judge import installed

_PLACE = re.compile(r"\{(\w+)\}")
_PLACES = {
    *("tool", "home", "runtime", "flags", "source", "sources", "folders", "binary", "out"),
    "extras",
}
_KEYS = ("like", "fallback", "otherwise")  # the fields that name another language
_RUN_PLACES = _PLACES | {"class", "megabytes", "stack"}

Values = Mapping[str, Sequence[object]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    """One entry of `languages.toml`."""

    name: str
    endings: list[str]
    tool: str
    family: str  # the key of the language that it is `like`, or its own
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
        """Whether its compiler must be told of each source."""
        return "{sources}" in self.build

    @property
    def is_installed(self) -> bool:
        if not (found := installed.path_of(self.tool, self.places)):
            return False
        folder = Path(found).resolve().parent
        return all(installed.newest(pattern, folder) for pattern in self.finds.values())

    def is_akin(self, other: "Language | None") -> bool:
        """Whether their files may be parts of one program."""
        return bool(other and other.family == self.family)

    def code_in(self, text: str) -> str:
        """Without its comments and strings."""
        return re.sub(self.not_code, " ", text)

    def has_main(self, text: str) -> bool:
        return bool(re.search(self.main, self.code_in(text), re.MULTILINE))

    def resembles(self, text: str) -> bool:
        return bool(re.search(self.content, self.code_in(text), re.MULTILINE))

    def names_in(self, text: str) -> set[str]:
        return {found[1] for found in re.finditer(self.uses, self.code_in(text), re.MULTILINE)}

    def foreign_in(self, error: str, texts: Iterable[str] = ()) -> str:
        """What shows that a program which failed was written for another compiler."""
        in_code = (re.search(self.foreign_code, self.code_in(t), re.MULTILINE) for t in texts)
        found = re.search(self.foreign_error, error, re.MULTILINE) or next(
            filter(None, in_code), None
        )
        return found[found.lastgroup or 0] if found else ""

    def declared_in(self, text: str) -> set[str]:
        if not self.declares:
            return set()
        return {found[1] for found in re.finditer(self.declares, self.code_in(text), re.MULTILINE)}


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
        return next((one for one in others if one.resembles(text) and one.is_installed), first)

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
    for key, entry in entries.items():
        own_entry = table[key]
        if fallback := entry.get("fallback"):
            table[key] = replace(own_entry, fallback=table[fallback])
        other = table.get(entry.get("otherwise", ""))
        if other and not own_entry.is_installed and other.is_installed:
            table[key] = replace(other, name=own_entry.name, content=own_entry.content)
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
    for name in _KEYS:
        if str(entry.get(name) or key) not in entries or not isinstance(entry.get(name, ""), str):
            raise ValueError(f"`{name}` must be one of {', '.join(entries)}")
    like = entry.get("like") or key
    whole = entries[like] | {"name": key} | entry
    entry = {name: value for name, value in whole.items() if name not in _KEYS}
    kinds: dict[str, Any] = {one.name: get_origin(one.type) or one.type for one in fields(Language)}
    del kinds["family"]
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
    found = Language(**entry, family=entries[like].get("like") or like)
    if not all(re.fullmatch(r"\.[a-z0-9+]+", ending) for ending in found.endings):
        raise ValueError("each ending must be a dot and small letters, such as `.go`")
    if not shlex.split(found.run):
        raise ValueError("`run` must be a command")
    for name in ("reads", "places"):
        if not all(re.match(r"\.?/+\.*[^/.]", path) for path in getattr(found, name)):
            raise ValueError(
                f"each path in `{name}` must start with `/` or `./`, and name something below it"
            )
    _check_patterns(found)
    _check_commands(found)
    return found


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
    places, run_places = _PLACES | {*language.finds}, _RUN_PLACES | {*language.finds}
    for name, text in (texts | {"remedies": " ".join(language.remedies.values())}).items():
        known = {"run": run_places, "build": places, "precompile": places}.get(name, {"extras"})
        if unknown := set(_PLACE.findall(" ".join(shlex.split(text)))) - known:
            raise ValueError(
                f"`{name}` has {{{min(unknown)}}}: choose from {', '.join(sorted(known))}"
            )
