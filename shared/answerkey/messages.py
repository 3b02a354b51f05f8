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

LANGUAGES = ("en", "ru")
_spoken = ContextVar("language", default="en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def spoken() -> str:
    return _spoken.get()


def _(message: str, /, **values: object) -> str:
    """The message in the spoken language, with each `{name}` filled in."""
    return (message if spoken() == "en" else _catalogue(spoken()).gettext(message)).format(**values)


def ngettext(one: str, several: str, count: int, /, **values: object) -> str:
    text = one if count == 1 else several
    if spoken() != "en":
        text = _catalogue(spoken()).ngettext(one, several, count)
    return text.format(count=count, **values)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. It goes through `_` where it is used."""
    return message


@cache
def _catalogue(language: str) -> "NullTranslations":
    import gettext
    import io
    from pathlib import Path

    import polib

    entries = polib.pofile(Path(__file__).with_name("locale") / f"{language}.po", encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
