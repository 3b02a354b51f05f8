from string import Formatter

import polib
import pytest

from answerkey.messages import LANGUAGES, _, ngettext, use_language
from tests.support.catalogue import messages
from tests.support.files import ROOT


def placeholders(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_catalogue_has_every_message_and_no_other(language):
    entries = polib.pofile(ROOT / f"shared/answerkey/locale/{language}.po").translated_entries()
    assert {(e.msgid, e.msgid_plural) if e.msgid_plural else e.msgid for e in entries} == set(
        messages()
    )
    for entry in entries:
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(text) == placeholders(entry.msgid_plural or entry.msgid), text


def test_a_language_holds_only_while_it_is_spoken():
    with use_language("ru"):
        texts = [ngettext("{count} student.", "{count} students.", count) for count in (21, 3, 11)]
    assert texts == ["21 ученик.", "3 ученика.", "11 учеников."]
    assert _("it is {kind}", kind="{x}") == "it is {x}"
