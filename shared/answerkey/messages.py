"""Translates messages with gettext. A message's key is its English text.

The catalogues are in `locale/`, and each is loaded only when its language is first used.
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
_language = ContextVar[str | None]("language", default=None)


@contextmanager
def use_language(language: str | None) -> Iterator[None]:
    """Sets the language within the block. An unknown language is treated as None."""
    token = _language.set(language if language in LANGUAGES else None)
    try:
        yield
    finally:
        _language.reset(token)


def requested_language() -> str | None:
    """Returns the language that was asked for, or None if none was."""
    return _language.get()


def current_language() -> str:
    """Returns the language that messages are now translated into."""
    return requested_language() or "en"


def for_programmers(advice: str) -> str:
    """Returns the advice, or "" if a language was asked for, since the reader is then a student."""
    return "" if requested_language() else advice


def _(message: str, /, **values: object) -> str:
    """Translates the message into the current language, and fills in each `{name}`."""
    text = message
    if message and current_language() != "en":  # gettext translates "" as the catalogue's header
        text = _translations(current_language()).gettext(message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    text = singular if count == 1 else plural
    if current_language() != "en":
        text = _translations(current_language()).ngettext(singular, plural, count)
    return text.format(count=count, **values)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. The code that shows it must pass it through `_`."""
    return message


@cache
def load_catalogue(language: str) -> "POFile":
    from pathlib import Path

    import polib

    return polib.pofile(Path(__file__).with_name("locale") / f"{language}.po", encoding="utf-8")


@cache
def _translations(language: str) -> "NullTranslations":
    import gettext
    import io

    return gettext.GNUTranslations(io.BytesIO(load_catalogue(language).to_binary()))
