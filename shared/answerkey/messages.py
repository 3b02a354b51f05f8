"""Words for people, in their language. A message is its English text, as gettext has it.

The catalogues lie in `locale/`, and one is read only when its language is spoken.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gettext import NullTranslations

    from polib import POFile

LANGUAGES = ("en", "ru")
_chosen = ContextVar[str | None]("language", default=None)


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """A language that we do not have is as good as none."""
    before = _chosen.set(language if language in LANGUAGES else None)
    try:
        yield
    finally:
        _chosen.reset(before)


def chosen() -> str | None:
    return _chosen.get()


def spoken() -> str:
    return chosen() or "en"


def for_programmers(advice: str) -> str:
    """A reader who chose a language is a student at the page, and has no use for it."""
    return "" if chosen() else advice


def _(message: str, /, **values: object) -> str:
    """The message in the spoken language, with each `{name}` filled in."""
    text = message if spoken() == "en" or not message else _catalogue(spoken()).gettext(message)
    return text.format(**values) if values else text


def ngettext(one: str, several: str, count: int, /, **values: object) -> str:
    text = one if count == 1 else several
    if spoken() != "en":
        text = _catalogue(spoken()).ngettext(one, several, count)
    return text.format(count=count, **values)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. It goes through `_` where it is used."""
    return message


@cache
def entries_in(language: str) -> "POFile":
    from pathlib import Path

    import polib

    return polib.pofile(Path(__file__).with_name("locale") / f"{language}.po", encoding="utf-8")


@cache
def _catalogue(language: str) -> "NullTranslations":
    import gettext
    import io

    return gettext.GNUTranslations(io.BytesIO(entries_in(language).to_binary()))
